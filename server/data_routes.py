"""Downloads of the selected data as one file: for Gephi, a spreadsheet or another Hopskip."""

from contextlib import suppress
from dataclasses import replace
from tempfile import TemporaryFile

from flask import Flask, Response, abort, request, send_file

from analytics.catalog import find_analysis
from analytics.communities import detection
from analytics.core.analysis import Result
from analytics.core.errors import InputError, UnsuitableDataError
from analytics.io.writers.files import FileKind, write_dataset
from analytics.io.writers.graph import MEASURES, Graph, graph_of
from analytics.network import layout as picture
from components.framework.hiding import with_names
from components.framework.view import View
from components.widgets.partition import current_partition
from workspace.jobs.scheduler import StoppedError, UnfinishedError
from workspace.workspace import Workspace


def register(server: Flask, workspace: Workspace) -> None:
    @server.get("/dataset.<any(gexf, graphml, xlsx, hopskip):kind>")
    def download_dataset(kind: FileKind) -> Response:
        """Answers 202 until the measures are computed; assets/js/data_download.js asks again."""
        if workspace.is_guest:
            abort(403)
        view = View.at(workspace, "/data", request.query_string.decode())
        if view.value("nameless") == "true":
            view = with_names(view, hidden=True)
        file = TemporaryFile()  # noqa: SIM115 (closed with the response)
        try:
            write_dataset(view.focus or view.dataset, kind, file, lambda: _graph(view))
        except UnfinishedError as job:
            file.close()
            return Response(job.step, 202, mimetype="text/plain")
        except StoppedError as job:
            file.close()
            workspace.jobs.retry(job.key)
            raise InputError(f"{job.reason} Press the button to try again.") from None
        file.seek(0)
        title = "dataset" if view.hidden else workspace.library.title(view.data_id)
        name = f"{title}.{kind}"
        return send_file(file, "application/octet-stream", as_attachment=True, download_name=name)


def _graph(view: View) -> Graph:
    results = {}
    for name in MEASURES:
        with suppress(UnsuitableDataError):
            is_partition = name == detection.ANALYSIS.name
            analysis = find_analysis(name)
            results[name] = (
                _partition(view) if is_partition else view.result(analysis, focused=False)
            )
    layout = view.result(picture.ANALYSIS, **picture.EVERYONE)
    return graph_of(view.focus or view.dataset, results, layout)


def _partition(view: View) -> Result:
    """The communities that colour the pages, under the names that the user gave."""
    names = current_partition(view).names
    result = view.result(detection.ANALYSIS, focused=False, truth=None)
    communities = result.tables["communities"]
    renamed = communities.assign(name=communities["community"].map(names))
    return replace(result, tables=result.tables | {"communities": renamed})
