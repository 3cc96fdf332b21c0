"""Every use of what Streamlit does not promise to keep.

tests/ui/test_internals.py fails when one of them changes. The two on the browser's side, the class
names in app.css and the history in tab.js, are held by tests/browser.
"""

import contextlib
import logging
import socket
import time
from typing import Any

import psutil
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

RECONNECT_SECONDS = 100  # under the two minutes after which Streamlit loses track of a session
NO_VISITOR_LOGGERS = (
    "streamlit.runtime.scriptrunner_utils.script_run_context",
    "streamlit.runtime.state.session_state_proxy",
)

_last_connected: dict[str, float] = {}


def note_session() -> None:
    """Remember the running page's session, for `close_absent_sessions`."""
    if context := get_script_run_ctx(suppress_warning=True):
        _last_connected[context.session_id] = time.monotonic()


def close_absent_sessions() -> bool:
    """Free the pictures that a closed tab was shown, and say whether there were any.

    Streamlit would keep them until some other visitor happened to disconnect.
    """
    runtime, now, closed_any = Runtime.instance(), time.monotonic(), False
    for session, last_connected in list(_last_connected.items()):
        if runtime.is_active_session(session):
            _last_connected[session] = now
        elif now - last_connected > RECONNECT_SECONDS:
            runtime.close_session(session)
            del _last_connected[session]
            closed_any = True
    return closed_any


def allow_pages_without_a_visitor(thread: str) -> None:
    """Silence the warnings that Streamlit logs when this thread runs a page for nobody."""
    for name in NO_VISITOR_LOGGERS:
        logging.getLogger(name).addFilter(lambda record: record.threadName != thread)


def ignore_late_fragments() -> None:
    """A page that watches for news may ask just as it is redrawn. Streamlit logs each time."""
    logger = logging.getLogger("streamlit.runtime.app_session")
    logger.addFilter(lambda record: not str(record.msg).startswith("The fragment with id"))


def allows_host(host: str | None) -> bool:
    """Whether Streamlit would connect a page that was opened under this name."""
    return is_host_allowed(host)


def send_at_once() -> None:
    """Streamlit leaves Nagle's algorithm on, which holds back the end of a page for 40 ms.

    Connections inherit the setting from the listening socket. Windows gives no descriptor for it.
    """
    for each in listeners():
        with contextlib.suppress(OSError), socket.fromfd(each.fd, each.family, each.type) as line:
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def listeners() -> list[Any]:
    """Streamlit listens before the app starts. Another server, such as uvicorn, does so after."""
    with contextlib.suppress(psutil.Error):
        lines = psutil.Process().net_connections("tcp")
        return [each for each in lines if each.status == psutil.CONN_LISTEN]
    return []
