"""A request for a result, written as the command that computes it."""

import json
import shlex
from collections.abc import Iterator

from analytics.catalog import find_analysis
from analytics.core.params import Params
from workspace.library import STORED_PREFIX
from workspace.request import Request
from workspace.store.files import DEMO_PREFIX


def run_command(request: Request, out: str) -> str:
    """Every parameter is spelt out, so that a later change of a default cannot change it."""
    analysis = find_analysis(request.analysis)
    words = ["hopskip", "run", analysis.name]
    if is_of_a_dataset(request):
        words.append(_input_name(request.data_id))
    for name, file_id in request.files.items():
        words += ["--set", f"{name}={_input_name(file_id)}"]
    for flag, params in (("--set", request.params), ("--select", request.selection)):
        for name, value in as_written(params):
            if flag == "--set" or getattr(params, name) != type(params).model_fields[name].default:
                words += [flag, f"{name}={value}"]
    words += ["--hide-names"] * (request.hidden and is_of_a_dataset(request))
    return shlex.join([*words, "--out", out])


def is_of_a_dataset(request: Request) -> bool:
    """False where the analysis reads none, or reads a file in its place."""
    first = find_analysis(request.analysis).first_input(request.params)
    return bool(request.data_id) and first == "dataset"


def _input_name(stored_id: str) -> str:
    return stored_id if stored_id.startswith(DEMO_PREFIX) else STORED_PREFIX + stored_id


def as_written(params: Params) -> Iterator[tuple[str, str]]:
    """Each value that is set, as an address or a command line gives it."""
    for name, value in params.model_dump(mode="json", exclude_none=True).items():
        if value == []:
            continue
        if isinstance(value, list):
            # A pick may hold a comma, so picks go on lines of their own.
            yield name, ("\n" if name in ("within", "without") else ",").join(map(str, value))
        else:
            yield name, value if isinstance(value, str) else json.dumps(value)
