"""Take files from a visitor, by upload, into their workspace.

Only a file's own bytes are kept there. What is decoded from them goes in the cache.
"""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any, Literal

import streamlit as st

from visrec.data.files import MEGABYTE
from visrec.data.images import MAX_MEGABYTES
from visrec.ui.kit.messages import show_refusals
from visrec.ui.kit.text import plain
from visrec.ui.server import hosting, workspace
from visrec.ui.server.uploads import Destination, File, destination
from visrec.ui.server.workspace import Holding


@functools.cache
def shared_file(path: Path) -> File:
    """A bundled sample or a downloaded dataset."""
    return File(path.name, path.read_bytes(), shared=True)


def uploader(
    label: str,
    to: Destination,
    *,
    takes: Literal["one", "several", "folder"] = "several",
    max_megabytes: int = MAX_MEGABYTES,
    button: str = "",
    icon: str = "upload",
    hint: str = "",
    field: str = "",
) -> None:
    """A place to choose or drop files. With `button`, it is only a button with those words.

    `field` is the key of a text input. What it says when the files are chosen goes with them.
    """
    megabytes = min(max_megabytes, hosting.upload_megabytes())
    above = "" if button else f"<span>{escape(label)}</span>"
    multiple = "" if takes == "one" else "multiple"
    st.html(
        f'<label class="uploader" data-to="{to}" data-megabytes="{megabytes}" '
        f'data-field="{field}" title="{escape(hint or label)}">{above}<span class="button">'
        f'<input type="file" aria-label="{escape(label)}" data-takes="{takes}" {multiple}>'
        f'<i aria-hidden="true">{icon}</i>{escape(button or "Upload")}</span></label>'
    )
    if not button:
        show_refusals(to)


def remove_button(label: str, table: dict[Any, Any], entry: object, *, place: str = "") -> None:
    """A button that takes one entry out of a table. Each `place` on a page has its own."""

    def remove() -> None:
        table.pop(entry, None)

    key, icon = f"remove {entry} {place}", ":material/close:"
    st.button(plain(label), key, on_click=remove, icon=icon, type="tertiary")


def size_in_words(files: list[File]) -> str:
    megabytes = sum(len(file.data) for file in files) / MEGABYTE
    return f"{megabytes:,.1f} MB" if megabytes >= 0.1 else "under 0.1 MB"


@dataclass
class Drawer(workspace.Part):
    """Single files, such as a table or a model, by what they are for."""

    files: dict[str, File] = field(default_factory=dict)

    def holdings(self) -> Iterator[Holding]:
        for purpose, file in self.files.items():
            remove = functools.partial(self.files.pop, purpose, None)
            yield Holding(file.name, f"{purpose}, {size_in_words([file])}", remove)


def pick_file(label: str, purpose: str, *, max_megabytes: int = MAX_MEGABYTES) -> File | None:
    """An uploader whose one file stays until it is replaced or removed."""
    uploader(label, destination(keep_file, purpose), takes="one", max_megabytes=max_megabytes)
    if file := kept_file(purpose):
        remove_button(f"Remove {file.name}", workspace.current().part(Drawer).files, purpose)
    return file


def keep_file(purpose: str, files: list[File]) -> None:
    workspace.current().part(Drawer).files[purpose] = files[0]


def kept_file(purpose: str) -> File | None:
    """What `pick_file` holds, for the parts of a page that do not draw it."""
    return workspace.current().part(Drawer).files.get(purpose)
