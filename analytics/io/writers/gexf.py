"""GEXF 1.3, for Gephi."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analytics.io.writers.graph import Graph, slices
from analytics.io.writers.xml_text import DECLARATION, between, escaped, joined, type_of


def gexf_text(graph: Graph) -> Iterator[str]:
    nodes, edges = graph.nodes, graph.edges
    is_placed = all(axis in nodes and nodes[axis].dtype.kind in "if" for axis in "xy")
    own = ["id", "label", *("xy" if is_placed else "")]
    of_nodes = [name for name in nodes if name not in own]
    of_edges = [name for name in edges if name not in ("source", "target", "weight")]
    direction = "directed" if graph.directed else "undirected"
    # Gephi keeps the hour under "date" as under "dateTime", which networkx cannot read.
    mode = 'mode="dynamic" timeformat="date"' if len(graph.times) else 'mode="static"'
    yield (
        f'{DECLARATION}<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" '
        'version="1.3">\n<meta><creator>Hopskip</creator></meta>\n'
        f'<graph {mode} defaultedgetype="{direction}">\n'
    )
    yield _declarations("node", nodes[of_nodes]) + _declarations("edge", edges[of_edges])
    yield "<nodes>\n"
    for rows in slices(nodes):
        placed = rows[["x", "y"]].dropna().reindex(rows.index) if is_placed else {}
        yield joined(
            between('<node id="', rows["id"], '"'),
            between(' label="', rows.get("label"), '"'),
            ">",
            *_values("node", rows[of_nodes]),
            between('<viz:position x="', placed.get("x"), '"'),
            between(' y="', placed.get("y"), '" z="0"/>'),
            "</node>\n",
        )
    yield "</nodes>\n<edges>\n"
    for rows in slices(edges):
        yield joined(
            between('<edge id="', rows.index.to_series(), '"'),
            *(between(f' {name}="', rows[name], '"') for name in ("source", "target", "weight")),
            between(' kind="', rows.get("relation"), '"'),  # keeps Gephi from merging the types
            ">",
            *_values("edge", rows[of_edges]),
            _spells(graph.times, rows.index),
            "</edge>\n",
        )
    yield "</edges>\n</graph>\n</gexf>\n"


def _spells(times: pd.Series, edges: pd.Index) -> pd.Series | str:
    """A moment for each dated tie of an edge. An edge without any is there throughout."""
    own = times.loc[edges[0] : edges[-1]]
    if own.empty:
        return ""
    rows, starts = np.unique(own.index, return_index=True)
    spells = pa.array(between('<spell start="', own, '"') + between(' end="', own, '"/>'))
    lists = pa.LargeListArray.from_arrays(
        np.append(starts, len(own)), pa.chunked_array(spells).combine_chunks()
    )
    together = pd.Series(pc.binary_join(lists, pa.scalar("", lists.type.value_type)), rows, "str")
    return ("<spells>" + together + "</spells>").reindex(edges, fill_value="")


def _declarations(kind: str, rows: pd.DataFrame) -> str:
    lines = "".join(
        f'<attribute id="{kind[0]}{place}" title="{escaped(name)}" type="{type_of(rows[name])}"/>\n'
        for place, name in enumerate(rows)
    )
    return f'<attributes class="{kind}" mode="static">\n{lines}</attributes>\n' if lines else ""


def _values(kind: str, rows: pd.DataFrame) -> list[pd.Series | str]:
    values = [
        between(f'<attvalue for="{kind[0]}{place}" value="', rows[name], '"/>')
        for place, name in enumerate(rows)
    ]
    return ["<attvalues>", *values, "</attvalues>"] if values else []
