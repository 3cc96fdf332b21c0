"""The upload route and the workspace behind it, on the real server."""

import json
import subprocess
import sys
import time

import numpy as np
import pytest

from devkit.server import patched, serve
from devkit.visitor import Visitor
from visrec.data import exports

NOISE = exports.png(np.random.default_rng(0).integers(0, 256, (1200, 1200, 3), np.uint8))
LOG_WRITES = """sys.addaudithook(lambda event, arguments: print("WROTE", arguments[0], flush=True)
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) else None)"""


@pytest.fixture(scope="module")
def server():
    settings = ["import os, sys", "sys.dont_write_bytecode = True", LOG_WRITES]
    settings += ["workspace.PATIENCE_SECONDS = 4", "startup.SWEEP_SECONDS = 0.5"]
    with serve(command=patched(*settings)) as started:
        yield started


def parcel(data, name="a.png"):
    return json.dumps({"files": [[name, len(data)]], "typed": []}).encode() + b"\n" + data


def photos_of(visitor):
    visitor.rerun()
    return [title for title in visitor.find("selectbox")[0].options if title.startswith("Yours")]


@pytest.fixture
def visitor(server):
    return Visitor(server.url, "svd")


def test_an_upload_never_touches_the_disk(server, visitor):
    before = server.log.read_text()
    assert len(NOISE) > 4_000_000  # Starlette would spool a form of over 1 MB
    visitor.upload("noise.png", NOISE)
    assert photos_of(visitor) == ["Yours: noise.png"]
    assert "WROTE" not in server.log.read_text().removeprefix(before)


def test_the_watch_for_writes_sees_one():
    code = f"import os, sys, tempfile; {LOG_WRITES}; tempfile.TemporaryFile()"
    assert "WROTE" in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_pieces_may_repeat_but_not_skip(visitor):
    whole = parcel(NOISE)
    query = {"id": "1", "to": visitor.destinations()[0], "size": len(whole)}

    def send(start, end):
        return visitor.post("upload", whole[start:end], **query, start=start).status_code

    assert [send(0, 100), send(200, 300), send(50, 1000), send(1000, None)] == [200, 416, 200, 200]
    assert visitor.post("upload", whole[1000:], **query, start=1000).json() == 1
    assert photos_of(visitor) == ["Yours: a.png"]


@pytest.mark.parametrize(
    ("change", "status"),
    [({"size": 10**10}, 413), ({"to": "nowhere"}, 404), ({"size": 3}, 400), ({"start": "x"}, 400)],
)
def test_a_bad_parcel_is_refused_with_its_reason(visitor, change, status):
    whole = parcel(b"abc")
    query = {"id": "1", "to": visitor.destinations()[0], "size": len(whole), "start": 0}
    answer = visitor.post("upload", whole, **query | change)
    assert (answer.status_code, "Choose" in answer.text) == (status, True)
    assert photos_of(visitor) == []


@pytest.mark.slow
def test_a_workspace_stays_while_its_tab_is_seen_and_goes_after(visitor):
    visitor.disconnect()
    for _ in range(5):
        time.sleep(1)
        assert visitor.post("seen").status_code == 204
    time.sleep(6)
    assert visitor.post("seen").status_code == 410
