"""Whom this server serves, and who among them started it."""

import os
import secrets
from collections.abc import Mapping

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from visrec.data.collection.files import MAX_BYTES
from visrec.data.files import MEGABYTE
from visrec.ui.server import workspace

CLASSROOM_MEGABYTES = 300
CLASSROOM_SETTING = "VISREC_CLASSROOM"  # the address for students; `{port}` is filled in
LOOPBACK = ("localhost", "127.0.0.1", "::1")
HOW_TO_BE_OWNER = "If you started this server, open the private link that it printed."

# Where a request comes from proves nothing behind a proxy. Only the terminal shows this key.
OWNER_KEY = secrets.token_urlsafe(16)


def classroom_url() -> str | None:
    """The address that students open, in classroom mode."""
    url = os.environ.get(CLASSROOM_SETTING)
    return url.replace("{port}", str(st.get_option("server.port"))) if url else None


def is_shared() -> bool:
    """Whether many may come, so that each gets less memory."""
    return classroom_url() is not None or st.get_option("server.address") not in (*LOOPBACK, None)


def upload_megabytes() -> int:
    """The most that a visitor can send at once, and keep in one picker of collections."""
    return CLASSROOM_MEGABYTES if is_shared() else MAX_BYTES // MEGABYTE


def is_owner() -> bool:
    """Whether the visitor started this server, and so may start downloads and name its folders."""
    return workspace.current().is_owner


def proves_ownership(cookies: Mapping[str, str]) -> bool:
    return _is_key(cookies.get(_cookie()))


async def admit_owner(request: Request) -> Response:
    """The private link: it leaves the key in a cookie, so that no address on screen shows it."""
    if not _is_key(request.path_params["key"]):
        return PlainTextResponse("This link is from an earlier start. Use the newest one.", 403)
    response = RedirectResponse("../../")
    is_secure = request.url.scheme == "https"
    response.set_cookie(_cookie(), OWNER_KEY, httponly=True, secure=is_secure)
    return response


def _is_key(text: object) -> bool:
    return secrets.compare_digest(str(text).encode(errors="replace"), OWNER_KEY.encode())


def _cookie() -> str:
    return f"visrec-owner-{st.get_option('server.port')}"  # cookies do not tell ports apart
