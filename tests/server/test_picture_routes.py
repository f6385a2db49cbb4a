"""The painting of a large network, as the browser asks for it."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from app import create_app
from benchmarks.simulated import repost_network
from components.export.network import picture_in
from components.framework.view import View
from pages import find_pages
from tests.builders import as_imported
from tests.server.test_guests import classroom, join
from workspace.home import Home
from workspace.workspace import Workspace

PANEL = find_pages()["/network"].panels["picture"]
LARGE = repost_network(1800, 3000, seed=1)


class Canvas:
    def __init__(self, workspace, client, data, **query):
        self.client, self.query = client, {"data": data, **query}
        self.picture = picture_in(PANEL.draw(View(workspace, "/network", self.query)))

    def ask(self, **asked):
        sight = {"version": self.picture.version, "box": (0, 0, 1200, 700), "size": (1200, 700)}
        return self.client.post(
            "/picture/network/picture.json", query_string=self.query, json=sight | asked
        )


@pytest.fixture(scope="module")
def canvas(tmp_path_factory):
    workspace = Workspace.inline(Home.under(tmp_path_factory.mktemp("painted")))
    data = workspace.library.datasets.save(as_imported(LARGE), "Large").id
    return Canvas(workspace, create_app(workspace).server.test_client(), data)


def pixels(answer):
    return np.array(Image.open(io.BytesIO(base64.b64decode(answer["image"].partition(",")[2]))))


def test_every_account_is_a_shape_or_is_painted_in_its_colour(canvas):
    answer, picture = canvas.ask().json, canvas.picture
    painted = picture.nodes(np.setdiff1d(np.arange(1800), answer["nodes"]["row"]))
    found = pixels(answer)[painted["y"].astype(int), painted["x"].astype(int)].astype(int)
    wanted = np.array([list(bytes.fromhex(each[1:])) for each in painted["colour"]])
    assert len(painted) == 1800 - 120
    assert (found[:, 3] == 255).all()
    assert np.mean(np.abs(found[:, :3] - wanted).max(axis=1) < 30) > 0.95


def test_the_hubs_are_in_front_and_zooming_brings_others_forward(canvas):
    whole = canvas.ask().json["nodes"]
    hubs = LARGE.ties.drop_duplicates(["source", "target"])["target"].value_counts().index[:5]
    assert set(hubs) <= set(whole["id"])
    part = canvas.ask(box=(200, 150, 500, 336)).json["nodes"]
    assert set(part["id"]) - set(whole["id"])
    assert min(part["x"]) >= 200 and max(part["x"]) <= 500


def test_a_painted_account_can_be_pointed_at_even_once_it_is_moved(canvas):
    account = canvas.picture.accounts.sort_values("rank").iloc[-1]
    assert canvas.ask(pointer=(account.x, account.y, 1)).json["nodes"]["id"] == [account.id]
    assert canvas.ask(pointer=(-50, -50, 1)).json is None
    moved = canvas.ask(pointer=(-50, -50, 1), moved={str(account.name): (-50, -50)})
    assert moved.json["nodes"]["id"] == [account.id]


def test_a_chosen_account_comes_forward_with_its_partners_alone(canvas):
    ties = LARGE.ties.query("source == '1700' or target == '1700'")
    assert set(canvas.ask(chosen=["1700"]).json["nodes"]["id"]) == {
        *ties["source"],
        *ties["target"],
    }


def test_another_version_gets_nothing_and_a_huge_canvas_fewer_pixels(canvas):
    assert canvas.ask(version="0" * 20).json is None
    assert pixels(canvas.ask(size=(9000, 5000), density=3).json)[..., 0].size < 6_100_000
    assert canvas.ask(size=(0, 5)).status_code == 400


def test_a_guest_loses_a_kept_picture_when_the_host_hides_the_names(tmp_path):
    room = classroom(tmp_path, LARGE)
    canvas = Canvas(room.host, join(room)[0], room.shared)
    assert canvas.ask().json["nodes"]["id"]
    room.host.sharing.hides_names = True
    assert canvas.ask().json is None
    room.host.sharing.data_ids.clear()
    assert canvas.ask().status_code == 400
