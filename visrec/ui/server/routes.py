"""What the browser asks of the server besides pages."""

import functools
import gzip
from importlib import resources

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from visrec.ui.server import uploads, workspace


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


_ANY_BASE = "/{base:path}visrec"  # routes of our own do not follow server.baseUrlPath
ROUTES = [
    Route(f"{_ANY_BASE}/plotly.min.js", _plotly_script),
    Route(f"{_ANY_BASE}/seen", _seen, methods=["POST"]),
    Route(f"{_ANY_BASE}/upload", uploads.receive_piece, methods=["POST"]),
]
