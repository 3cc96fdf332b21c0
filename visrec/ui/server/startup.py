"""What the server does when it starts, and while it runs."""

import asyncio
import contextlib
import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator

import streamlit as st
from threadpoolctl import threadpool_limits

from visrec.ui.server import hosting, internals, lending, memory, warm_up, workspace

SWEEP_SECONDS = 5


@contextlib.asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    memory.use_one_heap()
    _compute_on_one_thread()
    sys.setswitchinterval(0.0005)  # or NumPy idles for 5 ms after each step while a page is drawn
    internals.send_at_once()
    internals.ignore_late_fragments()
    _announce()
    warm_up.start()
    sweeper = asyncio.create_task(_sweep_forever())
    yield
    sweeper.cancel()


def _compute_on_one_thread() -> None:
    """Visitors already run in parallel. Thread pools on top of that only wait for each other."""
    threadpool_limits(1)
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # for later imports


def _announce() -> None:
    address, base = st.get_option("server.address"), st.get_option("server.baseUrlPath").strip("/")
    host = "localhost" if address in (None, "0.0.0.0", "::", *hosting.LOOPBACK) else address
    is_listening = bool(internals.listeners())
    site = f"http://{host}:{st.get_option('server.port')}" if is_listening else "<its address>"
    url = f"{site}/{base}".rstrip("/")
    private = f"{url}/visrec/owner/{hosting.OWNER_KEY}"
    print(f"visrec is running at {url} (Ctrl+C stops it)")
    if classroom := hosting.classroom_url():
        print(f"Students on this network open {classroom}")
    rights = "makes you the teacher" if classroom else "may download datasets and read folders"
    print(f"Your private link, which {rights}: {private}", flush=True)
    if is_listening and not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[private], daemon=True).start()


async def _sweep_forever() -> None:
    """Free what belonged to visitors who have left."""
    someone_left = False
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        lending.empty_recalled()
        workspace.trim_caches()
        await asyncio.to_thread(memory.release, thorough=someone_left)
        someone_left = internals.close_absent_sessions() | workspace.forget_absent()
