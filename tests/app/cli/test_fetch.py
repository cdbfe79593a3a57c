import dataclasses
import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from corpus import public

FILES = {"train.clean.seq": b"[IN:A x ]\n[IN:A y ]\n", "eval.clean.seq": b"[IN:A z ]\n"}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path_factory, monkeypatch):
    """Puts files where a data set's are expected, on a loopback server."""
    root = tmp_path_factory.mktemp("mirror")

    def put(kind, files):
        folder = root / public.DATA_SETS[kind].folder
        folder.mkdir(parents=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("PARSELOOM_MIRROR", f"http://127.0.0.1:{server.server_port}")
        yield put
        server.shutdown()


@pytest.fixture
def _small_top(monkeypatch):
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
    monkeypatch.setitem(public.DATA_SETS, "top", dataclasses.replace(public.DATA_SETS["top"], files=checksums))


def splits(parseloom, project):
    return json.loads(parseloom("status", "--project", project, "--json").out)["splits"]


@pytest.mark.usefixtures("_small_top")
def test_fetches_into_the_published_splits_and_gives_credit(parseloom, mirror):
    mirror("top", FILES)
    assert "Gupta" in parseloom("fetch", "top", "--project", "mine").out
    assert splits(parseloom, "mine") == {"train": 2, "dev": 1, "test": 0}


@pytest.mark.usefixtures("_small_top")
@pytest.mark.parametrize(("second", "cause"), [({"eval.clean.seq": b"[IN:B z ]\n"}, "checksum"), ({}, "could not be")])
def test_a_changed_or_missing_file_imports_nothing(parseloom, mirror, tmp_path, second, cause):
    mirror("top", {"train.clean.seq": FILES["train.clean.seq"], **second})
    assert cause in parseloom("fetch", "top", fails=True).err
    assert not list(tmp_path.iterdir())


def test_the_pinned_checksums_are_those_of_the_public_files(parseloom, mirror, public_data):
    top = {"train.clean.seq": "train.txt", "eval.clean.seq": "dev.txt", "test.clean.seq": "test.txt"}
    mirror("top", {name: (public_data / "top" / local).read_bytes() for name, local in top.items()})
    mirror("overnight", {file.name: file.read_bytes() for file in (public_data / "overnight").glob("*.tsv")})
    parseloom("fetch", "top")
    assert "basketball, blocks, calendar" in parseloom("fetch", "overnight").out
    for project, names in [("top", ["test.txt"]), ("overnight", (public_data / "overnight").glob("*_test.tsv"))]:
        rows = sum(len((public_data / project / name).read_bytes().splitlines()) for name in names)
        assert splits(parseloom, project)["test"] == pytest.approx(rows, rel=0.01)
