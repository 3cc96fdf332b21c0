"""This server's class: who is asking, and lending its pictures so that they can be recalled.

Nobody tracks which result holds which picture. Once a visitor has borrowed any, all that would go
to the cache for everyone goes to the class's store instead, where it is still computed only once.
When a picture is removed, that store is emptied, and so is the own cache of every borrower.
"""

import re
import secrets

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from visrec.classroom.posts import Participant, SharedPicture
from visrec.classroom.room import Room
from visrec.data import exports
from visrec.errors import InputError
from visrec.ui.server import downloads, frames, hosting, workspace
from visrec.ui.server.store import Store

STORE_MEGABYTES = 300


def _recall() -> None:
    global _store
    retired, _store = _store, Store(STORE_MEGABYTES)
    retired.clear()
    empty_recalled()


_store = Store(STORE_MEGABYTES)
room = Room(on_removal=_recall)


def me() -> Participant:
    """A student is their browser, so that they can withdraw a picture after their tab has gone."""
    visitor = workspace.current()
    return Participant(visitor.browser or visitor.secret, hosting.is_owner())


def borrow() -> None:
    """Call this before reading pictures from the room. A student's page then has no downloads."""
    visitor = workspace.current()
    visitor.class_cache = visitor.class_cache or _store
    if not hosting.is_owner():
        downloads.lock()


def is_recalled(visitor: workspace.Workspace) -> bool:
    """Whether a picture was removed since this visitor's page was drawn with the class's."""
    return visitor.class_cache not in (None, _store)


def empty_recalled() -> None:
    """The server repeats this, for what work that was under way has added since."""
    for visitor in filter(is_recalled, workspace.everyone()):
        visitor.cache.clear()
        visitor.part(downloads.Offers).withdraw_all()
        visitor.part(frames.Lens).look = None
        if visitor.class_cache:
            visitor.class_cache.clear()


def renew() -> None:
    """Start a page. Work that is still under way keeps the old stores, which end with it."""
    visitor = workspace.current()
    visitor.browser = _token(st.context.cookies.get(_cookie()))
    if is_recalled(visitor):
        visitor.cache, visitor.class_cache = Store(workspace.CACHE_MEGABYTES), _store
        visitor.keep_marks_on({post.file_name for post in room.accepted(SharedPicture)})


async def send_tile(request: Request) -> Response:
    """A picture of the wall. Those that wait or are held back have no address."""
    for post in room.accepted(SharedPicture):
        if post.number == request.path_params["number"]:
            kind = "image/png" if exports.is_png(post.picture.tile) else "image/jpeg"
            return Response(post.picture.tile, 200, {"Cache-Control": "private, no-store"}, kind)
    return Response(status_code=404)


async def note_step(request: Request) -> Response:
    """Presenter mode moves on without a rerun, so the teacher's tab says where it is."""
    sender = Participant("", hosting.proves_ownership(request.cookies))
    try:
        room.lead_to_step(sender, request.path_params["step"])
    except InputError:
        return Response(status_code=403)
    return Response(status_code=204)


def tell_browsers_apart(app: ASGIApp) -> ASGIApp:
    """In classroom mode, give a browser a random cookie that lasts until it is closed."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{_cookie()}={secrets.token_hex(16)}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        is_new = False
        if scope["type"] == "http" and hosting.classroom_url():
            request = Request(scope)
            is_page = "text/html" in request.headers.get("accept", "")
            is_new = is_page and not _token(request.cookies.get(_cookie()))
        await app(scope, receive, send_with_cookie if is_new else send)

    return serve


def _token(cookie: object) -> str:
    return str(cookie) if re.fullmatch("[0-9a-f]{32}", str(cookie)) else ""


def _cookie() -> str:
    return f"visrec-student-{st.get_option('server.port')}"
