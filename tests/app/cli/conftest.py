import io
import sys
from types import SimpleNamespace

import pytest

from app.cli.main import main


@pytest.fixture
def parseloom(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PARSELOOM_DB", raising=False)

    def run(*arguments, stdin="", fails=False):
        monkeypatch.setattr(sys, "argv", ["parseloom", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ending:
            main()
        out, err = capsys.readouterr()
        assert bool(ending.value.code) == fails, err
        return SimpleNamespace(out=out, err=err)

    return run
