"""Builds the dashboard. `python app.py` serves it, opened on a demo."""

import secrets
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import urlencode

import dash
from flask import Flask, redirect, request
from flask_compress import Compress
from werkzeug import Response

from analytics.io.readers.limits import FILE_MEGABYTES
from components.framework import choices, wiring
from components.framework.view import View
from components.shell import frame
from components.widgets import search
from pages import find_pages
from pages.emotions import tagger
from server import access, data_routes, guards, picture_routes, privacy_routes, rendering, routes
from server.serving import LOOPBACK, listen, names_of, print_qr_code, server_on
from workspace.guests import GuestWorkspace
from workspace.home import Home
from workspace.library import FIRST_DEMO, Library
from workspace.pictures import MOST_MEGABYTES
from workspace.workspace import Sharing, Workspace

# A guest who waits for a job holds a thread for much of that time.
_GUEST_THREADS = 48


def create_app(
    workspace: Workspace,
    first_data: str = FIRST_DEMO,
    hosts: Sequence[str] = (LOOPBACK, "localhost"),
    token: str | None = None,
) -> dash.Dash:
    """A factory, since spawned workers import this module and must not build an app."""
    dash._dash_renderer._set_react_version("19.2.4")  # on React 18, Mantine draws a blank page
    server = Flask(__name__)
    # These come first, so that they stand before every route of Dash's too.
    guards.register(server, hosts)
    if token:
        access.register(server, token)
        guards.ration(server)
    # Scripts of several megabytes shrink to a quarter. Small answers are not worth the time.
    server.config.update(
        COMPRESS_ALGORITHM=["zstd", "gzip"], COMPRESS_LEVEL=1, COMPRESS_MIN_SIZE=200_000
    )
    Compress(server)
    app = dash.Dash(
        __name__,
        server=server,  # type: ignore[arg-type]  # Dash takes a Flask app, but is not typed so
        title="Hopskip",
        update_title=None,
        assets_folder=str(Path(__file__).parent / "assets"),
        suppress_callback_exceptions=True,
        add_log_handler=False,
    )
    app.index_string = app.index_string.replace("<html>", '<html lang="en">').replace(
        "{%favicon%}", '<link rel="icon" href="/assets/icon.svg">'
    )
    app.layout = frame.root()
    all_pages = find_pages()
    routes.register(app.server, workspace, all_pages)
    rendering.register(app, workspace, all_pages)
    privacy_routes.register(app.server, workspace)
    data_routes.register(app.server, workspace)
    picture_routes.register(app.server, workspace, all_pages)
    tagger.register(app, workspace)
    search.register(app, workspace)
    wiring.register(app)

    @app.server.before_request
    def complete_the_address() -> Response | None:
        """An address always names its page and its data, so that a link means one thing."""
        if request.path != "/" and (request.path not in all_pages or "data" in request.args):
            return None
        query = {"data": first_data, **request.args}
        path = request.path if request.path != "/" else "/briefing"
        if "data" not in request.args:
            query = choices.remembered(View(workspace, path, query)) | query
        return redirect(f"{path}?{urlencode(query, safe=':')}")

    return app


def serve(
    data_id: str = FIRST_DEMO,
    port: int | None = None,
    *,
    open_browser: bool = True,
    host: str | None = None,
    hide_names: bool = False,
    until: Callable[[], object] | None = None,
) -> None:
    """Serve this machine, and guests too if `host` is given, till interrupted or `until` ends."""
    Library(Home.default()).owner(data_id)  # refuses a demo that does not exist
    for_guests = listen(host, port) if host else None
    listener = listen(LOOPBACK, 0 if host else port)
    workspace = Workspace(Home.default())
    app = create_app(workspace, data_id).server
    server = server_on(listener, app, threads=8, megabytes=FILE_MEGABYTES)
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/" + "?hidden=1" * hide_names
    if host and for_guests:
        _share(workspace, data_id, host, for_guests, hide_names=hide_names)
    print(f"Hopskip is at {address} (Ctrl+C stops it)", flush=True)
    if open_browser:
        # A text-mode browser would otherwise hold the server up until it was closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        workspace.warm_up()
        if until:
            threading.Thread(target=server.run, daemon=True).start()
            until()
        else:
            server.run()
    finally:
        workspace.close()


def _share(
    workspace: Workspace, data_id: str, host: str, listener: socket.socket, *, hide_names: bool
) -> None:
    """Guests get a server of their own, which has no way to the host's workspace."""
    token, names = secrets.token_urlsafe(16), names_of(host)
    link = f"http://{names[0]}:{listener.getsockname()[1]}/?token={token}"
    workspace.sharing = Sharing(link, {data_id}, hide_names)
    guests = GuestWorkspace(workspace, workspace.sharing, access.guest_id)
    app = create_app(guests, data_id, names, token).server
    server = server_on(listener, app, threads=_GUEST_THREADS, megabytes=MOST_MEGABYTES)
    threading.Thread(target=server.run, daemon=True).start()
    print(f"Guests join at {link}")
    print_qr_code(link)


if __name__ == "__main__":
    serve()
