import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from hopskip import api, cli

TIES = "from,to,when\n007,NA,01/02/2024\nNA,007,03/02/2024\nNA,=cmd,04/03/2024\n,NA,04/03/2024\n"


@pytest.fixture
def hopskip(monkeypatch, capsys, tmp_path):
    """Runs the command in a folder that holds ties.csv; gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    Path("ties.csv").write_text(TIES)

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["hopskip", *arguments.split()])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_run_prints_one_json_object_and_writes_its_files(hopskip):
    status, output, errors = hopskip(
        "run network ties.csv --day-first --column time=when --out out"
    )
    assert status == 0
    summary = json.loads(output)
    assert (summary["accounts"], summary["ties"], summary["mutual_pairs"]) == (3, 3, 1)
    assert "4 rows of ties, read as CSV or TSV: 3 kept, 1 skipped" in errors
    assert json.loads(Path("out/summary.json").read_text()) == summary
    assert "Krackhardt" in Path("out/methods.md").read_text()
    accounts = pd.read_csv("out/accounts.csv", dtype=str, keep_default_na=False)
    assert accounts["id"].tolist() == ["007", "'=cmd", "NA"]
    assert len(pd.read_csv("out/skipped.csv")) == 1


def test_parquet_is_the_exact_copy(hopskip):
    hopskip("run overview ties.csv --day-first --out out --format parquet")
    assert pd.read_parquet("out/accounts.parquet")["id"].tolist() == ["007", "=cmd", "NA"]


@pytest.mark.parametrize(
    ("flags", "ties"),
    [
        ("--day-first --select until=2024-02-29", 2),
        ("--month-first --select until=2024-02-29", 1),
        ("--day-first --undirected", 2),
    ],
)
def test_flags_say_what_the_file_cannot(hopskip, flags, ties):
    _, output, _ = hopskip(f"run overview ties.csv --column time=when {flags}")
    assert json.loads(output)["ties"] == ties


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run overview ties.csv --column time=when", "--day-first"),
        ("run overview missing.csv", "missing.csv"),
        ("missing.csv --no-browser", "missing.csv"),
        ("demo:nope --no-browser", "karate"),
        ("run nope ties.csv", "there are: overview"),
        ("run network", "needs data"),
        ("network ties.csv", "hopskip run network ties.csv"),
        ("run network demo:karate ties.csv", "alone"),
        ("run network demo:karate --set top_percent=101", "less than or equal to 100"),
        ("run network demo:karate --set cache=1", "no setting 'cache'"),
        ("run network demo:karate --set seed", "NAME=VALUE"),
        ("run hashtags demo:karate", "needs posts with text"),
        ("run overview ties.csv --day-first --out .", "write over"),
        ("run overview demo:karate --out ties.csv", "cannot be written"),
    ],
)
def test_a_problem_exits_with_status_2_and_one_sentence(hopskip, arguments, cause):
    status, output, errors = hopskip(arguments)
    assert (status, output) == (2, "")
    assert cause in errors.splitlines()[-1]
    assert Path("ties.csv").read_text() == TIES


def test_no_cache_leaves_no_result_on_disk(hopskip, tmp_path):
    hopskip("run network ties.csv --day-first --no-cache")
    assert not (tmp_path / "home").exists()
    hopskip("run network ties.csv --day-first")
    assert list((tmp_path / "home").rglob("entries/*"))


def test_list_gives_each_analysis_its_parameters_and_the_selection(hopskip):
    _, output, _ = hopskip("list")
    for expected in ("network: ", "top_percent=2", "structure: ", "since=", "tie_types="):
        assert expected in output


def test_building_the_app_imports_no_heavy_library():
    script = (
        "import sys, hopskip.cli, app; from workspace.workspace import Workspace, Home;"
        "app.create_app(Workspace(Home.default())).server.test_client().get('/network?data=x');"
        "heavy = {'gensim', 'igraph', 'networkx', 'numba', 'scipy.stats', 'sklearn'};"
        "print(*heavy & {*sys.modules})"
    )
    checkout = Path(__file__).parents[2]
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=checkout, capture_output=True, check=True
    )
    assert loaded.stdout.split() == []


def test_a_question_names_its_flags_and_the_receipt_its_columns(hopskip):
    Path("talk.csv").write_text("user,sent,text\nada,24-03-14 09:00,hi\nben,24-04-01 09:00,so\n")
    status, _, errors = hopskip("run overview talk.csv")
    assert (status, "--year-first" in errors) == (2, True)
    assert hopskip("run overview talk.csv --year-first --zone Atlantis")[0] == 2
    status, _, errors = hopskip("convert talk.csv --year-first --zone Asia/Tokyo --out t.hopskip")
    assert "author = user, time = sent, text = text; no id column" in errors
    assert api.read("t.hopskip").posts["time"][0] == pd.Timestamp("2024-03-14 00:00Z")
