"""The plain HTTP routes beside Dash's own: uploads and downloads."""

from collections.abc import Mapping
from functools import partial
from io import BytesIO

from flask import Flask, Response, abort, jsonify, request, send_file
from plotly.io.json import to_json_plotly

from analytics.core.errors import InputError
from analytics.emotions.model import EmotionModel
from analytics.io.readers.limits import FILE_MEGABYTES, check_size
from components.charts.presets import Styling, sheet
from components.export.bundle import chart_of, evidence_files, figure_files, source_line, zipped
from components.export.report_file import report_html
from components.framework.page import Page, Panel
from components.framework.view import RedirectError, View
from components.widgets.search import matches
from pages.emotions.tagger import MODEL_ADDRESS
from workspace.export import TableFormat, download_bytes
from workspace.jobs.scheduler import StoppedError, UnfinishedError
from workspace.pictures import MOST_MEGABYTES, PictureFormat, picture_bytes
from workspace.workspace import Workspace


def addressed_panel(
    workspace: Workspace, pages: Mapping[str, Page], page: str, panel: str
) -> tuple[View, Panel]:
    """The panel that a route names, and the view of the request's query."""
    found = pages[f"/{page}"].panels.get(panel) if f"/{page}" in pages else None
    if found is None:
        abort(404)
    view = View.at(workspace, f"/{page}", request.query_string.decode())
    if view.path == "/data" and (view.hidden or workspace.is_guest):
        raise InputError("The Data page is closed to guests, and while names are hidden.")
    return view, found


def register(server: Flask, workspace: Workspace, pages: Mapping[str, Page]) -> None:
    @server.put("/upload/<batch>")
    def upload(batch: str) -> str:
        """Streams to disk: `dcc.Upload` holds several copies of a file in memory."""
        name = request.args.get("name", "")
        check_size(name, request.content_length or 0, FILE_MEGABYTES)
        workspace.uploads.receive(batch, name, request.stream)
        return ""

    addressed = partial(addressed_panel, workspace, pages)

    @server.get("/panel/<page>/<panel>.json")
    def redraw(page: str, panel: str) -> Response:
        """One panel at any address, for a slider that is still being dragged."""
        view, found = addressed(page, panel)
        return Response(to_json_plotly(found.draw(view)), mimetype="application/json")

    @server.get("/download/<page>/<panel>.<any(csv, xlsx):kind>")
    def download(page: str, panel: str, kind: TableFormat) -> Response:
        view, found = addressed(page, panel)
        if found.data is None:
            abort(404)
        return _attachment(download_bytes(panel, found.data(view), kind), f"{panel}.{kind}")

    @server.post("/export/<page>/<panel>.json")
    def chart_sheet(page: str, panel: str) -> Response:
        """What the browser needs in order to draw a chart for paper."""
        view, found = addressed(page, panel)
        styling, _ = _posted()
        chart = chart_of(view, found)
        made = sheet(chart, source_line(view), styling)
        return Response(to_json_plotly(made), mimetype="application/json")

    @server.post("/export/<page>/<panel>.<any(pdf, png):kind>")
    def picture(page: str, panel: str, kind: PictureFormat) -> Response:
        addressed(page, panel)
        _, svg = _posted()
        return _attachment(picture_bytes(svg, kind), f"{panel}.{kind}")

    @server.post("/export/<page>/<panel>.zip")
    def bundle(page: str, panel: str) -> Response:
        view, found = addressed(page, panel)
        styling, svg = _posted()
        evidence = evidence_files(view, panel, chart_of(view, found), styling)
        return _attachment(zipped(figure_files(svg) | evidence), f"{panel}.zip")

    @server.get("/report/<report_id>.html")
    def report_file(report_id: str) -> Response:
        view = View.at(workspace, "/reports", request.query_string.decode())
        written = report_html(view, pages, workspace.reports.find(report_id))
        content = BytesIO(written.encode())
        return send_file(content, "text/html", as_attachment=True, download_name="report.html")

    @server.get("/best-match")
    def best_match() -> Response:
        """For Enter, which may come before the box has its matches. See assets/js/controls.js."""
        view = View.at(workspace, "/", request.query_string.decode())
        found = matches(view, request.args["typed"])
        return jsonify(found[0]["value"] if found else None)

    @server.get(MODEL_ADDRESS.format("<file_id>"))
    def emotion_model(file_id: str) -> Response:
        path = workspace.library.files.path(EmotionModel, file_id)
        if path.is_dir():
            abort(404)
        return send_file(path, as_attachment=True, download_name="emotion-model.npz")

    @server.errorhandler(InputError)
    def refuse(problem: InputError) -> Response:
        return Response(str(problem), 400, mimetype="text/plain")

    @server.errorhandler(RedirectError)
    def only_in_a_page(_: RedirectError) -> Response:
        return Response("This leads elsewhere; open it in its page.", 400, mimetype="text/plain")

    @server.errorhandler(UnfinishedError)
    @server.errorhandler(StoppedError)
    def not_ready(_: Exception) -> Response:
        return Response("This is not computed yet; try again shortly.", 409, mimetype="text/plain")


def _posted() -> tuple[Styling, str]:
    """The user's choices, and the SVG that the browser drew with them."""
    if (request.content_length or 0) > MOST_MEGABYTES * 1_000_000:
        raise InputError(f"This picture is over {MOST_MEGABYTES} MB; save it as SVG.")
    posted = request.get_json(silent=True)
    if not isinstance(posted, dict):
        raise InputError("This export cannot be read; reload the page and try again.")
    svg = str(posted.pop("svg", ""))
    return Styling.parse(posted), svg


def _attachment(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=name)
