"""The route for a running camera's frames."""

import asyncio
import gc
import json
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from starlette.requests import Request

from devkit.server import patched, serve
from devkit.visitor import Visitor
from visrec import read_image
from visrec.data import exports
from visrec.data.arrays import shrink
from visrec.data.bundled import SAMPLES
from visrec.ui.pickers.camera import RUNS_IN
from visrec.ui.server import frames, workspace

FRAME = exports.jpeg(shrink(read_image(SAMPLES / "people/astronaut.jpg"), 320))
BLACK = np.zeros((180, 320, 3), np.uint8)
LOG_KEEPING = """import os, sys
from visrec.ui.server.store import Store
sys.dont_write_bytecode = True
sys.addaudithook(lambda event, arguments: print("KEPT on disk", arguments[0], flush=True)
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) else None)
waiting.MOMENT_SECONDS = 180  # so that no work of the page itself is still going on
claim = Store.claim
Store.claim = lambda *arguments: print("KEPT in the cache", flush=True) or claim(*arguments)
from visrec.data import weights
weights.is_available = lambda: False"""


@pytest.fixture(scope="module")
def server():
    with serve(command=patched(LOG_KEEPING)) as started:
        yield started


@pytest.mark.parametrize("lab", RUNS_IN)
def test_a_lab_answers_while_its_camera_runs_and_keeps_nothing(server, lab):
    visitor = Visitor(server.url, lab, "tab=Download")
    assert visitor.post("frame", FRAME).status_code == 404
    visitor.press("Camera")
    before = server.log.read_text()
    assert "KEPT in the cache" in before
    for frame in FRAME, exports.jpeg(BLACK), exports.jpeg(BLACK[:1, :1]):
        sights = visitor.post("frame", frame).json()
        assert [sight["rung"] for sight in sights] == ["Classic", "Refined"]
    assert "KEPT" not in server.log.read_text().removeprefix(before)
    visitor.press("Camera")
    assert visitor.post("frame", FRAME).status_code == 404
    assert not json.loads(visitor.find("bidi_component")[0].json)["hasWork"]


@pytest.fixture
def camera(monkeypatch):
    """Make a visitor whose page offers this look, and give their secret."""

    def make(look):
        visitor = workspace.Workspace()
        monkeypatch.setitem(workspace._by_secret, visitor.secret, visitor)
        visitor.part(frames.Lens).look = look
        return visitor.secret

    return make


def run(coroutine):
    """On a thread, since the browser tests leave a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def post(secret, body=FRAME):
    async def receive():
        return {"type": "http.request", "body": body}

    scope = {"type": "http", "headers": [(b"visrec-secret", secret.encode())]}
    return (await frames.answer(Request(scope, receive))).status_code


def test_a_frame_is_freed_once_it_is_answered(camera):
    seen = []
    secret = camera(lambda frame: seen.append(weakref.ref(frame)) or [])
    assert run(post(secret)) == 200
    gc.collect()
    assert [frame() for frame in seen] == [None]


def test_only_a_small_jpeg_from_a_known_tab_is_looked_at(camera):
    secret = camera(lambda frame: [])
    wide = exports.jpeg(np.zeros((8, frames.MAX_SIDE + 1), np.uint8))
    for body in b"", FRAME[:900], exports.png(BLACK), wide, FRAME + bytes(frames.MAX_BYTES):
        assert run(post(secret, body)) == 400
    assert run(post("a guess")) == 410
    assert run(post(secret)) == 200


def test_a_class_takes_turns_on_one_thread_with_one_frame_each(camera):
    go, threads = threading.Event(), []

    def look(frame):
        go.wait(30)
        threads.append(threading.get_ident())
        return []

    async def lesson():
        secrets = [camera(look) for _ in range(30)]
        first_frames = asyncio.gather(*map(post, secrets))
        await asyncio.sleep(0)
        hasty = await post(secrets[0])
        go.set()
        return hasty, await first_frames

    assert run(lesson()) == (429, [200] * 30)
    assert len(set(threads)) == 1
