"""The way out for results. A file is made on a click, and a zip a file at a time as it is sent.

The tab asks for an offer with its secret and gets a ticket, which the browser then downloads as it
would any link. Work stops when the browser hangs up or the workspace ends.
"""

import asyncio
import hashlib
import mimetypes
import secrets
import weakref
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from dataclasses import dataclass, field
from urllib.parse import quote

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse

from visrec.data import exports
from visrec.errors import InputError
from visrec.ui.server import cache, workspace
from visrec.ui.server.store import Job

Maker = Callable[[], bytes | Iterable[tuple[str, bytes]]]
"""Gives a file's content, or the (name, content) of each file of a zip."""

MAX_TICKETS = 6  # a visitor
_turns = asyncio.Semaphore(2)  # full-size work takes hundreds of megabytes


@dataclass(eq=False)
class Download:
    name: str
    visitor: workspace.Workspace
    ticket: str = field(default_factory=secrets.token_urlsafe)
    job: Job = field(default_factory=Job)
    first: bytes | None = None
    rest: Iterator[bytes] | None = None  # of a zip

    async def work(self, step: Callable[[], bytes]) -> bytes:
        return await asyncio.to_thread(cache.context_for(self.visitor, self.job).run, step)

    def start(self, make: Maker) -> bytes:
        if isinstance(made := make(), bytes):
            return made
        self.rest = exports.zip_pieces(made)
        return next(self.rest)

    async def pieces(self, piece: bytes, rest: Iterator[bytes]) -> AsyncIterator[bytes]:
        """Each file of a zip waits its turn, so a long zip holds nobody up."""
        try:
            while piece:
                yield piece
                if self.visitor.is_over:
                    raise ConnectionAbortedError("The visitor has left.")
                async with _turns:
                    piece = await self.work(lambda: next(rest, b""))
        finally:
            del _by_ticket[self.ticket]


@dataclass
class Offers(workspace.Part):
    makers: dict[str, tuple[str, Maker]] = field(default_factory=dict)
    on_page: set[str] = field(default_factory=set)
    unfetched: list[Download] = field(default_factory=list)

    def withdraw_all(self) -> None:
        self.makers, self.unfetched = {}, []


_by_ticket: weakref.WeakValueDictionary[str, Download] = weakref.WeakValueDictionary()


def offer(name: str, make: Maker) -> str:
    """Offer a file for as long as the page shows it. Gives what its button must send, or ""."""
    if is_locked():
        return ""
    offers, token = workspace.current().part(Offers), hashlib.sha256(name.encode()).hexdigest()[:16]
    offers.makers[token] = name, make
    offers.on_page.add(token)
    return token


def lock() -> None:
    """Offer nothing on this page, and take back what it has offered so far."""
    st.session_state["downloads are locked"] = True
    workspace.current().part(Offers).makers = {}


def is_locked() -> bool:
    return bool(st.session_state.get("downloads are locked"))


def unlock() -> None:
    st.session_state["downloads are locked"] = False


def withdraw_the_rest() -> None:
    """Once a page is whole, drop the offers that it no longer makes, and what they hold."""
    offers = workspace.current().part(Offers)
    offers.makers = {
        token: each for token, each in [*offers.makers.items()] if token in offers.on_page
    }
    offers.on_page = set()


async def prepare(request: Request) -> Response:
    """Make an offered file, or the start of a zip. The answer is its ticket."""
    visitor = workspace.find(request.headers.get("Visrec-Secret"))
    if not visitor or not (found := visitor.part(Offers).makers.get(request.path_params["token"])):
        return PlainTextResponse("The page has changed. Try again.", 404)
    name, make = found
    download = Download(name, visitor)
    async with _turns:
        if await request.is_disconnected():
            return Response(status_code=204)
        try:
            download.first = await download.work(lambda: download.start(make))
        except InputError as error:
            return PlainTextResponse(str(error), 400)
    offers = visitor.part(Offers)
    offers.unfetched = [*offers.unfetched, download][-MAX_TICKETS:]
    _by_ticket[download.ticket] = download
    return JSONResponse({"ticket": download.ticket, "isLong": download.rest is not None})


async def send(request: Request) -> Response:
    """A ticket is good once."""
    download = _by_ticket.get(request.path_params["ticket"])
    if not download or download not in (unfetched := download.visitor.part(Offers).unfetched):
        return PlainTextResponse("This download is over. Press its button again.", 404)
    unfetched.remove(download)
    first, download.first = download.first or b"", None
    kind = mimetypes.guess_type(download.name)[0]
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(download.name, safe='')}",
        "Cache-Control": "private, no-store",
    }
    if download.rest is None:
        return Response(first, headers=headers, media_type=kind)
    return StreamingResponse(download.pieces(first, download.rest), 200, headers, kind)


async def progress(request: Request) -> Response:
    """The share of a zip that is made, if it tells; 404 once it is over."""
    download = _by_ticket.get(request.path_params["ticket"])
    return JSONResponse(download.job.progress) if download else Response(status_code=404)
