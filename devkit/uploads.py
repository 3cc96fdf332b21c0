"""Uploads for pages that run under AppTest, which has no browser to send them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from streamlit.testing.v1 import AppTest

from visrec.ui.pickers.collections import add_set
from visrec.ui.pickers.files import keep_file
from visrec.ui.pickers.photos import add_photos
from visrec.ui.server import workspace


class Upload(NamedTuple):
    """Files by name, for `receive(*arguments, files, *typed)`."""

    receive: Callable[..., object]
    arguments: tuple[object, ...]
    files: Mapping[str, bytes]
    typed: tuple[str, ...] = ()


def own_photo(name: str, data: bytes) -> list[Upload]:
    return [Upload(add_photos, (), {name: data})]


def own_set(key: str, files: Mapping[str, bytes]) -> list[Upload]:
    return [Upload(add_set, (key,), files)]


def own_file(purpose: str, name: str, data: bytes) -> list[Upload]:
    return [Upload(keep_file, (purpose,), {name: data})]


def send(app: AppTest, uploads: list[Upload]) -> AppTest:
    """Upload to a page that is already open."""
    app.session_state["to send"] = uploads
    return app.run()


def part_of(app: AppTest, kind: type[workspace.Part]) -> Any:
    visitor = workspace.find(app.session_state["secret"])
    return visitor and visitor.part(kind)
