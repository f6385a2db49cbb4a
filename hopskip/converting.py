"""Saving a dataset for another program, and adding a table of attributes to it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from analytics.core.dataset import Dataset
from analytics.core.errors import InputError, UnsuitableDataError
from analytics.io import readers
from analytics.io.readers.joining import join_tables
from analytics.io.readers.objects import tables_of
from hopskip import api, terminal
from hopskip.arguments import expanded, read_input, with_reading_flags
from workspace.export import csv_text, write_files
from workspace.store.durable import replacing


def save(
    dataset: Dataset, path: str | PathLike[str], measures: Sequence[str] | None = None
) -> None:
    """Write a `.gexf`, `.graphml`, `.xlsx` or `.hopskip` file.

    A graph file gets the layout, and the columns of the analyses named in `measures`: by default
    network, structure, communities and bots, as far as the data suits them.
    """
    from analytics.io.writers.files import FileKind, write_dataset
    from analytics.io.writers.graph import MEASURES, Graph, graph_of

    def graph() -> Graph:
        results = {name: api.run(name, dataset) for name in measures or ()}
        for name in MEASURES if measures is None else ():
            with suppress(UnsuitableDataError):
                results[name] = api.run(name, dataset)
        return graph_of(dataset, results, api.run("layout", dataset, most_accounts=0, most_ties=0))

    target = Path(path).expanduser()
    kind = cast(FileKind, _kind_of(target))
    with replacing(target) as draft, draft.open("wb") as file:
        write_dataset(dataset, kind, file, graph)


def join(
    dataset: Dataset, attributes: object, columns: Mapping[str, str] | None = None
) -> readers.Imported:
    """Add a file's or a DataFrame's columns to the accounts that its rows name.

    The rows that match no account are the receipt's `skipped_rows`. `columns={"id": NAME}` says
    which column names the account.
    """
    options = readers.ReadOptions(columns=dict(columns or {}))
    if isinstance(attributes, str | PathLike):
        return readers.join_files(dataset, [Path(attributes).expanduser()], options)
    return join_tables(dataset, tables_of(attributes), options)


@with_reading_flags
def convert(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...", help="Files to merge, demo:NAME or stored:ID.", callback=expanded
        ),
    ],
    out: Annotated[Path, typer.Option(help="Ends in .gexf, .graphml, .xlsx or .hopskip.")],
    attributes: Annotated[
        Path | None, typer.Option("--join", help="A table of attributes for the accounts.")
    ] = None,
    key: Annotated[
        str | None, typer.Option("--on", help="Its column that names the account.")
    ] = None,
    measures: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="ANALYSIS",
            help="Whose columns a graph file gets, or none. By default network, structure, "
            "communities and bots.",
        ),
    ] = None,
    *,
    reading: readers.ReadOptions,
) -> None:
    """Save INPUT as one file: a graph for Gephi, a workbook, or Hopskip's exact copy."""
    _kind_of(out)
    paths = [Path(source).expanduser() for source in sources]
    if out.resolve() in {path.resolve() for path in [*paths, attributes] if path}:
        raise InputError(f"--out {out} would write over the input; choose another name.")
    dataset = read_input(sources, reading)
    joined = join(dataset, attributes, {"id": key} if key else None) if attributes else None
    chosen = measures and [name for name in measures if name != "none"]
    save(joined.dataset if joined else dataset, out, chosen if measures else None)
    if joined:
        terminal.tell_receipt(joined.receipt)
    if joined and len(joined.receipt.skipped_rows):
        unmatched = out.with_suffix(".unmatched.csv")
        write_files({unmatched.name: csv_text(joined.receipt.skipped_rows).encode()}, out.parent)
        terminal.tell(f"The rows that did not match are in {unmatched}.")
    print(out)


def _kind_of(path: Path) -> str:
    from analytics.io.writers.files import FileKind

    kind = path.suffix.lower().removeprefix(".")
    if kind not in get_args(FileKind):
        endings = ", ".join(f".{each}" for each in get_args(FileKind))
        raise InputError(f"{path.name} is not a kind of file that can be saved; use {endings}.")
    return kind
