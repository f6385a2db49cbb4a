"""The briefing: a dataset's main findings, each a sentence over a small chart."""

from dataclasses import replace

import pandas as pd
from dash import html

from analytics.bots import suspicion
from analytics.dataset import Content
from analytics.emotions import tagging
from analytics.emotions.model import UNTAGGED
from analytics.narratives import mentions, story
from analytics.network import chance, cohesion, structure
from analytics.network.leiden import NO_COMMUNITY
from analytics.overview import activity
from components import comparing
from components.cards import finding
from components.charts import briefing as charts
from components.charts import compare, network, overview
from components.charts.chart import Chart
from components.charts.emotion_colours import emotion_colour
from components.charts.palette import ACCENT
from components.charts.structure import chief_broker
from components.charts.topics_threads import thread_colour
from components.charts.wording import counted, percent
from components.links import change_button
from components.page import Children, Page, Panel
from components.partition import current_partition
from components.picks import pick
from components.reader import read
from components.topic_card import current_threads, pick_thread
from components.view import PAGE, View
from pages.overview import description
from workspace.user_text import for_page

page = Page("/briefing", "Briefing", order=5)

_MOST_FINDINGS = 8


@page.layout
def layout(view: View) -> Children:
    # In order of interest. A finding that turns out to be empty leaves no card.
    findings: list[tuple[Panel, set[Content], str]] = [
        (peak, {"times"}, "overview"),
        (camps, {"ties"}, "communities"),
        (bridges, {"ties"}, "network"),
        (stories, {"text"}, "topics"),
        (feelings, {"text"}, "emotions"),
        (cast, {"text"}, "narratives"),
        (closure, {"ties"}, "network"),
        (contrast, set(), "compare"),
        (concentration, {"accounts"}, "overview"),
        (brokers, {"ties"}, "structure"),
    ]
    if view.whole.contents.isdisjoint({"ties", "text"}):
        findings += [(followed, {"accounts"}, "overview"), (suspects, {"accounts"}, "bots")]
    cards = [
        html.Div([panel.slot(), _link(path)], className="brief")
        for panel, needs, path in findings
        if needs <= view.whole.contents
    ]
    return [headline.slot("bare"), html.Div(cards[:_MOST_FINDINGS], className="briefs")]


def _link(path: str) -> html.Button:
    return change_button(f"More under {path.capitalize()} →", {PAGE: f"/{path}"}, "link onward")


@page.panel
def headline(view: View) -> Children:
    return finding(*description(view))


@page.chart
def peak(view: View) -> Chart | None:
    chart = overview.activity_over_time(view.result(activity.ANALYSIS))
    return chart and replace(chart, title=f"{chart.title}.", height=charts.HEIGHT)


@page.chart
def camps(view: View) -> Chart | None:
    partition, in_focus = current_partition(view), view.in_focus
    community = pd.Series(
        partition.community if in_focus is None else partition.community[in_focus]
    )
    sizes = (
        community[community != NO_COMMUNITY].value_counts().sort_index().nlargest(charts.MOST_BARS)
    )
    if sizes.empty:
        return None
    rows = pd.DataFrame(
        (partition.name(number), size, partition.colour(number), partition.pick(number))
        for number, size in sizes.items()
    ).set_axis(["label", "value", "colour", "change"], axis=1)
    count = community[community != NO_COMMUNITY].nunique()
    sentence = (
        f"The accounts fall into {counted(count, 'community', 'communities')}; "
        f"“{for_page(rows['label'].iat[0], 40)}” holds {percent(sizes.iat[0] / len(community))}."
    )
    if count == 1 and sizes.iat[0] == len(community):
        sentence = f"All are in one community, “{for_page(rows['label'].iat[0], 40)}”."
    return charts.bars(sentence, "Accounts in the largest. Click one to focus on it.", rows)


@page.chart
def bridges(view: View) -> Chart | None:
    return charts.hop_skippers(view.result(cohesion.ANALYSIS))


@page.chart
def stories(view: View) -> Chart | None:
    threads = current_threads(view)
    shares = threads.by_size.loc[threads.present] / len(threads.result.tables["posts"])
    if shares.empty:
        return None
    rows = pd.DataFrame(
        (threads.names[thread], share, thread_colour(thread), read(pick_thread(threads, thread)))
        for thread, share in shares.head(charts.MOST_BARS).items()
    ).set_axis(["label", "value", "colour", "change"], axis=1)
    name = for_page(rows["label"].iat[0], 50)
    sentence = f"“{name}” is the largest of {counted(len(shares), 'topic thread')}."
    return charts.bars(sentence, "Share of posts. Click a bar to read them.", rows, shares=True)


@page.chart
def feelings(view: View) -> Chart | None:
    result = view.result(tagging.ANALYSIS)
    emotion = result.tables["posts"]["emotion"]
    shares = emotion[emotion != UNTAGGED].value_counts(normalize=True)
    if (felt := shares.drop("neutral", errors="ignore")).empty:
        return None
    rows = pd.DataFrame(
        (
            name.capitalize(),
            share,
            emotion_colour(name, result.summary["labels"]),
            read(pick(tagging.ANALYSIS, "posts", "emotion", name, name.capitalize())),
        )
        for name, share in felt.items()
    ).set_axis(["label", "value", "colour", "change"], axis=1)
    sentence = (
        f"{rows['label'].iat[0]} is the commonest emotion, in {percent(felt.iat[0])} of posts."
    )
    neutral = f"; {percent(shares['neutral'])} read as neutral" if "neutral" in shares else ""
    return charts.bars(sentence, f"As a model tags them{neutral}.", rows, shares=True)


@page.chart
def cast(view: View) -> Chart | None:
    # Aliases that were merged on the Narratives page hold here too.
    settings = view.params(story.ANALYSIS).model_dump(mode="json")
    named = view.result(mentions.ANALYSIS, **settings).tables["mentions"]
    posts = named["name"].value_counts().loc[lambda count: count > 0].head(charts.MOST_BARS)
    if posts.empty:
        return None
    changes = [
        read(pick(mentions.ANALYSIS, "mentions", "name", name, name, **settings))
        for name in posts.index
    ]
    rows = pd.DataFrame({"label": list(posts.index), "value": posts.array, "change": changes})
    name = for_page(posts.index[0], 50)
    sentence = f"{name} is the leading character, in {counted(posts.iat[0], 'post')}."
    return charts.bars(sentence, "Posts that name each person, organisation or place.", rows)


@page.chart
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
    return charts.bars(network.closure(rewired).headline, caption, rows)


@page.chart
def contrast(view: View) -> Chart:
    # The briefing keeps to the usual comparison, whatever was last tried on that page.
    found = comparing.compared(view, split=None, a=None, b=None)
    chart = compare.largest(found, most=charts.MOST_BARS, small=True)
    return replace(chart, title=compare.main_finding(found).headline, height=charts.HEIGHT)


@page.chart
def concentration(view: View) -> Chart | None:
    return charts.concentration(view.result(activity.ANALYSIS))


@page.chart
def brokers(view: View) -> Chart | None:
    result = view.result(structure.ANALYSIS)
    if (rows := charts.leaders(result.tables["accounts"], "betweenness")).empty:
        return None
    sentence = chief_broker(result, in_focus=view.focus is not None).headline
    return charts.bars(sentence, "Share of shortest paths through each.", rows, shares=True)


@page.chart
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


@page.chart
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
    sentence = f"Likely bots are {flagged.sum():,} of {counted(len(flagged), 'account')}."
    return charts.bars(sentence, "By your labels, or else a suspicion from their profiles.", rows)
