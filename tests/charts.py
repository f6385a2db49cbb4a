"""Every chart of every page and tab, drawn once for the tests that judge them all."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from analytics.beliefs.model import Model
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.demos.hashtag import simulate_hashtag
from components.charts.chart import Chart
from components.export.analysis_charts import tabs_of
from components.framework.view import RedirectError, View
from pages import find_pages
from tests.analytics.text import sentences
from tests.builders import as_imported, conversation
from tests.planted import lively, planted
from workspace.home import Home
from workspace.workspace import Workspace

PAGES = find_pages()


def answered_in_time(seed=0, size=60, count=900):
    """Dated ties, of which many are soon returned, among accounts with no attributes."""
    random = np.random.default_rng(seed)
    ends = random.integers(size, size=(2, count))
    times = pd.Timestamp("2024-01-01", tz="UTC") + pd.to_timedelta(np.arange(count) * 5, unit="h")
    first = pd.DataFrame({"source": ends[0], "target": ends[1], "time": times})
    back = first[first["target"] % 2 == 0].rename(columns={"source": "target", "target": "source"})
    ties = pd.concat([first, back.assign(time=back["time"] + pd.Timedelta(hours=1))])
    return Dataset.build(ties=ties.astype({"source": "str", "target": "str"}))


def in_four_groups():
    data = conversation()
    groups = np.take(["north", "south", "east", "west"], np.arange(len(data.accounts)) % 4)
    return Dataset.build(data.accounts.assign(group=groups).drop(columns="verified"), data.ties)


def in_several_languages():
    return Dataset.build(posts=sentences.posts())


# Datasets and addresses, of which the later ones bring out what the first cannot.
_CASES = [
    (simulate_hashtag, ["/amplification"], {}),
    (planted, PAGES, {}),
    (planted, ["/topics"], {"topic": "1", "first": "0", "second": "0"}),
    (answered_in_time, ["/overview", "/reciprocity"], {}),
    (lively, ["/briefing"], {}),
    (in_several_languages, ["/overview"], {}),
    (in_four_groups, ["/reciprocity"], {"tab": "groups"}),
    (planted, ["/communities"], {"tab": "profiles", "communities.method": "microcosms"}),
    (planted, ["/beliefs"], {"tab": "sides", "infer-labels.known_percent": "75"}),
]
# Three variables in a ring, in the UAI format.
_LOOP = "MARKOV 3 2 2 2 3 2 0 1 2 1 2 2 0 2 4 3 1 1 2 4 2 1 1 2 4 1 2 2 1"


@cache
def _home():
    """Removed when the tests end."""
    return TemporaryDirectory(ignore_cleanup_errors=True)


@cache
def every_chart():
    """By a name such as "topics-timeline": each view that drew it, with the Chart."""
    workspace = Workspace.inline(Home.under(Path(_home().name)))
    loop = Path(_home().name, "loop.uai")
    loop.write_text(_LOOP)
    model = {
        "tab": "suspects",
        "marginals.model": workspace.library.files.keep(Model, "Loop", loop),
    }
    found = {}
    for make, paths, query in [*_CASES, (planted, ["/beliefs"], model)]:
        data = workspace.library.datasets.save(as_imported(make()), make.__name__).id
        for path in paths:
            for name, view, chart in _charts(View(workspace, path, {"data": data, **query})):
                found.setdefault(f"{path[1:]}-{name}", []).append((view, chart))
    return found


def _charts(view):
    """On every tab, or on the one that the address names."""
    for at, on_tab in tabs_of(view, PAGES[view.path]):
        tab = at.query.get("tab")
        panels = on_tab if tab else PAGES[view.path].panels.values()
        for panel in panels if view.query.get("tab", tab) == tab else ():
            with suppress(InputError, RedirectError):
                own = at.fresh()
                if panel.content and isinstance(chart := panel.content(own), Chart):
                    yield panel.name, own, chart
