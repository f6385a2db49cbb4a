"""Paints the part of a large network that a canvas shows, and says who is under the pointer.

assets/js/network_mass.js asks. It names the picture by its version, and by the address that draws
it, in case it is no longer kept.
"""

from collections.abc import Mapping
from threading import Lock, Semaphore
from typing import Annotated, Any

import numpy as np
from cachetools import LRUCache
from flask import Flask, Response, jsonify, request
from pydantic import Field

from analytics.core.params import Params
from components.charts.network.painting import painted
from components.charts.network.picture import Box, Framing, Picture, Place
from components.export.network import picture_in
from components.framework.page import Page
from server.routes import addressed_panel
from workspace.workspace import Workspace

_KEPT_PICTURES, _KEPT_BYTES = 4, 60_000_000
_PAINTED_AT_ONCE = 2
_MOST_PIXELS = 6_000_000


class _Sight(Params):
    version: str = Field(max_length=40)
    box: Box
    moved: dict[int, tuple[Place, Place]] = Field({}, max_length=5000)
    chosen: tuple[str, ...] = Field((), max_length=2)
    size: tuple[Annotated[int, Field(ge=1, le=20_000)], Annotated[int, Field(ge=1, le=20_000)]]
    density: float = Field(1, gt=0, le=10)
    # With this, the answer is the account there. It is x, y and how far to look.
    pointer: tuple[Place, Place, Place] | None = None


def register(server: Flask, workspace: Workspace, pages: Mapping[str, Page]) -> None:
    pictures: LRUCache[object, Picture] = LRUCache(_KEPT_PICTURES)
    paintings: LRUCache[object, bytes] = LRUCache(_KEPT_BYTES, len)
    lock, turns = Lock(), Semaphore(_PAINTED_AT_ONCE)

    @server.post("/picture/<page>/<panel>.json")
    def part_of_picture(page: str, panel: str) -> Response:
        view, found = addressed_panel(workspace, pages, page, panel)
        sight = _Sight.parse(request.get_json())
        # What is kept must not outlast the right to see the data, or to see its names.
        viewer = view.library.owner(view.data_id), view.hidden
        asked = viewer, sight.model_dump_json()
        with lock:
            painting, picture = paintings.get(asked), pictures.get((viewer, sight.version))
        if painting:
            return Response(painting, mimetype="application/json")
        picture = picture or picture_in(found.draw(view))
        if picture is None or picture.version != sight.version:
            return jsonify(None)  # the address has moved on, and another scene is on its way
        with lock:
            pictures[viewer, sight.version] = picture
        seen = picture.framed(Framing(sight.box, sight.moved))
        if sight.pointer:
            row = seen.row_at(*sight.pointer)
            return jsonify(None if row is None else {"nodes": _nodes(seen, np.array([row]))})
        seen = seen.spotlit(sight.chosen)
        density = min(sight.density, (_MOST_PIXELS / np.prod(sight.size)) ** 0.5)
        with turns:
            image = painted(seen, sight.box, sight.size, density)
        answer = jsonify({"image": image, "nodes": _nodes(seen, seen.front)})
        with lock:
            paintings[asked] = answer.get_data()
        return answer


def _nodes(picture: Picture, rows: np.ndarray) -> dict[str, Any]:
    return dict(picture.nodes(rows).to_dict("list"))
