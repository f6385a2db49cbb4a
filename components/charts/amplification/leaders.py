"""What was passed on most: the leaders, when, by which camp, and how much they take of it all."""

from collections.abc import Callable, Mapping

import pandas as pd

from analytics.amplification.amplified import FOLLOWED, KEYS, Kind
from analytics.core.analysis import Result
from analytics.core.dataset import positions
from analytics.core.findings import Finding, Support, Test
from analytics.core.periods import span_label
from analytics.privacy.pseudonymiser import WITHHELD
from components.charts.chart import (
    Chart,
    Shortened,
    Trace,
    axis,
    figure,
    hover,
    label_axis,
    leads_to,
    log_spaced,
    title_of,
)
from components.charts.communities.profiles import Communities
from components.charts.over_time import moments
from components.charts.palette import ACCENT, NEUTRAL, nth_colour
from components.charts.wording import counted, in_a_sentence, lapse, percent
from workspace.user_text import account_labels, for_page

_BARS, _CAMPS, _BARS_A_CAMP = 10, 4, 4
_LONGEST_LABEL = 44

# Gives the change of address that leads to what is behind a key.
Opening = Callable[[str], Mapping[str, object]]


def ranked(result: Result, kind: Kind) -> pd.DataFrame:
    """The rows that were passed on in the data, with their `key` and `count`."""
    key, by = KEYS[kind]
    rows = result.tables[kind].query(f"{by} > 0")
    return rows.assign(key=rows[key], count=rows[by])


def called(result: Result, accounts: pd.Series, *, with_handle: bool = False) -> pd.Series:
    """A name may belong to several accounts, so a sentence gives the handle too."""
    known = result.tables["accounts"]
    names = known["name"].array.take(positions(accounts, known["id"]), allow_fill=True)
    labels = account_labels(pd.DataFrame({"id": accounts, "name": names}))
    if not with_handle:
        return labels
    is_plain = (labels == accounts) | accounts.str.isdecimal() | accounts.isna()
    return labels.where(is_plain, labels + " (" + accounts + ")")


def opening_words(texts: pd.Series) -> pd.Series:
    """On one line, and blank where there are none to show."""
    return (
        texts.mask(texts.isin(["", WITHHELD]))
        .str.slice(0, 300)
        .str.replace(r"\s+", " ", regex=True)
    )


def labels(result: Result, kind: Kind, keys: pd.Series) -> list[str]:
    if kind == "accounts":
        return called(result, keys).tolist()
    if kind != "posts":
        return keys.str.removeprefix("https://").tolist()
    rows = positions(keys, result.tables["posts"]["id"])
    posts = result.tables["posts"].iloc[rows]
    # Without its words, a post goes by its rank.
    words = opening_words(posts["text"]).fillna(
        pd.Series(rows + 1, posts.index).map("post no. {:,}".format)
    )
    return ((called(result, posts["author"]) + ": ").fillna("") + words).tolist()


def leading(result: Result, kind: Kind) -> Finding | None:
    """None where nothing of the kind was passed on."""
    if (rows := ranked(result, kind)).empty:
        return None
    summary, top, total = result.summary, rows.iloc[0], int(rows["count"].sum())
    share = top["count"] / total
    equals = int((rows["count"] == top["count"]).sum()) - 1
    also = f" {counted(equals, 'other has', 'others have')} as many." if equals else ""
    # A conversation that is mostly reposts is first of all about what they repost.
    tells = 0.9 * min(summary["reposts_of_accounts"] / max(summary["posts"], 1), 1)
    if kind == "posts":
        author = called(result, rows["author"].head(1), with_handle=True).iat[0]
        words = opening_words(rows["text"].head(1)).iat[0]
        by = "" if pd.isna(author) else f" by {in_a_sentence(for_page(author, 60))}"
        post = "One post" if pd.isna(words) else f"“{for_page(words, 60)}”"
        sentence = (
            f"{post}{by} was reposted most: {counted(top['count'], 'time')}, "
            f"making {percent(summary['top_post_share'])} of all posts."
        )
        tells = min(tells + summary["top_post_share"], 1)
    elif kind == "accounts":
        name = in_a_sentence(
            for_page(called(result, rows["id"].head(1), with_handle=True).iat[0], 60)
        )
        sentence = (
            f"The most reposted account is {name}, with {top['count']:,} of the "
            f"{counted(total, 'repost')} ({percent(share)})."
        )
    else:
        name = for_page(labels(result, kind, rows["key"].head(1))[0], 70)
        sentence = f"The most shared {kind[:-1]} is {name}, in {counted(top['count'], 'post')}."
    return Finding(sentence + also, Support(total, _unit(kind)), tells=tells)


def _unit(kind: Kind) -> str:
    return "reposts" if KEYS[kind][1] == "reposts" else f"shares of {kind}"


def _bars(rows: pd.DataFrame, names: list[str], opening: Opening, **look: object) -> Trace:
    counts = [f"{row.count:,}" for row in rows.itertuples()]
    by = [f" by {counted(each, 'account')}" if each else "" for each in rows["accounts"]]
    return {
        "type": "bar",
        "orientation": "h",
        "x": rows["count"].tolist(),
        "y": rows.index.tolist(),
        "text": counts,
        "textposition": "outside",
        "cliponaxis": False,
        **hover(f"{for_page(a, 90)}\n{b}{c}" for a, b, c in zip(names, counts, by, strict=True)),
        **leads_to(map(opening, rows["key"])),
        **look,
    }


def _count_axis(kind: Kind, counts: pd.Series) -> dict[str, object]:
    title = "Reposts in the data" if _unit(kind) == "reposts" else "Posts, with reposts"
    return axis(title, range=[0, 1.18 * counts.max()], showticklabels=False, showgrid=False)


def leaders(result: Result, kind: Kind, opening: Opening) -> Chart | None:
    if (rows := ranked(result, kind).head(_BARS).reset_index(drop=True)).empty:
        return None
    names = labels(result, kind, rows["key"])
    colours = [nth_colour(at) if at < FOLLOWED else NEUTRAL for at in rows.index]
    return Chart(
        f"The most {'reposted' if _unit(kind) == 'reposts' else 'shared'} {kind}",
        "Counted in this data, not by the platform. Click a bar to see what is behind it.",
        figure(
            [_bars(rows, names, opening, marker={"color": colours})],
            xaxis=_count_axis(kind, rows["count"]),
            yaxis=label_axis(names, _LONGEST_LABEL, range=[_BARS - 0.5, -0.5]),
        ),
        rows.drop(columns=["key", "count"]),
        height=360,
    )


def over_time(result: Result, kind: Kind, opening: Opening) -> Chart | None:
    rows = result.tables["over_time"].query(f"kind == '{kind}'")
    if len(periods := rows[rows["rank"] == 1].set_index("start")) < 2:
        return None
    followed = ranked(result, kind)["key"].head(FOLLOWED)
    periods = periods.assign(name=labels(result, kind, periods["key"]))
    spans = pd.Series(
        map(span_label, periods.index.to_numpy(), periods["end"].to_numpy()), periods.index
    )
    lengths = periods["end"] - periods.index
    step = lengths.min()  # quiet periods are longer, so a bar's height is a rate

    def band(
        counts: pd.Series, name: str, colour: str, remarks: pd.Series, keys: pd.Series
    ) -> Trace:
        at = counts.index
        return {
            "type": "bar",
            "name": Shortened(name, 22),
            "x": moments(at + lengths[at] / 2),
            "width": (lengths[at].dt.total_seconds() * 900).tolist(),
            "y": (counts * (step / lengths[at])).round(2).tolist(),
            "marker": {"color": colour, "cornerradius": 0},
            **hover(
                f"{a}: {b:,}\n{c}" for a, b, c in zip(spans[at], counts, remarks[at], strict=True)
            ),
            **leads_to(map(opening, keys[at])),
        }

    traces = []
    for place, (key, name) in enumerate(zip(followed, labels(result, kind, followed), strict=True)):
        own = rows[rows["key"] == key].set_index("start")
        remarks = pd.Series(for_page(name, 90), own.index)
        traces.append(band(own["count"], name, nth_colour(place), remarks, own["key"]))
    shown = rows[rows["key"].isin(followed)].groupby("start")["count"].sum()
    rest = periods["total"].sub(shown, fill_value=0).astype(int)
    led_by = "Led by " + periods["name"].map(lambda name: for_page(name, 80))
    traces.append(band(rest, "All others", NEUTRAL, led_by, periods["key"]))
    return Chart(
        "When they were passed on",
        "Times are UTC. Point at a grey bar to see what led that period.",
        figure(
            traces,
            barmode="stack",
            xaxis={"type": "date"},
            yaxis=axis(f"{_unit(kind).capitalize()} in {lapse(step.total_seconds())}"),
        ),
        rows,
        height=360,
    )


def by_camp(
    found: Result, overall: Result, kind: Kind, camps: Communities, noun: str, opening: Opening
) -> Chart | None:
    every = found.tables["leaders"].query(f"kind == '{kind}'")
    rows = every[
        every["camp"].isin(every["camp"].unique()[:_CAMPS]) & (every["rank"] <= _BARS_A_CAMP)
    ]
    if rows["camp"].nunique() < 2:
        return None
    rows = rows.reset_index(drop=True)
    names = pd.Series(labels(overall, kind, rows["key"]))
    traces = [
        _bars(
            own,
            names[own.index].tolist(),
            opening,
            name=Shortened(camps.name(camp), 24),
            marker={"color": camps.colour(camp)},
            text=[f"{row.count:,} ({row.by_other_camps:,})" for row in own.itertuples()],
        )
        for camp, own in rows.groupby("camp")
    ]
    return Chart(
        f"What each {noun} passed on",
        f"In brackets, how often all the others did. Reposts help to make a {noun}, so each "
        "favours its own.",
        figure(
            traces,
            barmode="overlay",
            xaxis=_count_axis(kind, 1.25 * rows["count"]),
            yaxis=label_axis(names.tolist(), 36),
        ),
        every,
        height=max(300, 22 * len(rows) + 90),
    )


def concentrated(result: Result, kind: Kind) -> Finding | None:
    if not (found := result.summary["concentration"][kind]):
        return None
    return Finding(
        f"Half of the {_unit(kind)} go to {found['half']:,} of the {found['among']:,} {kind}.",
        Support(found["total"], _unit(kind)),
        Test(found["p_value"], f"{_unit(kind)} dealt out by lot"),
    )


def concentration(result: Result, kind: Kind, opening: Opening) -> Chart | None:
    if not (found := result.summary["concentration"][kind]):
        return None
    every = ranked(result, kind)
    places = log_spaced(len(every)) + 1
    shares = (every["count"].cumsum() / found["total"]).to_numpy()[places - 1]
    curve = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": places.tolist(),
        "y": shares.round(4).tolist(),
        "marker": {"color": ACCENT, "size": 5},
        **hover(f"The top {a:,}: {percent(b)}" for a, b in zip(places, shares, strict=True)),
        **leads_to(map(opening, every["key"].iloc[places - 1])),
    }
    finding = concentrated(result, kind)
    return Chart(
        title_of(finding, "How attention is shared out"),
        f"The top {found['top']:,} have {percent(found['share'])}. Dealt out by lot, as many would "
        f"have {percent(found['by_chance'])}.",
        figure(
            [curve],
            xaxis=axis(f"The leading {kind} (log scale)", type="log", dtick=1),
            yaxis=axis(f"Share of all {_unit(kind)}", tickformat=".0%", range=[0, 1.03]),
        ),
        pd.DataFrame({"leading": places, "share": shares}),
        finding=finding,
    )
