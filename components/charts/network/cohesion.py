"""Sentences and charts about Simmelian ties and hop-skippers."""

from dataclasses import replace

import pandas as pd

from analytics.core.analysis import Result
from analytics.core.findings import Finding, Support, Test
from analytics.network.chance import SAME_DEGREES, SAME_MUTUAL_DEGREES
from analytics.stats.significance import bonferroni
from components.charts.chart import (
    Chart,
    Trace,
    axis,
    figure,
    hover,
    label_axis,
    leads_to,
    title_of,
)
from components.charts.palette import ACCENT, NEUTRAL, translucent
from components.charts.scatter import account_scatter
from components.charts.wording import counted, in_a_sentence, number, percent
from workspace.user_text import account_labels

_MEASURES = {
    "mutual_pairs": "Mutual ties",
    "simmelian_ties": "Simmelian ties",
    "simmelian_triads": "Simmelian triads",
}
_ONE_WAY_BELOW, _CARRY_FROM = 0.05, 0.2  # of ties returned
_REWIRED = "networks rewired at random"
BASELINES = {
    SAME_DEGREES: ("Rewired", translucent(NEUTRAL, 0.5)),
    SAME_MUTUAL_DEGREES: ("Rewired, same mutual degrees", NEUTRAL),
}


def mutual_ties_carry(network: Result) -> bool:
    """Whether the Network page leads with them. Otherwise it leads with hubs, by all ties."""
    return (network.summary["reciprocity"] or 0) >= _CARRY_FROM


def cohesion(network: Result) -> Finding:
    simmelian, mutual = network.summary["simmelian_ties"], network.summary["mutual_pairs"]
    among = counted(mutual, "mutual tie")
    sentence = f"{simmelian:,} of {among} are" if simmelian else f"Of {among}, none is"
    sentence = "The one mutual tie is not" if mutual == 1 else sentence
    sentence += " Simmelian"
    if (leader := chief_bridge(network)) and leader.holds:
        flagged, name = network.summary["hop_skippers"], _name(_chief(network))
        place = f"leads the {flagged:,} hop-skippers" if flagged > 1 else "is the hop-skipper"
        sentence += f", and {name} {place}"
    return Finding(f"{sentence}.", Support(mutual, "mutual ties"), tells=0.2)


def audience(network: Result) -> Finding | None:
    """How few ties are returned, and how many go to the top accounts."""
    summary, top = network.summary, network.summary["concentration"]
    if not summary["directed"] or not summary["ties"]:
        return None
    returned = summary["reciprocity"]
    sentence = f"{percent(returned).capitalize()} of ties are returned"
    if returned < _ONE_WAY_BELOW:
        few = f"{percent(returned)} are" if returned else "none is"
        sentence = f"Ties run one way here: {few} returned"
    support = Support(summary["ties"], "ties")
    if top and Finding(sentence, support, Test(top["p_value"], "")).holds:
        sentence += (
            f", and {top['top']:,} of {summary['accounts']:,} accounts receive "
            f"{percent(top['share'])} of them"
        )
    return Finding(f"{sentence}.", support, tells=0.5 * (1 - returned))


def chief_bridge(network: Result) -> Finding | None:
    """The first hop-skipper, whose mutual ties and score must both beat the luckiest account's."""
    from scipy.special import pdtrc

    accounts, first = network.tables["accounts"], _chief(network)
    if first.empty:
        return None
    rivals, own = accounts[accounts["mutual_ties"] > 0], first["mutual_ties"].iat[0]
    p = max(
        pdtrc(max(round(first[count].iat[0]), 1) - 1, rivals[count].mean())
        for count in ("mutual_ties", "hop_skipper_score")
    )
    return Finding(
        f"The chief hop-skipper is {_name(first)}, with {counted(own, 'mutual tie')} into "
        f"{counted(first['communities_reached'].iat[0], 'community', 'communities')}.",
        Support(network.summary["mutual_pairs"], "mutual ties"),
        Test(bonferroni(p, len(rivals)), "mutual ties dealt out by lot"),
        tells=0.6 * min(2 * (network.summary["reciprocity"] or 0) ** 0.5, 1),
    )


def _chief(network: Result) -> pd.DataFrame:
    accounts = network.tables["accounts"]
    return accounts[accounts["hop_skipper"]].nlargest(1, ["hop_skipper_score", "degree"])


def _name(account: pd.DataFrame) -> str:
    return in_a_sentence(account_labels(account).iloc[0])


def closure(chance: Result) -> Finding:
    """Triads stand beside the stricter baseline, which reciprocity alone cannot beat."""
    comparison = chance.tables["comparison"]
    triads = comparison[comparison["measure"] == "simmelian_triads"].iloc[-1]
    return Finding(
        f"Mutual ties close {counted(int(triads['observed']), 'Simmelian triad')}, "
        f"against {number(round(triads['mean'], 1))} when they are rewired.",
        Support(chance.summary["mutual_ties"], "mutual ties"),
        Test(triads["p_fitted"], _REWIRED),
        tells=0.5 * max(1 - (triads["mean"] + 5) / (triads["observed"] + 5), 0),
    )


def reciprocity(chance: Result) -> Finding | None:
    if not (returned := chance.summary.get("reciprocity")):
        return None
    observed, expected = percent(returned["observed"]), percent(returned["mean"])
    return Finding(
        f"{observed.capitalize()} of ties are returned, against {expected} by chance.",
        Support(chance.summary["mutual_ties"], "mutual ties"),
        Test(returned["p_fitted"], _REWIRED),
        tells=0.5 * max(returned["observed"] - returned["mean"], 0),
    )


def chance_in_words(chance: Result) -> str:
    """Those of the two findings that hold."""
    found = (reciprocity(chance), closure(chance))
    return " ".join(each.sentence for each in found if each and each.holds)


def score_against_degree(network: Result) -> Chart | None:
    flagged, also_hubs = (
        network.summary[key] for key in ("hop_skippers", "hop_skippers_among_best_connected")
    )
    if not flagged:
        return None
    accounts = network.tables["accounts"].sort_values("hop_skipper_score", ascending=False)
    verdict = (
        "are mostly the best connected"
        if also_hubs > flagged / 2
        else "are not just the best connected"
    )
    overlap = (
        f"The {flagged:,} accounts of highest degree include {also_hubs or 'none'} of the "
        f"{flagged:,} hop-skippers."
        if flagged > 1
        else f"The one hop-skipper is {'also' if also_hubs else 'not'} the best connected account."
    )
    leader = chief_bridge(network)
    found = leader and replace(leader, sentence=f"Hop-skippers {verdict}.")
    return Chart(
        title=title_of(found, "Hop-skipper score against degree"),
        finding=found,
        caption=f"{overlap} Click a mark to open the account.",
        figure=account_scatter(
            accounts,
            x=("degree", "Degree (partners)"),
            y=("hop_skipper_score", "Hop-skipper score"),
            marked=(accounts["hop_skipper"].to_numpy(), "Hop-skipper", "diamond"),
        ),
        data=accounts[["id", "name", "degree", "hop_skipper_score", "hop_skipper"]],
        height=340,
    )


def against_chance(chance: Result) -> Chart:
    comparison = chance.tables["comparison"]
    counts = comparison[comparison["measure"].isin(list(_MEASURES))]
    observed = counts.drop_duplicates("measure").set_index("measure")["observed"]

    def bars(name: str, colour: str, values: pd.Series, text: list[str], **more: object) -> Trace:
        return {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": values.tolist(),
            "y": observed.index.get_indexer(values.index).tolist(),
            "marker": {"color": colour},
            "text": text,
            "textposition": "outside",
            "cliponaxis": False,
            **more,
        }

    ties = ["mutual" if measure == "mutual_pairs" else "simmelian" for measure in observed.index]
    draws = leads_to({"ties": each} for each in ties) | hover(
        ["Click to draw these ties above"] * len(ties)
    )
    traces = [bars("Observed", ACCENT, observed, observed.map(number).tolist(), **draws)]
    for baseline, rows in counts.set_index("measure").groupby("baseline"):
        text = [
            f"{number(round(row.mean, 1))} ({number(row.low)} to {number(row.high)})"
            for row in rows.itertuples()
        ]
        tests = hover(
            f"One-sided p ≤ {p_value:.3f}" for p_value in rows["p_fitted"].clip(lower=0.001)
        )
        traces.append(bars(*BASELINES[baseline], rows["mean"], text, **tests))
    found = closure(chance)
    stricter = ", or its number of mutual ties" * (counts["baseline"].nunique() > 1)
    longest = max(counts["observed"].max(), counts["high"].max(), 1)
    return Chart(
        title=title_of(found, "Mutual and Simmelian ties beside chance"),
        finding=found,
        caption=f"The mean and range of {chance.summary['samples']} networks in which ties are "
        "swapped at "
        f"random while every account keeps its degree{stricter}."
        + " The triads are too few, or too near chance, to count as a finding."
        * (not found.holds),
        figure=figure(
            traces,
            xaxis=axis("Count", range=[0, max(longest * 1.15, counts["mean"].max() * 1.7)]),
            yaxis=label_axis([_MEASURES[measure] for measure in observed.index]),
        ),
        data=comparison,
        height=340,
    )
