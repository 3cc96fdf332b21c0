"""The way in for a visitor's files and drawings: in pieces, into memory, to a fixed destination.

The browser (kit/frontend/workspace/uploads.js) sends a parcel: one line of JSON that lists the
files, and then their bytes. A piece that is cut off is sent again. The parcel names its
destination, so it arrives there whatever the page shows by then.
"""

import contextlib
import functools
import hashlib
import io
import json
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import ClassVar, NamedTuple, NewType

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from visrec.data.files import MEGABYTE
from visrec.errors import InputError
from visrec.ui.server import cache, hosting, workspace

Destination = NewType("Destination", str)
NOT_TO_KEEP = "A picture of the class cannot be added to your own work. Choose the set “Our class”."


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    shared: bool = False  # a bundled sample or public download, and so nobody's own

    is_lent: ClassVar[bool] = False  # the class's: no workspace may keep it

    @functools.cached_property
    def digest(self) -> tuple[str, str]:
        return self.name, hashlib.sha256(self.data).hexdigest()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem


class Parcel(NamedTuple):
    to: Destination
    files: list[File]
    details: tuple[object, ...]  # such as what stood in the uploader's text field


@dataclass
class Mailbox(workspace.Part):
    receivers: dict[str, Callable[..., object]] = field(default_factory=dict)
    arriving: dict[bool, tuple[str, io.BytesIO]] = field(default_factory=dict)  # files; a drawing
    waiting: deque[Parcel] = field(default_factory=deque)
    received: list[str] = field(default_factory=list)  # each whole parcel's id
    refusals: dict[Destination, list[str]] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


def mailbox() -> Mailbox:
    return workspace.current().part(Mailbox)


def destination(receive: Callable[..., object], *arguments: object) -> Destination:
    """Name a place for files: they will be passed to `receive(*arguments, files)`.

    `receive` is a module's function that changes the workspace and does not call Streamlit.
    The arguments are names and numbers, so that they keep no removed file alive.
    """
    description = repr((receive.__module__, receive.__qualname__, arguments))
    name = hashlib.sha256(description.encode()).hexdigest()[:16]
    mailbox().receivers[name] = functools.partial(receive, *arguments)
    return Destination(name)


def post(to: Destination, files: list[File], *details: object) -> None:
    """Send files that the server already has. They are delivered as if they were uploaded."""
    mailbox().waiting.append(Parcel(to, files, details))


def deliver() -> None:
    """Pass each parcel that has arrived to its receiver. Every run of a page starts with this."""
    box = mailbox()

    def deliver_all() -> None:
        with box.lock:
            while box.waiting:
                to, files, details = box.waiting[0]
                box.refusals[to] = []
                try:
                    with refusing():
                        if any(file.is_lent for file in files):
                            raise InputError(NOT_TO_KEEP)
                        box.receivers[to](files, *details)
                finally:
                    box.waiting.popleft()

    if box.waiting:
        cache.uninterrupted("Reading your files", deliver_all)


@contextlib.contextmanager
def refusing() -> Iterator[None]:
    """In a receiver: keep bad input's message for the uploader, and go on to the next file."""
    try:
        yield
    except InputError as error:
        box = mailbox()
        box.refusals.setdefault(box.waiting[0].to, []).append(str(error))


async def receive_piece(request: Request) -> Response:
    """Add the request's body to its parcel. The answer counts the parcels received so far."""
    if not (visitor := workspace.find(request.headers.get("Visrec-Secret"))):
        return Response(status_code=410)
    box, query = visitor.part(Mailbox), request.query_params
    try:
        if query["id"] not in box.received:
            if refusal := _why_not(box, query["to"], int(query["size"])):
                return refusal
            if not await _add_piece(box, request):
                return Response(status_code=416)
    except (KeyError, TypeError, ValueError, ClientDisconnect):
        return PlainTextResponse("It did not arrive whole. Choose it again.", 400)
    return JSONResponse(len(box.received))


def _why_not(box: Mailbox, to: str, size: int) -> Response | None:
    limit = hosting.upload_megabytes()
    if to not in box.receivers:
        return PlainTextResponse("The page that asked for it is gone. Choose it again.", 404)
    if size > limit * MEGABYTE:
        return PlainTextResponse(f"Up to {limit:,} MB can be sent at once. Choose less.", 413)
    unopened = sum(len(file.data) for parcel in list(box.waiting) for file in parcel.files)
    return Response(status_code=503) if unopened + size > limit * MEGABYTE else None


async def _add_piece(box: Mailbox, request: Request) -> bool:
    """False if what comes before this piece is missing. A drawing need not wait behind files."""
    query = request.query_params
    parcel, start, size = query["id"], int(query["start"]), int(query["size"])
    lane, chunks, end = "drawing" in query, [], start
    async for chunk in request.stream():
        chunks.append(chunk)
        if not 0 <= start <= (end := end + len(chunk)) <= size:
            raise ValueError("more than was announced")
    if start == 0:
        box.arriving[lane] = parcel, io.BytesIO()
    arriving, content = box.arriving.get(lane, ("", io.BytesIO()))
    if arriving != parcel or start > content.seek(0, io.SEEK_END):
        return False
    content.seek(start)
    content.writelines(chunks)
    if end == size:
        del box.arriving[lane]
        box.waiting.append(_unpack(Destination(query["to"]), content))
        box.received.append(parcel)
    return True


def _unpack(to: Destination, content: io.BytesIO) -> Parcel:
    content.seek(0)
    listing = json.loads(content.readline())
    sizes = [size for _, size in listing["files"]]
    if not sizes or min(sizes) < 0 or content.tell() + sum(sizes) != len(content.getbuffer()):
        raise ValueError("the sizes do not add up")
    files = [File(str(name), content.read(size)) for name, size in listing["files"]]
    return Parcel(to, files, tuple(map(str, listing["typed"])))
