"""What the browser asks of the server besides pages."""

import functools
import gzip
import re
from importlib import resources

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from visrec.ui.server import downloads, frames, hosting, internals, lending, uploads, workspace

UNKNOWN_HOST = """visrec is running, but was not told that it may be opened as {url.hostname}.

If you started it, start it again in one of these ways:

    visrec --classroom --url {url.scheme}://{url.netloc}
    streamlit run app.py --server.address=0.0.0.0 --server.allowedHosts={url.hostname}
"""


async def _seen(request: Request) -> Response:
    """An open tab says so now and then, and learns whether its workspace is still there."""
    is_kept = workspace.find(request.headers.get("Visrec-Secret"))
    return Response(status_code=204 if is_kept else 410)


def _plotly_script(_: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=86400"}
    return Response(_compressed_plotly(), media_type="text/javascript", headers=headers)


@functools.cache
def _compressed_plotly() -> bytes:
    script = resources.files("plotly") / "package_data" / "plotly.min.js"
    return gzip.compress(script.read_bytes(), compresslevel=3)


def _explain_unknown_hosts(app: ASGIApp) -> ASGIApp:
    """Under a name that it was not told of, Streamlit would show a blank page."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        respond = app
        if scope["type"] == "http" and "text/html" in Request(scope).headers.get("accept", ""):
            url = Request(scope).url
            if not internals.allows_host(url.netloc):
                respond = PlainTextResponse(UNKNOWN_HOST.format(url=url), 403)
        await respond(scope, receive, send)

    return serve


def _keep_pictures_private(app: ASGIApp) -> ASGIApp:
    """Neither a proxy nor a shared computer's browser may keep a visitor's photo."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Cache-Control"] = "private, no-store"
            await send(message)

        is_picture = re.search(r"(?<!/static)/media/[^/]+$", scope.get("path", ""))
        await app(scope, receive, send_marked if is_picture else send)

    return serve


_ANY_BASE = "/{base:path}visrec"  # routes of our own do not follow server.baseUrlPath
ROUTES = [
    Route(f"{_ANY_BASE}/plotly.min.js", _plotly_script),
    Route(f"{_ANY_BASE}/seen", _seen, methods=["POST"]),
    Route(f"{_ANY_BASE}/upload", uploads.receive_piece, methods=["POST"]),
    Route(f"{_ANY_BASE}/frame", frames.answer, methods=["POST"]),
    Route(f"{_ANY_BASE}/offer/{{token}}", downloads.prepare, methods=["POST"]),
    Route(f"{_ANY_BASE}/download/{{ticket}}", downloads.send),
    Route(f"{_ANY_BASE}/progress/{{ticket}}", downloads.progress),
    Route(f"{_ANY_BASE}/owner/{{key}}", hosting.admit_owner),
    Route(f"{_ANY_BASE}/wall/{{number:int}}", lending.send_tile),
    Route(f"{_ANY_BASE}/step/{{step:int}}", lending.note_step, methods=["POST"]),
]
MIDDLEWARE = [
    Middleware(_explain_unknown_hosts),
    Middleware(_keep_pictures_private),
    Middleware(lending.tell_browsers_apart),
]
