"""The frames that findings come in."""

from collections.abc import Mapping, Sequence
from typing import Any

from dash import dcc, html

from analytics.core.analysis import Result
from analytics.core.findings import Finding
from components.charts.chart import Chart
from components.export.menu import export_buttons
from components.widgets.terms import explained
from workspace.user_text import for_page

# No toolbar: it holds a button that sends the chart to plotly's cloud, and our exports replace it.
_GRAPH_CONFIG: Any = {"displayModeBar": False, "showSendToCloud": False, "showTips": False}


def finding(sentence: Any, detail: Any = None) -> html.Div:
    """The answer that a page opens on, and a smaller line beneath it."""
    return html.Div([html.H1(sentence), detail and html.P(detail)], className="finding")


def headline(
    found: Finding, detail: Any = None, meanings: Mapping[str, str] | None = None
) -> html.Div:
    """A finding if it holds, with `detail` beneath it. Otherwise what is missing."""
    sentence = explained(found.headline, meanings) if meanings else found.headline
    return finding(sentence, detail if found.holds else None)


def card(title: str, children: Any, caption: Any = None, tools: Any = None) -> html.Section:
    head = html.Div([html.H2(for_page(title)), tools], className="card-head")
    body = children if isinstance(children, list) else [children]
    return html.Section(
        [head, caption and html.P(caption, className="caption"), *body], className="card"
    )


def chart_card(name: str, chart: Chart) -> html.Section:
    graph = dcc.Graph(
        id={"chart": name},
        figure=chart.figure,
        config=_GRAPH_CONFIG,
        responsive=True,
        style={"height": chart.height, "flex": "1 0 auto"},
    )
    return card(chart.title, graph, for_page(chart.caption), export_buttons(name))


def folded(label: str, children: Any, class_name: str = "") -> html.Details:
    """Less common controls and longer explanations, out of the way until asked for."""
    body = html.Div(children, className="folded-body")
    return html.Details([html.Summary(label), body], className=f"folded {class_name}")


def methods(results: Sequence[Result]) -> html.Details:
    """Paragraphs and references to paste into a paper."""
    paragraphs = dict.fromkeys(result.methods for result in results)
    references = sorted({citation for result in results for citation in result.citations})
    return folded(
        "Methods and references",
        [
            *(html.P(for_page(paragraph)) for paragraph in paragraphs),
            html.Ul([html.Li(reference) for reference in references], className="references"),
        ],
        "methods",
    )


def figures(values: Sequence[tuple[Any, str]]) -> html.Dl:
    """A row of numbers, each over its label."""
    pairs = [html.Div([html.Dt(label), html.Dd(value)]) for label, value in values]
    return html.Dl(pairs, className="figures")


def facts(lines: Mapping[str, Sequence[Any]]) -> html.Dl:
    """Each label beside its parts. One that has none is left out."""
    pairs = [(html.Dt(label), html.Dd(parts)) for label, parts in lines.items() if parts]
    return html.Dl([each for pair in pairs for each in pair], className="facts")


def with_commas(parts: Sequence[Any]) -> list[Any]:
    """Each comma stays with its part, since a line may break after any button."""
    whole = {"whiteSpace": "nowrap"}
    joined = [each for part in parts[:-1] for each in (html.Span([part, ","], style=whole), " ")]
    return [*joined, *parts[-1:]]
