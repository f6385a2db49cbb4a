"""The kinds of file that a whole dataset can be saved as."""

from collections.abc import Callable
from typing import IO, Literal

from analytics.core.dataset import Dataset
from analytics.core.nodes import self_contained
from analytics.io.writers.gexf import gexf_text
from analytics.io.writers.graph import Graph
from analytics.io.writers.graphml import graphml_text
from analytics.io.writers.portable import write_portable
from analytics.io.writers.workbook import workbook_bytes

FileKind = Literal["gexf", "graphml", "xlsx", "hopskip"]


def write_dataset(
    dataset: Dataset, kind: FileKind, file: IO[bytes], graph: Callable[[], Graph]
) -> None:
    """`graph` is called only for a graph file, since its measures take time."""
    dataset = self_contained(dataset)
    match kind:
        case "hopskip":
            write_portable(dataset, file)
        case "xlsx":
            tables = {name: getattr(dataset, name) for name in ("accounts", "ties", "posts")}
            if not dataset.directed:
                tables["ties"] = dataset.ties.assign(direction="undirected")
            file.write(workbook_bytes({name: rows for name, rows in tables.items() if len(rows)}))
        case _:
            text = gexf_text if kind == "gexf" else graphml_text
            file.writelines(piece.encode() for piece in text(graph()))
