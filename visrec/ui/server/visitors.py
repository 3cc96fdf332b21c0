"""Free a visitor's uploads when they leave.

Streamlit keeps a disconnected session so that a phone can wake up and resume it, and clears it
only when some other visitor happens to disconnect. Here a closed tab says that it has left, and
a silent one is cleared once its time is up.
"""

import asyncio
import math
import time

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from visrec.ui.kit.components import mount
from visrec.ui.server import memory

SWEEP_SECONDS = 5
_last_connected: dict[str, float] = {}


def greet() -> None:
    """Note the running page's visitor, and ask their browser to say when it leaves."""
    if context := get_script_run_ctx(suppress_warning=True):
        _last_connected[context.session_id] = time.monotonic()
        mount("farewell", key="farewell", data=context.session_id)


async def leave(request: Request) -> Response:
    """The farewell of a closing tab. Its body is the session's secret id."""
    session = (await anext(request.stream())).decode(errors="replace")
    if session in _last_connected:
        _last_connected[session] = -math.inf
    return Response(status_code=204)


async def sweep_forever() -> None:
    someone_left = False
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if someone_left or _last_connected:
            await asyncio.to_thread(memory.release, thorough=someone_left)
        someone_left = _close_absent_sessions(Runtime.instance())


def _close_absent_sessions(runtime: Runtime) -> bool:
    # Act just before Streamlit's own deadline, after which the session can no longer be closed.
    patience = st.get_option("server.disconnectedSessionTTL") - 2 * SWEEP_SECONDS
    now, closed_any = time.monotonic(), False
    for session, last_connected in list(_last_connected.items()):
        if runtime.is_active_session(session):
            _last_connected[session] = now
        elif now - last_connected > patience:
            runtime.close_session(session)
            del _last_connected[session]
            closed_any = True
    return closed_any
