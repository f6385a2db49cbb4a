"""The briefing: a dataset's findings that hold, each a sentence over a small chart, best first."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import pandas as pd
from dash import html

from analytics.amplification import amplified, conversations
from analytics.amplification.coordination import analysis as coordination
from analytics.bots import suspicion
from analytics.core.dataset import Content
from analytics.core.errors import InputError
from analytics.emotions import tagging
from analytics.graph.partitions import NO_COMMUNITY
from analytics.narratives import mentions, story
from analytics.network import chance, cohesion, structure
from analytics.overview import activity
from components.charts.amplification import coordination as acting
from components.charts.amplification import leaders, trees
from components.charts.bots import scores
from components.charts.briefing import summaries as charts
from components.charts.chart import Chart
from components.charts.communities import profiles
from components.charts.compare import differences
from components.charts.emotions import shares as emotion_shares
from components.charts.emotions.colours import emotion_colour
from components.charts.narratives import findings
from components.charts.network import cohesion as network
from components.charts.overview import contents as overview
from components.charts.palette import ACCENT
from components.charts.structure.measures import chief_broker
from components.charts.topics import threads as topics_threads
from components.charts.wording import counted, percent
from components.framework.links import change_button
from components.framework.page import Children, Page, Panel, Question
from components.framework.picks import pick
from components.framework.scenes import ALONE
from components.framework.view import PAGE, Change, View, once_a_draw
from components.shell.reader import read
from components.widgets import comparing
from components.widgets.cards import chart_card, finding
from components.widgets.emotions import current_shares
from components.widgets.partition import current_partition, partition_chance
from components.widgets.passed_on import opening
from components.widgets.threads import current_threads, pick_thread
from pages.overview import description
from workspace.user_text import account_label, for_page

Make = Callable[[View], Chart | None]


class Brief(NamedTuple):
    panel: Panel
    subject: str
    path: str  # of the page that has more
    needs: set[Content]


def _telling_first(view: View, panels: list[Panel]) -> list[Panel]:
    """For a file. In a browser, each card takes its place when its result arrives."""
    made = {brief.panel.name: _chart_of(view, brief) for brief in _briefs(view)}
    shown = {name: chart for name, chart in made.items() if chart and charts.holds(chart)}
    ranked = sorted(shown, key=lambda name: charts.place(shown[name]))
    return [panels[0], *(page.panels[name] for name in ranked), panels[-1]]


page = Page("/briefing", "Briefing", Question.START, order=5, in_order=_telling_first)
_BRIEFS: list[Brief] = []
_REPLY_TREES = {"tab": "conversations", "compare-cascades.kind": "reply"}
_GROUPS = {"tab": "coordination"}


@page.layout
def layout(view: View) -> Children:
    cards = html.Div([brief.panel.slot() for brief in _briefs(view)], className="briefs")
    return [headline.slot("bare"), cards, unsaid.slot("bare quiet")]


def _briefs(view: View) -> list[Brief]:
    contents = view.whole.contents
    # Profiles are described only where there is nothing else.
    is_rich = not contents.isdisjoint({"ties", "text"})
    return [
        each for each in _BRIEFS if each.needs <= contents and not (is_rich and each.path == "bots")
    ]


def _brief(
    subject: str, path: str, *needs: Content, of: tuple[str, ...], at: Change | None = None
) -> Callable[[Make], Panel]:
    """A chart that gets a card if its finding holds. One that was pinned says what is missing.

    Its link opens the page `at` these keys.
    """

    def add(make: Make) -> Panel:
        plain = page.chart(*of)(once_a_draw(make))

        def draw(view: View) -> Children:
            chart = plain.content and plain.content(view)
            if not isinstance(chart, Chart):
                return None
            if not charts.holds(chart) and view.value(ALONE) != plain.name:
                return None
            link = change_button(
                f"See {path.capitalize()} →", {PAGE: f"/{path}", **(at or {})}, "link onward"
            )
            parts = [chart_card(plain.name, chart), link]
            return html.Div(parts, className="brief", style={"order": charts.place(chart)})

        _BRIEFS.append(Brief(page.add(replace(plain, draw=draw)), subject, path, set(needs)))
        return _BRIEFS[-1].panel

    return add


def _chart_of(view: View, brief: Brief) -> Chart | None:
    with suppress(InputError):
        if isinstance(chart := brief.panel.content and brief.panel.content(view), Chart):
            return chart
    return None


@page.panel
def headline(view: View) -> Children:
    return finding(*description(view))


@page.panel
def unsaid(view: View) -> Children:
    """What the data cannot support, so that a missing card is not taken for an oversight."""
    made = ((brief.subject, _chart_of(view, brief)) for brief in _briefs(view))
    lines = [
        html.Li([html.B(f"{subject}. "), for_page(chart.title)])
        for subject, chart in made
        if chart and not charts.holds(chart)
    ]
    if not lines or view.value(ALONE):
        return None
    return html.Div(
        [html.H2("No finding on"), html.Ul(lines, className="notes")], className="unsaid"
    )


@_brief("Activity", "overview", "times", of=("activity",))
def peak(view: View) -> Chart | None:
    chart = overview.activity_over_time(view.result(activity.ANALYSIS))
    return charts.stating(chart.finding, chart) if chart and chart.finding else None


def _most_reposted(view: View, kind: amplified.Kind) -> Chart | None:
    result = view.result(amplified.ANALYSIS)
    if not (found := leaders.leading(result, kind)):
        return None
    top = leaders.ranked(result, kind).head(charts.MOST_BARS)
    rows = {
        "label": leaders.labels(result, kind, top["key"]),
        "value": top["count"].array,
        "change": list(map(opening(result, kind), top["key"])),
    }
    return charts.bars(
        found, "Reposts seen in the data. Click a bar to read them.", pd.DataFrame(rows)
    )


@_brief("Reposted posts", "amplification", of=("amplified",), at={"tab": "amplified"})
def reposted_posts(view: View) -> Chart | None:
    return _most_reposted(view, "posts")


@_brief(
    "Reposted accounts",
    "amplification",
    of=("amplified",),
    at={"tab": "amplified", "of": "accounts"},
)
def reposted_accounts(view: View) -> Chart | None:
    return _most_reposted(view, "accounts")


@_brief("Conversations", "amplification", of=("conversations",), at=_REPLY_TREES)
def reply_trees(view: View) -> Chart | None:
    result = view.result(conversations.ANALYSIS)
    if not (found := trees.extent(result, "reply")):
        return None
    top = result.tables["trees"].query("kind == 'reply' and size > 1").head(charts.MOST_BARS)
    rows = {
        "label": [account_label(view.dataset, each) for each in top["author"].fillna("Not known")],
        "value": top["size"].array,
        "change": [
            {PAGE: "/amplification", trees.TREE: each} | _REPLY_TREES for each in top["first_reply"]
        ],
    }
    return charts.bars(found, "Posts in the largest, by who began each.", pd.DataFrame(rows))


@_brief("Coordination", "amplification", "accounts", "times", of=("coordination",), at=_GROUPS)
def acting_together(view: View) -> Chart | None:
    result = view.result(coordination.ANALYSIS, focused=False)
    if not result.summary["pairs"] or result.summary["shortest_window"]:
        return None
    members = result.tables["accounts"].query("group == 1")
    rows = charts.leaders(members, "shares_together").assign(
        change=lambda rows: [{PAGE: "/amplification", **_GROUPS}] * len(rows)
    )
    caption = "Posts that each passed on with another member. This shows timing, not intent."
    return charts.bars(acting.together(result), caption, rows)


@_brief(
    "Communities",
    "communities",
    "ties",
    of=(
        "communities",
        "community-chance",
    ),
)
def camps(view: View) -> Chart | None:
    partition, in_focus = current_partition(view), view.in_focus
    community = pd.Series(
        partition.community if in_focus is None else partition.community[in_focus]
    )
    sizes = community[community != NO_COMMUNITY].value_counts().sort_index()
    if sizes.empty:
        return None
    rows = pd.DataFrame(
        (partition.name(number), size, partition.colour(number), partition.pick(number))
        for number, size in sizes.nlargest(charts.MOST_BARS).items()
    ).set_axis(["label", "value", "colour", "change"], axis=1)
    largest = for_page(rows["label"].iat[0], 40)
    sentence = (
        f"The accounts fall into {counted(len(sizes), 'community', 'communities')}; "
        f"“{largest}” holds {percent(sizes.max() / len(community))}."
    )
    if sizes.max() == len(community):
        sentence = f"All are in one community, “{largest}”."
    found = profiles.divided(sentence, partition_chance(view))
    return charts.bars(found, "Accounts in the largest. Click one to focus on it.", rows)


@_brief("Hop-skippers", "network", "ties", of=("network",))
def bridges(view: View) -> Chart | None:
    return charts.hop_skippers(view.result(cohesion.ANALYSIS))


@_brief("Topics", "topics", "text", of=("topics",))
def stories(view: View) -> Chart | None:
    threads = current_threads(view)
    if not threads.by_size.any():
        return None
    texts = threads.by_texts[threads.by_texts > 0].head(charts.MOST_BARS)
    rows = pd.DataFrame(
        (
            threads.names[thread],
            share,
            threads.colour(thread),
            read(pick_thread(threads, thread)),
        )
        for thread, share in (texts / threads.support().units).items()
    ).set_axis(["label", "value", "colour", "change"], axis=1)
    caption = "Share of different texts. Click a bar to read them."
    return charts.bars(topics_threads.main_finding(threads), caption, rows, shares=True)


@_brief(
    "Emotions",
    "emotions",
    "text",
    of=(
        "emotion-shares",
        "emotions",
    ),
)
def feelings(view: View) -> Chart | None:
    result = current_shares(view, measure="emotion")
    ranked = emotion_shares.ranked(result).query("posts > 0").set_index("label")["text_share"]
    if (felt := ranked.drop("neutral", errors="ignore")).empty:
        return None
    labels = result.model.labels
    rows = pd.DataFrame(
        (
            name.capitalize(),
            share,
            emotion_colour(name, labels),
            read(pick(tagging.ANALYSIS, "posts", "emotion", name, name.capitalize())),
        )
        for name, share in felt.items()
    ).set_axis(["label", "value", "colour", "change"], axis=1)
    neutral = f"; {percent(ranked['neutral'])} read as neutral" if "neutral" in ranked else ""
    found = emotion_shares.main_finding(result, in_focus=view.focus is not None)
    return charts.bars(found, f"Different texts, as a model tags them{neutral}.", rows, shares=True)


@_brief("Characters", "narratives", "text", of=("characters",))
def cast(view: View) -> Chart | None:
    # Aliases that were merged on the Narratives page hold here too.
    settings = view.params(story.ANALYSIS).model_dump(mode="json")
    result = view.result(mentions.ANALYSIS, **settings)
    foremost = findings.leading_characters(result, view.selection.words)
    if (top := foremost.head(charts.MOST_BARS)).empty:
        return None
    changes = [
        read(pick(mentions.ANALYSIS, "mentions", "name", name, name, **settings))
        for name in top["name"]
    ]
    rows = pd.DataFrame(
        {"label": list(top["name"]), "value": top["texts"].array, "change": changes}
    )
    found = findings.leading_character(result, foremost)
    return charts.bars(found, "Different texts that name each person, organisation or place.", rows)


@_brief(
    "Triads",
    "network",
    "ties",
    of=(
        "network",
        "chance",
    ),
)
def closure(view: View) -> Chart | None:
    if not view.result(cohesion.ANALYSIS, focused=False).summary["mutual_pairs"]:
        return None
    rewired = view.result(chance.ANALYSIS)
    triads = rewired.tables["comparison"].query("measure == 'simmelian_triads'")
    rows = pd.DataFrame(
        {
            "label": ["Observed", *(network.BASELINES[name][0] for name in triads["baseline"])],
            "value": [triads["observed"].iat[0], *triads["mean"].round(1)],
            "colour": [ACCENT, *(network.BASELINES[name][1] for name in triads["baseline"])],
            "change": [{PAGE: "/network", "ties": "simmelian"}] * (len(triads) + 1),
        }
    )
    caption = "Triads whose three ties are all mutual, beside networks rewired at random."
    return charts.bars(network.closure(rewired), caption, rows)


@_brief("Differences", "compare", of=("compare",))
def contrast(view: View) -> Chart:
    # The briefing keeps to the usual comparison, whatever was last tried on that page.
    found = comparing.compared(view, split=None, a=None, b=None)
    chart = differences.largest(found, most=charts.MOST_BARS, small=True)
    caption = "A pale bar could be chance, or a short burst."
    return charts.stating(differences.main_finding(found), replace(chart, caption=caption))


@_brief("Concentration", "overview", "accounts", of=("activity",))
def concentration(view: View) -> Chart | None:
    return charts.concentration(view.result(activity.ANALYSIS))


@_brief("Brokers", "structure", "ties", of=("structure",))
def brokers(view: View) -> Chart | None:
    result = view.result(structure.ANALYSIS)
    if (rows := charts.leaders(result.tables["accounts"], "betweenness")).empty:
        return None
    found = chief_broker(result, in_focus=view.focus is not None)
    if not found.test:  # that nobody is a broker is not worth a card
        return None
    return charts.bars(found, "Share of shortest paths through each.", rows, shares=True)


@_brief("Followers", "bots", "accounts", of=())
def followed(view: View) -> Chart | None:
    accounts = (view.focus or view.dataset).accounts
    if (rows := charts.leaders(accounts.dropna(subset="followers"), "followers")).empty:
        return None
    rows["change"] = [change | {PAGE: "/bots"} for change in rows["change"]]
    sentence = (
        f"The median account has {counted(int(accounts['followers'].median()), 'follower')}, "
        f"and the most followed has {rows['value'].iat[0]:,.0f}."
    )
    return charts.bars(sentence, "Followers, as the profiles give them.", rows)


@_brief("Bots", "bots", "accounts", of=("bots",))
def suspects(view: View) -> Chart | None:
    result = view.result(suspicion.ANALYSIS)
    flagged = result.tables["accounts"]["likely_bot"]
    if not result.summary["can_flag"] or flagged.empty:
        return None
    rows = pd.DataFrame(
        {
            "label": ["Likely bots", "Others"],
            "value": [flagged.sum(), (~flagged).sum()],
            "change": [{PAGE: "/bots", "only": only} for only in ("flagged", "all")],
        }
    )
    caption = "By your labels, or else a suspicion from their profiles."
    return charts.bars(scores.likely_bots(result), caption, rows)
