"""The way for a running camera's frames: in, through the open page's `look`, and forgotten.

The browser (kit/frontend/camera.js) posts one small JPEG, waits for what to draw on it, and only
then takes the next. All cameras share one core and take turns at it. So a class gets fewer results
a second, and its pages keep the other cores.
"""

import asyncio
import io
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import PIL.Image
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from visrec.data.arrays import Image
from visrec.errors import InputError
from visrec.ui.server import workspace

MAX_BYTES = 300_000
MAX_SIDE = 640
ARRIVAL_SECONDS = 10
UNREADABLE = f"A frame is a JPEG of up to {MAX_SIDE} pixels a side and {MAX_BYTES // 1000} kB."

_one_core = ThreadPoolExecutor(1)


class Sight(NamedTuple):
    """What one method makes of one frame."""

    rung: str
    algorithm: str
    verdict: str  # plain text
    drawing: str  # HTML, which the page lays over the frame or puts beside it


Look = Callable[[Image], Sequence[Sight]]
"""It calls neither Streamlit nor the cache, which would keep the frame."""


@dataclass
class Lens(workspace.Part):
    look: Look | None = None
    is_on_page: bool = False
    is_busy: bool = False


def offer(look: Look) -> None:
    """From now on, this visitor's frames go to `look`."""
    lens = workspace.current().part(Lens)
    lens.look, lens.is_on_page = look, True


def withdraw_if_unused() -> None:
    """Once a page is whole, drop a `look` that it no longer offers, and the models in it."""
    lens = workspace.current().part(Lens)
    lens.look, lens.is_on_page = lens.look if lens.is_on_page else None, False


async def answer(request: Request) -> Response:
    """The request's body is a frame. The answer lists a `Sight` for each method."""
    if not (visitor := workspace.find(request.headers.get("Visrec-Secret"))):
        return Response(status_code=410)
    lens = visitor.part(Lens)
    if not (look := lens.look):
        return PlainTextResponse("No page is looking through this camera.", 404)
    if lens.is_busy:
        return PlainTextResponse("The frame before this one is not done yet.", 429)
    lens.is_busy = True
    try:
        jpeg = await asyncio.wait_for(_body(request), ARRIVAL_SECONDS)
        sights = await asyncio.wrap_future(_one_core.submit(lambda: look(_decoded(jpeg))))
    except InputError as error:
        return PlainTextResponse(str(error), 400)
    except (TimeoutError, ClientDisconnect):
        return Response(status_code=408)
    finally:
        lens.is_busy = False
    return JSONResponse([each._asdict() for each in sights], headers={"Cache-Control": "no-store"})


async def _body(request: Request) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            raise InputError(UNREADABLE)
    return body


def _decoded(jpeg: bytearray) -> Image:
    """A frame is refused by its header, since a large one would hold up everyone's camera."""
    try:
        picture = PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        if max(picture.size) <= MAX_SIDE:
            return np.asarray(picture.convert("RGB"))
    except (OSError, PIL.Image.DecompressionBombError) as error:
        raise InputError(UNREADABLE) from error
    raise InputError(UNREADABLE)
