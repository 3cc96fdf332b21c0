"""Take files from a visitor, by upload or camera, and keep them across pages.

Only a file's own bytes go in the session. What is decoded from them goes in the cache.
"""

import functools
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, Literal
from urllib.parse import urlsplit

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from visrec.data.images import MAX_MEGABYTES
from visrec.ui.kit.text import plain
from visrec.ui.server.hosting import LOOPBACK


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    shared: bool = False  # a bundled sample or public download, and so nobody's own

    @functools.cached_property
    def digest(self) -> tuple[str, str]:
        return self.name, hashlib.sha256(self.data).hexdigest()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem


@functools.cache
def shared_file(path: Path) -> File:
    """A bundled sample or a downloaded dataset."""
    return File(path.name, path.read_bytes(), shared=True)


def uploader(
    label: str,
    key: str,
    on_files: Callable[[list[File]], object],
    *,
    multiple: bool | Literal["directory"] = True,
    max_megabytes: int = MAX_MEGABYTES,
    **options: Any,
) -> None:
    """An upload button that hands its files to `on_files`, and is then empty for the next."""
    st.file_uploader(
        label,
        accept_multiple_files=multiple,
        max_upload_size=min(max_megabytes, st.get_option("server.maxUploadSize")),
        **_hand_over(key, on_files),
        **options,
    )


def camera(key: str, on_files: Callable[[list[File]], object]) -> None:
    """A camera that hands each shot to `on_files`. Drawing it makes the browser ask permission."""
    address = urlsplit(st.context.url or "")
    if address.scheme == "http" and address.hostname not in LOOPBACK:
        st.info(
            "Browsers refuse the camera over plain HTTP. Use Upload instead: "
            "on a phone, it offers to take a photo.",
            icon=":material/no_photography:",
        )
        uploader("Take or choose a photo", f"{key} instead", on_files)
        return

    def name_and_pass_on(shots: list[File]) -> None:
        number = st.session_state["shots"] = st.session_state.get("shots", 0) + 1
        on_files([File(f"camera-{number}.jpg", shot.data) for shot in shots])

    st.camera_input(
        "Camera",
        label_visibility="collapsed",
        resolution="720p",
        **_hand_over(key, name_and_pass_on),
    )


def kept_files(label: str, key: str, *, multiple: bool = False, **options: Any) -> list[File]:
    """An uploader whose files stay, through page and tab switches, until they are removed."""
    kept: dict[str, File] = st.session_state.setdefault(f"files of {key}", {})

    def keep(files: list[File]) -> None:
        if not multiple:
            kept.clear()
        kept.update({file.name: file for file in files})

    uploader(label, key, keep, multiple=multiple, **options)
    if kept:
        names = plain(next(iter(kept))) if len(kept) == 1 else f"{len(kept)} files"
        st.button(
            f"Remove {names}",
            key=f"remove {key}",
            icon=":material/close:",
            type="tertiary",
            on_click=kept.clear,
        )
    return list(kept.values())


def files_kept_as(key: str) -> list[File]:
    """What `kept_files` holds, for the parts of a page that do not draw it."""
    return list(st.session_state.get(f"files of {key}", {}).values())


def _hand_over(key: str, on_files: Callable[[list[File]], object]) -> dict[str, Any]:
    """A widget's key and callback. A new key is the only way to empty a file widget."""
    turn = st.session_state.get(f"turn of {key}", 0)
    widget = f"{key} {turn}"

    def on_change() -> None:
        value = st.session_state[widget]
        # The browser may send the old widget's state once more, after its files were removed.
        sent = value if isinstance(value, list) else [value]
        uploads = [upload for upload in sent if isinstance(upload, UploadedFile)]
        if not uploads:
            return
        st.session_state[f"turn of {key}"] = turn + 1
        files = [File(upload.name, upload.getvalue()) for upload in uploads]
        if (
            context := get_script_run_ctx()
        ):  # or Streamlit keeps them after the visitor removes them
            for upload in uploads:
                context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]
        on_files(files)

    return {"key": widget, "on_change": on_change}
