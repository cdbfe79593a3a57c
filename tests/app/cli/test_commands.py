import json
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from app.cli.main import cli
from tests.samples import FORMS, PARTIAL, TREES


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def check_matrices(explanation, names):
    assert [matrix["name"] for matrix in explanation["matrices"]] == names
    for matrix in explanation["matrices"]:
        assert [len(row) for row in matrix["values"]] == [len(matrix["columns"])] * len(matrix["rows"])
        assert list(map(sum, matrix["values"])) == pytest.approx([1] * len(matrix["rows"]), abs=1e-3)


def test_the_top_loop(parseloom, tiny_encoder, tmp_path):
    parseloom("import", "-", "--project", "p", "--split", "train", stdin=lines([*TREES, *PARTIAL, {"text": "hello"}]))
    status = json.loads(parseloom("status", "--project", "p", "--json").out)
    assert (status["items"], status["labels"]) == (13, {"full": 9, "terminal": 1, "nonterminal": 1, "partial": 1})
    assert "no trained parser" in parseloom("parse", "--project", "p", "-", stdin="call mom", fails=True).err

    trained = parseloom("train", "--project", "p", "--encoder", tiny_encoder)
    assert trained.out.startswith("Run 1: 12 labels")
    assert "Training" in trained.err
    score = json.loads(parseloom("evaluate", "--project", "p", "--split", "train", "--json").out)
    assert (score["exact_match"], score["items"], score["brackets"]["f1"]) == (1, 9, 1)
    assert "no fully labelled item" in parseloom("evaluate", "--project", "p", fails=True).err

    expected = "[IN:CALL call [SL:WHO mom ] ]\n\n[IN:ALARM wake me [SL:TIME at 7 ] ]\n"
    assert parseloom("parse", "--project", "p", "-", stdin="call mom\n\nwake me at 7\n").out == expected
    assert " 7am " in parseloom("parse", "--project", "p", "--tokenized", "-", stdin="wake me at 7am").out
    assert (
        "line 2: the utterance has 300 words"
        in parseloom("parse", "-p", "p", "-", stdin="a\n" + "b " * 300, fails=True).err
    )
    explanation = json.loads(parseloom("inspect", "--project", "p", "call mom!", "--json").out)
    assert explanation["tokens"] == ["call", "mom", "!"]
    check_matrices(explanation, ["edges"])

    parseloom("export-model", "model", "--project", "p")
    shutil.rmtree(tmp_path / "annotations.models")
    assert "no trained parser" in parseloom("parse", "--project", "p", "-", stdin="call mom", fails=True).err
    assert (
        parseloom("parse", "--model", "model", "--db", "none.db", "-", stdin="call mom\n\nwake me at 7").out == expected
    )
    assert "Labels: 12" in (tmp_path / "model/README.md").read_text()


def test_the_overnight_loop(parseloom, tiny_encoder):
    parseloom("import", "-", "--project", "p", "--split", "train", stdin=lines(FORMS))
    assert "the domains are film, plant, song" in parseloom("train", "-p", "p", "--target", "plnt", fails=True).err
    parseloom("train", "--project", "p", "--target", "plant", "--encoder", tiny_encoder)
    parsed = parseloom("parse", "--project", "p", "--domain", "plant", "-", stdin=FORMS[-1]["text"]).out
    assert parsed == FORMS[-1]["form"] + "\n"
    score = json.loads(parseloom("evaluate", "-p", "p", "--split", "train", "--domain", "plant", "--json").out)
    assert score["items"] == 4
    assert "as its target" in parseloom("export-model", "m", "-p", "p", "--domain", "film", fails=True).err
    assert "garden" in parseloom("parse", "-p", "p", "--domain", "garden", "-", stdin="hello", fails=True).err
    explanation = json.loads(parseloom("inspect", "--project", "p", "the price of ivy", "--json").out)
    check_matrices(explanation, ["coarse plain", "coarse relevance", "fine plain", "fine relevance"])
    assert len(explanation["prior"]) == 4


def test_an_export_says_what_its_format_left_out(parseloom, tmp_path):
    parseloom("import", "-", "--project", "p", "--split", "train", stdin=lines(TREES + PARTIAL))
    exported = parseloom("export", "--project", "p", "--format", "top")
    assert exported.out.splitlines() == [row["tree"] for row in TREES]
    assert "partial labels: 3" in exported.err
    assert "database itself" in parseloom("export", "--project", "p", "-o", "annotations.db", fails=True).err
    parseloom("export", "--project", "p", "-o", "all.jsonl")
    assert "0 new items, 0 new labels" in parseloom("import", "all.jsonl", "--project", "p").out


def test_a_failure_is_one_line_and_leaves_nothing_behind(parseloom, tmp_path):
    (tmp_path / "good.txt").write_text("[IN:A x ]\n")
    (tmp_path / "bad.txt").write_text("[IN:A x ]\n[IN:A y\n")
    failed = parseloom("import", "good.txt", "bad.txt", "--project", "p", fails=True)
    assert (failed.out, failed.err) == ("", "Error: bad.txt, line 2: the tree lacks 1 closing bracket\n")
    assert "no database" in parseloom("status", "--project", "p", fails=True).err
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bad.txt", "good.txt"]


def test_the_database_is_named_by_option_or_variable(parseloom, monkeypatch):
    parseloom("--db", "other.db", "import", "-", "--project", "p", stdin="hello")
    monkeypatch.setenv("PARSELOOM_DB", "sqlite:///other.db")
    parseloom("backup", "copy.db")
    assert "1 items" in parseloom("status", "--project", "p", "--db", "copy.db").out


def test_serves_only_loopback_and_never_moves_its_port(parseloom):
    assert "not a loopback address" in parseloom("serve", "--host", "0.0.0.0", fails=True).err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot be used" in parseloom("--port", taken.getsockname()[1], fails=True).err


def test_neither_the_command_nor_the_server_imports_torch():
    check = "import sys, app.cli.main, app.server.serve; print('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "False\n"


def test_every_command_and_option_is_documented():
    manual = (Path(__file__).parents[3] / "docs/commands.md").read_text("utf-8")
    for name, command in typer.main.get_command(cli).commands.items():
        assert f"parseloom {name}" in manual
        for option in (parameter for parameter in command.params if parameter.param_type_name == "option"):
            assert any(re.search(rf"{spelling}\b", manual) for spelling in option.opts + option.secondary_opts), (
                option.opts
            )
