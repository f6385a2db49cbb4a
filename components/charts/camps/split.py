"""How sharply the camps divide, beside chance, and where each camp's ties go."""

import pandas as pd

from analytics.communities.camps.analysis import ALL_TYPES
from analytics.core.analysis import Result
from analytics.core.findings import Finding, Support, Test
from components.charts.chart import Chart, Trace, axis, figure, heatmap, label_axis
from components.charts.communities.profiles import Communities
from components.charts.palette import ACCENT, NEUTRAL
from components.charts.wording import counted, listed, percent
from workspace.user_text import for_page

NOT_POLARISATION = "Languages and fandoms divide networks too, so a split is no proof of a quarrel."
_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five"}


def split(camps: Result) -> Finding | None:
    """None where there are no camps. The result's first note says why."""
    summary = camps.summary
    if not summary["camps"]:
        return None
    shares = camps.tables["camps"]["size"] / summary["accounts_in_camps"]
    of = f", of {listed([percent(each) for each in shares])}" * (len(shares) <= 3)
    return Finding(
        f"The accounts split into {_COUNTS.get(len(shares), len(shares))} camps{of}, and "
        f"{_crossing(summary['e_i_index'])} of tied pairs join different camps.",
        Support(summary["accounts_in_camps"], "accounts in camps"),
        Test(summary["p_value"], "networks rewired at random"),
    )


def beside_chance(camps: Result) -> str:
    summary = camps.summary
    if not summary["camps"]:
        return ""
    return f"In the best split of rewired networks, {_crossing(summary['e_i_index_rewired'])} do. "


def _crossing(e_i_index: float) -> str:
    return percent(round((1 + e_i_index) / 2, 9))


def _briefly(share: float) -> str:
    return percent(share).replace("under ", "&lt;").replace("over ", "&gt;")


def scores(camps: Result) -> Chart | None:
    names = {"controversy": "Random-walk controversy", "e_i_index": "E-I index"}
    rows = pd.DataFrame(
        [
            (title, camps.summary[name], camps.summary[f"{name}_rewired"])
            for name, title in names.items()
        ],
        columns=["score", "observed", "rewired"],
    ).dropna()
    if rows.empty:
        return None

    def bars(column: str, colour: str) -> Trace:
        return {
            "type": "bar",
            "orientation": "h",
            "name": column.capitalize(),
            "x": rows[column].round(3).tolist(),
            "y": list(range(len(rows))),
            "marker": {"color": colour},
            "text": [f"{each:z.2f}".replace("-", "−") for each in rows[column]],
            "textposition": "outside",
            "cliponaxis": False,
            "hoverinfo": "skip",
        }

    of = "these camps" if camps.summary["camps"] else "the best split, though it gives no camps"
    return Chart(
        title="How sharp the split is, beside chance",
        caption=f"The E-I index is of {of}, and is −1 if no tie crosses. Controversy is of the "
        "best split in two, and is 1 if walks along the ties never change sides. Sparse networks "
        f"split well by chance, so each stands beside the mean of {camps.summary['samples']} "
        "rewired networks. Neither shows that the sides disagree.",
        figure=figure(
            [bars("observed", ACCENT), bars("rewired", NEUTRAL)],
            xaxis=axis(range=[-1.3, 1.3], tickvals=[-1, -0.5, 0, 0.5, 1]),
            yaxis=label_axis(rows["score"].tolist()),
        ),
        data=rows,
        height=260,
    )


def matrix(camps: Result, named: Communities, tie_type: str) -> Chart:
    rows = camps.tables["matrix"]
    rows = rows[rows["type"] == tie_type]
    cells = rows.assign(
        value=rows["share"],
        text=[f"{_briefly(row.share)}<br>{row.ties:,}" for row in rows.itertuples()],
        hover=[
            f"{named.name(row.camp)} → {named.name(row.other_camp)}\n{counted(row.ties, 'tie')}"
            for row in rows.itertuples()
        ],
        change=[named.pick(each) for each in rows["camp"]],
    )
    numbers = range(1, camps.summary["camps"] + 1)
    drawn = heatmap(cells.set_index(["camp", "other_camp"]), numbers, numbers)
    layout = drawn["layout"]
    layout["xaxis"] |= axis("To camp")
    layout["yaxis"] = label_axis([f"{each}. {named.name(each)}" for each in numbers], 24)
    kind = "ties" if tie_type == ALL_TYPES else f"“{for_page(tie_type, 30)}” ties"
    return Chart(
        title=f"Where each camp's {kind} go",
        caption="A row is a camp's distinct ties, as shares and as counts. Click it to focus on "
        "that camp.",
        figure=drawn,
        data=camps.tables["matrix"],
        height=max(260, 48 * len(numbers) + 70),
    )
