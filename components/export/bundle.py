"""A figure with all that a referee asks for: its data, its methods and how to compute it again."""

import shlex
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO
from typing import get_args
from urllib.parse import urlencode

from analytics.catalog import NAMES, find_analysis
from analytics.core.errors import InputError
from components.charts.chart import Chart
from components.charts.presets import Styling, caption_on_paper, sized
from components.framework.hiding import pseudonymiser_of
from components.framework.page import Panel
from components.framework.view import HIDDEN, MEANING, View
from components.shell.chips import selection_in_words
from workspace.commands import is_of_a_dataset, run_command
from workspace.export import download_bytes, methods_markdown
from workspace.hiding import hidden_id
from workspace.pictures import PictureFormat, picture_bytes
from workspace.request import Request
from workspace.store.files import DEMO_PREFIX
from workspace.user_text import for_page


def chart_of(view: View, panel: Panel) -> Chart:
    content = panel.content(view) if panel.content else None
    if not isinstance(content, Chart):
        raise InputError(f"{panel.name} has no figure for this data and these settings.")
    ask_for_formulas(view)
    return content


def ask_for_formulas(view: View) -> None:
    """A panel may work out a formula itself from its parameters. It still rests on the analysis."""
    owners = {key.partition(".")[0] for key in view.reads if "." in key}
    for name in sorted(owners.intersection(NAMES) - {each.analysis for each, _ in view.asked}):
        analysis = find_analysis(name)
        if not analysis.worth_caching and not analysis.takes("dataset"):
            view.result(analysis)


def source_line(view: View) -> str:
    """Which data a chart is of, as the header says it. `view` has drawn the chart."""
    names = []
    if _reads_data(view):
        names = [view.library.title(view.data_id), *selection_in_words(view.fresh())]
    for request, _ in view.asked:
        for field, file_id in request.files.items():
            kind = find_analysis(request.analysis).file_inputs[field]
            known = {DEMO_PREFIX + name: title for name, title in kind.demos.items()}
            # A file is often named after a person.
            known |= view.library.files.names(kind)
            names.append(known.get(file_id, f"File {file_id[:4]}"))
    names += ["Names are pseudonyms"] * (view.hidden and _reads_data(view))
    return f"Data: {' · '.join(dict.fromkeys(names))}" if names else ""


def figure_files(svg: str) -> dict[str, bytes]:
    return {f"figure.{kind}": picture_bytes(svg, kind) for kind in get_args(PictureFormat)}


def evidence_files(view: View, panel: str, chart: Chart, styling: Styling) -> dict[str, bytes]:
    """All of a bundle but the figure. `view` has drawn the chart."""
    title = for_page(styling.title or chart.title)
    drawn = sized(chart, styling)
    caption = f"{caption_on_paper(drawn)} {drawn.left_out}".strip()
    about = ["## Figure", title, for_page(caption), source_line(view)]
    script = _script(view, panel, styling)
    if _reads_data(view) and view.hidden:
        about.append(pseudonymiser_of(view).note)
        script = script.replace(
            view.data_id, hidden_id(view.data_id, pseudonymiser_of(view).pseudonyms)
        )
    elif _reads_data(view):
        about.append(f"The dataset's hash is `{view.library.whole(view.data_id).identity}`.")
    again = f"## To recompute it\n\n```sh\n{script}```\n"
    methods = methods_markdown(*(result for _, result in view.asked))
    return {
        "data.csv": download_bytes(panel, chart.data, "csv"),
        "methods.md": "\n\n".join([methods.rstrip(), *filter(None, about), again]).encode(),
        "recompute.sh": f"#!/bin/sh\nset -e\n{script}".encode(),
    }


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def _script(view: View, panel: str, styling: Styling) -> str:
    lines = []
    if _reads_data(view) and not view.data_id.startswith(DEMO_PREFIX):
        lines.append("# On another computer, first import the same files: hopskip FILE...")
    if view.hidden:
        lines.append(
            "# Names are hidden, so these need the same secret, which is not in this bundle."
        )
    if requests := _requests(view):
        lines.append("# Each analysis behind the figure, with all its tables.")
    for number, request in enumerate(requests, 1):
        lines.append(run_command(request, f"recomputed/{number}-{request.analysis}"))
    words = ["hopskip", "figure", _address(view), panel, "--preset", styling.preset]
    words += [] if styling.title is None else [f"--title={for_page(styling.title)}"]
    words += [] if styling.caption else ["--no-caption"]
    lines += ["# The figure and its data.", shlex.join([*words, "--out", "recomputed"])]
    return "\n".join(lines) + "\n"


def _requests(view: View) -> list[Request]:
    """What the chart asked for, once each, and with the focus that then filtered its rows."""
    requests: list[Request] = []
    for request, result in view.asked:
        is_filtered = result.rows_are and not find_analysis(request.analysis).takes("focus")
        if is_filtered and request.data_id == view.data_id and view.reads.get("focus"):
            request = replace(request, selection=view.selection)
        if request not in requests:
            requests.append(request)
    return requests


def _address(view: View) -> str:
    """Only the keys that the chart depends on."""
    keys = sorted(view.reads.keys() | {HIDDEN, "tab"}, key=lambda key: (key != "data", key))
    query = {**view.query, MEANING: view.meaning}
    given = {key: query[key] for key in keys if key in query}
    return f"{view.path}?{urlencode(given, safe=':,')}"


def _reads_data(view: View) -> bool:
    if not view.asked:
        return bool(view.reads.get("data"))
    return any(is_of_a_dataset(request) for request, _ in view.asked)
