"""What the server does besides running pages: start up, serve Plotly, and tidy up."""

import asyncio
import contextlib
import functools
import gzip
import logging
import os
import runpy
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from importlib import resources

import psutil
import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from threadpoolctl import threadpool_limits

from visrec.ui.server import hosting, memory, visitors
from visrec.ui.site import LABS, Lab

_log = logging.getLogger(__name__)


def _plotly_script(_: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=86400"}
    return Response(_compressed_plotly(), media_type="text/javascript", headers=headers)


@functools.cache
def _compressed_plotly() -> bytes:
    script = resources.files("plotly") / "package_data" / "plotly.min.js"
    return gzip.compress(script.read_bytes(), compresslevel=3)


ROUTES = [
    Route("/visrec/plotly.min.js", _plotly_script),
    Route("/visrec/leave", visitors.leave, methods=["POST"]),
]


@contextlib.asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    MultiPartParser.spool_max_size = sys.maxsize  # or uploads over 1 MB pass through the disk
    memory.use_one_heap()
    _compute_on_one_thread()
    _send_at_once()
    _announce()
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    sweeper = asyncio.create_task(visitors.sweep_forever())
    yield
    sweeper.cancel()


def _compute_on_one_thread() -> None:
    """Visitors already run in parallel. Thread pools on top of that only wait for each other."""
    threadpool_limits(1)
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # for later imports


def _send_at_once() -> None:
    """Streamlit leaves Nagle's algorithm on, which holds back the end of a page for 40 ms.

    Connections inherit the setting from the listening socket. Windows gives no descriptor for it.
    """
    with contextlib.suppress(psutil.Error, OSError):
        for each in psutil.Process().net_connections("tcp"):
            if each.status == psutil.CONN_LISTEN and each.fd >= 0:
                with socket.fromfd(each.fd, each.family, each.type) as listener:
                    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _announce() -> None:
    address = st.get_option("server.address")
    host = "localhost" if address in (None, "0.0.0.0", "::", *hosting.LOOPBACK) else address
    url = f"http://{host}:{st.get_option('server.port')}"
    print(f"visrec is running at {url} (Ctrl+C stops it)", flush=True)
    if classroom := hosting.classroom_url():
        print(f"Students on this network open {classroom}", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _warm_up() -> None:
    """Run each lab with no visitor, which fills the shared cache. For a class, run every tab."""
    no_visitor = logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context")
    no_visitor.addFilter(lambda record: record.threadName != "warm-up")
    logging.getLogger("streamlit.runtime.state.session_state_proxy").setLevel(logging.ERROR)
    tab_counts = {lab: _run_unseen(lab, tab=0) for lab in LABS}
    if hosting.classroom_url():
        for lab, count in tab_counts.items():
            for tab in range(1, count):
                _run_unseen(lab, tab)
    memory.release(thorough=True)
    print("Every lab is ready.", flush=True)


def _run_unseen(lab: Lab, tab: int) -> int:
    """Run a lab with this tab open, and return how many tabs it has."""
    st.session_state.update({"tab number": tab, "tab count": 0})
    try:
        runpy.run_path(str(lab.script))
    except Exception:
        _log.exception("Could not prepare the %s lab", lab.path)
    return st.session_state["tab count"]
