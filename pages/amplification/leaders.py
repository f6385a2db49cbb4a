"""The first tab: the posts, accounts, links and domains that were passed on most."""

import pandas as pd
from dash import html

from analytics.amplification import amplified, by_camp
from analytics.amplification.amplified import Kind
from analytics.core.analysis import Result
from components.charts.amplification import leaders as charts
from components.charts.chart import Chart
from components.charts.wording import counted, percent
from components.framework.page import Children
from components.framework.view import View
from components.widgets import cards
from components.widgets.controls import control
from components.widgets.partition import sides
from components.widgets.passed_on import opening
from components.widgets.table import Column, Listing, cut_note
from pages.amplification.options import Options, lacking, page

_LISTED = 300
_REPOSTS = Column("reposts", "Reposts", ",d", "Seen in this data.")
_ACCOUNTS = Column("accounts", "By accounts", ",d", "The different accounts that passed it on.")
_POSTS = Column("posts", "Posts", ",d", "The posts that share it, reposts included.")
_SHARE = Column("share_of_reposts", "Share", ".1%", "Of all the reposts in this data.")
_REPORTED = "As the platform reported it, at the time of collection. Not counted here."
_ON_THE_PLATFORM = Column("platform_reposts", "Platform: reposts", ",d", _REPORTED, 1.4)
_COLUMNS: dict[Kind, list[Column]] = {
    "posts": [
        *(_REPOSTS, _SHARE, Column("replies", "Replies", ",d"), Column("quotes", "Quotes", ",d")),
        *(_ON_THE_PLATFORM, Column("platform_likes", "Platform: likes", ",d", _REPORTED, 1.4)),
    ],
    "accounts": [
        _REPOSTS,
        _SHARE,
        _ACCOUNTS,
        Column("posts_reposted", "Its posts", ",d", "Those that were reposted."),
        _ON_THE_PLATFORM,
    ],
    "links": [_POSTS, _ACCOUNTS, _REPOSTS, Column("domain", "Domain", width=2)],
    "domains": [_POSTS, _ACCOUNTS, _REPOSTS],
}


def layout(view: View) -> list[Children]:
    return [
        most_amplified.slot("bare"),
        html.Div(control(view, Options, "of"), className="toolbar"),
        html.Div([leaders.slot("quiet"), leaders_over_time.slot("quiet")], className="cards"),
        html.Div([leaders_by_camp.slot(), concentration.slot("quiet")], className="cards"),
        every_leader.slot("quiet"),
        amplified_method.slot("quiet"),
    ]


def _shown(view: View) -> tuple[Result, Kind]:
    return view.result(amplified.ANALYSIS), view.option(Options, "of")


@page.panel
def most_amplified(view: View) -> Children:
    result, kind = _shown(view)
    summary, of_links = result.summary, kind in ("links", "domains")
    shortened = (
        f"Shortened links, here {summary['links_shortened']:,} of {summary['links']:,}, are not "
        "followed, and count for no domain."
    ) * (summary["links_shortened"] > 0)
    if found := charts.leading(result, kind):
        detail = shortened if of_links else _beside(result)
        return cards.finding(found.headline, " ".join([detail, *result.notes]).strip())
    if of_links and view.hidden:
        return cards.finding("Links are withheld while names are hidden.")
    if of_links:
        return (
            cards.finding("No link shows its domain.", shortened) if shortened else lacking("links")
        )
    if _reported(result):
        return cards.finding("This selection holds no reposts.", _reported(result))
    if summary["reposts"]:
        return cards.finding("The data does not say whose posts were reposted.")
    return lacking("posts marked as reposts")


def _beside(result: Result) -> str:
    summary, absent = result.summary, result.summary["originals_absent"]
    sentences = [
        f"Reposts are {percent(summary['reposts'] / summary['posts'])} of the posts."
        if summary["reposts"]
        else "",
        f"{absent:,} of the {counted(summary['posts_reposted'], 'original')} "
        f"{'is' if absent == 1 else 'are'} not in the data." * (absent > 0),
        _reported(result),
    ]
    return " ".join(filter(None, sentences))


def _reported(result: Result) -> str:
    reported = result.tables["posts"]["platform_reposts"]
    if not reported.max() > 0:
        return ""
    which = (
        "the leading post" if reported.idxmax() == 0 and result.summary["reposts"] else "one post"
    )
    return f"The platform's own count is highest for {which}, at {reported.max():,.0f}."


@page.chart("amplified")
def leaders(view: View) -> Chart | None:
    result, kind = _shown(view)
    return charts.leaders(result, kind, opening(result, kind))


@page.chart("amplified")
def leaders_over_time(view: View) -> Chart | None:
    result, kind = _shown(view)
    return charts.over_time(result, kind, opening(result, kind))


@page.chart("amplified-by-camp")
def leaders_by_camp(view: View) -> Chart | None:
    result, kind = _shown(view)
    if charts.ranked(result, kind).empty or "ties" not in view.dataset.contents:
        return None
    partition, settings, noun = sides(view)
    found = view.result(by_camp.ANALYSIS, communities=settings)
    return charts.by_camp(found, result, kind, partition, noun, opening(result, kind))


@page.chart("amplified")
def concentration(view: View) -> Chart | None:
    result, kind = _shown(view)
    return charts.concentration(result, kind, opening(result, kind))


@page.table
def every_leader(view: View) -> Listing | None:
    result, kind = _shown(view)
    rows, (key, by) = result.tables[kind], amplified.KEYS[kind]
    counts = rows.filter([by, "platform_reposts"])
    if (rows := rows[(counts > 0).any(axis=1)]).empty:
        return None
    leading = [rows[name].dropna().nlargest(_LISTED).index for name in counts]
    shown = rows.loc[leading[0].union(leading[-1])]
    in_data, lead = shown[key][shown[by] > 0], opening(result, kind)
    return Listing(
        title=f"The {kind}",
        caption=f"{cut_note(shown, rows)}Click a row to see what is behind it.",
        data=rows,
        shown=shown,
        labels=pd.Series(charts.labels(result, kind, shown[key]), shown.index),
        labelled=kind[:-1].capitalize(),
        label_width=5,
        columns=[each for each in _COLUMNS[kind] if shown[each.name].fillna(0).any()],
        leads_to={row: lead(each) for row, each in in_data.items()},
        height=min(380, 30 * len(shown) + 80),
    )


@page.panel
def amplified_method(view: View) -> Children:
    return cards.methods([view.result(amplified.ANALYSIS)])
