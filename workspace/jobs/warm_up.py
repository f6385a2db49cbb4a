"""Has the inner loops compiled once after installing, before anyone opens a page that needs them.

numba compiles for the types that a loop is called with, so the way to compile is to run.
"""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from analytics.catalog import NAMES, find_analysis
from analytics.core.analysis import Analysis
from analytics.core.compiled import compiled_folder, compiled_modules
from analytics.core.fingerprint import fingerprint
from analytics.demos import find_demo
from analytics.graph.layout import raster
from workspace.cache.runner import Runner
from workspace.library import FIRST_DEMO
from workspace.request import inputs_for
from workspace.store.files import DEMO_PREFIX

# Settings whose loops the defaults never reach.
_OTHER_SETTINGS: dict[str, tuple[dict[str, str], ...]] = {
    "communities": ({"method": "microcosms"}, {"method": "girvan-newman"})
}


def demo_files(analysis: Analysis[Any, Any]) -> dict[str, str]:
    """A different demo for each file input, as far as they go."""
    files: dict[str, str] = {}
    for name, kind in analysis.file_inputs.items():
        if unused := [demo for demo in kind.demos if demo not in files.values()]:
            files[name] = unused[0]
    return files


def compile_loops() -> None:
    """Run the analyses of every package that has loops on the demos, and keep no result."""
    analyses = [find_analysis(name) for name in NAMES]
    modules = sorted(compiled_modules())
    sources = [Path(str(sys.modules[name].__file__)).read_text("utf-8") for name in modules]
    # It lies beside the compiled code, so that the two are lost together.
    note = compiled_folder() / f"warmed-up-{fingerprint(sources, version('numba'), sys.version)}"
    if note.exists():
        return
    # The shared graph algorithms are run by the analyses of the network.
    packages = {*map(_package, modules), _package(find_analysis("network").compute.__module__)}
    demo, runner = find_demo(FIRST_DEMO.removeprefix(DEMO_PREFIX)).load(), Runner()
    for analysis in analyses:
        if _package(analysis.compute.__module__) in packages:
            kinds = analysis.file_inputs
            files = {name: kinds[name].demo(each) for name, each in demo_files(analysis).items()}
            inputs = inputs_for(analysis, dataset=None if files else demo, **files)
            runner.result(analysis, inputs, analysis.params())
            for settings in _OTHER_SETTINGS.get(analysis.name, ()):
                runner.result(analysis, inputs, analysis.params.parse(settings))
    raster.compile_loops()
    note.touch()


def _package(module: str) -> str:
    return module.rpartition(".")[0]
