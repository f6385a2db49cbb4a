from xml.etree import ElementTree

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import hopskip
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.io.readers import from_object, read
from analytics.io.writers.files import write_dataset
from analytics.io.writers.graph import graph_of
from hopskip.cli import command
from hopskip.converting import save

IDS = ["007", "1.0", 'a "b" <c> & d', "line\nbreak", "NA", "🦊", "=1+1", "1764580289541046273"]


def awkward(seed, directed):
    random = np.random.default_rng(seed)
    accounts = pd.DataFrame(
        {
            "id": [*IDS, "alone"],
            "name": [f"<{n}>" for n in range(8)] + [None],
            "verified": [True, False, None] * 3,
            "label": list("xyz") * 3,
            "share & more": random.random(9),
        }
    )
    ties = pd.DataFrame(
        {
            "source": random.choice(IDS, 30),
            "target": random.choice(IDS, 30),
            "type": random.choice(["reply", "follow"], 30),
            "weight": random.integers(1, 9, 30) / 4,
            "time": pd.Timestamp("2024-03-04", tz="UTC"),
            "key": "taken",
        }
    )
    posts = pd.DataFrame({"id": ["1"], "author": "NA", "text": " @ben \x07e\u0301 "})
    return Dataset.build(accounts, ties, posts, directed=directed)


@pytest.mark.parametrize("kind", ["gexf", "graphml"])
@pytest.mark.parametrize("directed", [True, False])
def test_a_graph_file_reads_back_here_and_in_networkx(tmp_path, kind, directed):
    dataset, path = awkward(29, directed), tmp_path / f"a.{kind}"
    with path.open("wb") as file:
        write_dataset(dataset, kind, file, lambda: graph_of(dataset))
    back = read([path]).dataset
    columns = ["id", "name", "verified", "share & more"]
    assert back.accounts[columns].equals(dataset.accounts[columns])
    assert (back.directed, (back.adjacency != dataset.adjacency).nnz) == (directed, 0)
    by_type = [each.ties.groupby("type")["weight"].sum().to_dict() for each in (back, dataset)]
    assert by_type[0] == by_type[1]

    graph = getattr(nx, f"read_{kind}")(path)
    weights = nx.to_numpy_array(graph, dataset.accounts["id"].tolist())
    np.fill_diagonal(weights, 0)
    assert (len(graph), graph.is_directed()) == (9, directed)
    assert (weights == dataset.adjacency.toarray()).all()


@pytest.mark.parametrize("directed", [True, False])
def test_the_portable_file_is_an_exact_copy(tmp_path, directed):
    dataset = awkward(3, directed)
    save(dataset, tmp_path / "a.hopskip")
    assert read([tmp_path / "a.hopskip"]).dataset.identity == dataset.identity


@pytest.mark.parametrize(("kind", "attribute"), [("gexf", "kind"), ("graphml", "label")])
def test_a_pairs_reply_and_mention_differ_in_what_gephi_merges_by(tmp_path, kind, attribute):
    ties = pd.DataFrame({"source": "a", "target": "b", "type": ["reply", "mention", "reply"]})
    save(Dataset.build(None, ties, None), path := tmp_path / f"a.{kind}", measures=[])
    edges = ElementTree.parse(path).findall(".//{*}edge")
    assert sorted(edge.get(attribute) for edge in edges) == ["mention", "reply"]
    if kind == "graphml":
        assert igraph.Graph.Read_GraphML(str(path)).es["weight"] == [1, 2]


def test_portable_files_merge_with_each_other_and_with_tables(tmp_path):
    dataset = awkward(3, True)
    for name in "ab":
        save(dataset, tmp_path / "in" / f"{name}.hopskip")
    (tmp_path / "in" / "more.csv").write_text("source,target\nalone,NA\n")
    merged = read([tmp_path / "in"]).dataset
    assert (len(merged.ties), len(merged.posts), len(merged.accounts)) == (31, 1, 9)


def test_a_workbook_remembers_that_ties_have_no_direction(tmp_path):
    save(from_object(nx.path_graph(3)).dataset, tmp_path / "a.xlsx")
    assert not read([tmp_path / "a.xlsx"]).dataset.directed


def test_a_graph_file_has_the_measures_and_the_layout(tmp_path):
    club = nx.Graph(nx.karate_club_graph().edges)
    club.nodes[0]["pagerank"] = "mine"
    dataset = from_object(club).dataset
    save(dataset, tmp_path / "a.gexf")
    graph = nx.read_gexf(tmp_path / "a.gexf")
    drawn = hopskip.run("layout", dataset).tables["accounts"].set_index("id").loc["0"]
    node = graph.nodes["0"]
    assert node["pagerank"] == pytest.approx(nx.pagerank(club)[0], abs=1e-4)
    assert (node["original_pagerank"], node["degree"]) == ("mine", 16)
    assert {"community", "community_name", "hop_skipper_score", "betweenness"} <= node.keys()
    assert node["viz"]["position"] == {"x": drawn["x"], "y": -drawn["y"], "z": 0}
    assert graph.edges["0", "1"]["simmelian_triads"] == len(nx.common_neighbors(club, 0, 1))


def test_saved_positions_are_drawn_in_proportion_and_written_back(tmp_path):
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: (0, 0), 1: (10, 0), 2: (10, 5)}, "pos")
    dataset = from_object(graph).dataset
    drawn = hopskip.run("layout", dataset).tables["accounts"]
    assert drawn[["x", "y"]].to_numpy().tolist() == [[0, 500], [1000, 500], [1000, 0]]
    assert not hopskip.run("layout", dataset, positions="computed").summary["saved_positions"]
    save(dataset, tmp_path / "a.graphml", measures=[])
    assert nx.read_graphml(tmp_path / "a.graphml").nodes["2"] == {"x": 10, "y": 5}


def test_every_account_gets_a_place_of_its_own(tmp_path):
    dataset = from_object(nx.barabasi_albert_graph(1600, 1, seed=1)).dataset
    save(dataset, tmp_path / "a.graphml", measures=[])
    nodes = nx.read_graphml(tmp_path / "a.graphml").nodes.values()
    assert len({(node["x"], node["y"]) for node in nodes}) == 1600


def test_convert_joins_a_table_and_lists_the_rows_that_did_not_match(tmp_path):
    ties, more = tmp_path / "ties.csv", tmp_path / "more.csv"
    ties.write_text("source,target\na,b\n")
    more.write_text("who,camp\na,east\nz,west\n")

    def convert(out):
        flags = ["--out", str(tmp_path / out), "--join", str(more), "--with", "none"]
        CliRunner().invoke(command, ["convert", str(ties), *flags], catch_exceptions=False)

    convert("a.graphml")
    assert nx.read_graphml(tmp_path / "a.graphml").nodes["a"].keys() == {"camp", "x", "y"}
    assert "z, west" in (tmp_path / "a.unmatched.csv").read_text()
    with pytest.raises(InputError, match=r"use \.gexf"):
        convert("a.pdf")


def test_gexf_keeps_the_time_of_every_tie(tmp_path):
    times = [
        "2024-03-04 10:00:05",
        "2024-01-02 09:30:00",
        "2024-03-04 10:00:05",
        None,
        "2024-02-01 00:00:00",
    ]
    ties = pd.DataFrame(
        {"source": [*"aaabc"], "target": [*"bbbca"], "time": pd.to_datetime(times, utc=True)}
    )
    dataset, path = Dataset.build(ties=ties), tmp_path / "dated.gexf"
    save(dataset, path, measures=[])
    columns = ["source", "target", "weight", "time"]
    assert read([path]).dataset.ties[columns].equals(dataset.ties[columns])
    graph = nx.read_gexf(path)
    assert graph.graph["mode"] == "dynamic"
    assert graph["a"]["b"]["spells"][0] == ("2024-01-02T09:30:00Z",) * 2
    assert "spells" not in graph["b"]["c"]
