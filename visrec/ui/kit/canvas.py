"""The one canvas: paint two classes on a photo, or drag a box on it."""

import hashlib
from typing import Any

import streamlit as st

from visrec.data import exports
from visrec.data.arrays import Corners, Image, shrink
from visrec.data.strokes import Stroke
from visrec.plots.style import BLUE, ORANGE
from visrec.ui.kit.components import mount
from visrec.ui.kit.show import SCREEN_SIDE, encode
from visrec.ui.pickers.files import File


def strokes_on(photo: File, key: str) -> tuple[Stroke, ...]:
    """What has been painted on this photo. Read it before drawing the result, so none is stale."""
    return tuple(
        Stroke(s["tool"], s["is_class"], s["radius"], tuple(map(tuple, s["points"])))
        for s in _drawing(_name(key, photo.digest)) or ()
    )


def brush(photo: File, backdrop: Image, classes: tuple[str, str], key: str) -> None:
    """Let the visitor paint on `backdrop`, which is the photo or an overlay on it."""
    data = {"mode": "brush", "classes": classes, "colors": [BLUE, ORANGE]}
    _canvas(_name(key, photo.digest), backdrop, data, start=[])


def drag_box(
    backdrop: Image, box: Corners | None, key: str, size: tuple[int, int] | None = None
) -> Corners | None:
    """Let the visitor draw or move a box, starting from `box`. Use a key for each picture.

    Boxes are in pixels of the backdrop, or of the picture of `size` (width, height) that it shows.
    """
    width, height = size or backdrop.shape[1::-1]
    scale = (width, height, width, height)
    start = box and [int(edge) / length for edge, length in zip(box, scale, strict=True)]
    name = _name("box", key)
    _canvas(name, backdrop, {"mode": "box", "colors": [ORANGE]}, start)
    if not (shares := _drawing(name)):
        return box
    left, top, right, bottom = (round(s * length) for s, length in zip(shares, scale, strict=True))
    left, top = min(left, width - 1), min(top, height - 1)
    return left, top, max(right, left + 1), max(bottom, top + 1)


def _name(key: str, subject: object) -> str:
    return f"canvas-{key}-{hashlib.sha256(repr(subject).encode()).hexdigest()[:12]}"


def _drawing(name: str) -> Any:
    return st.session_state.get(f"drawing on {name}")


def _canvas(name: str, backdrop: Image, data: dict[str, Any], start: Any) -> None:
    def keep() -> None:  # a component's own state goes when the page does
        st.session_state[f"drawing on {name}"] = st.session_state[name]["drawing"]

    picture = exports.data_url(encode(shrink(backdrop, SCREEN_SIDE)))
    data = {**data, "picture": picture, "drawing": _drawing(name) or start}
    mount("canvas", key=name, data=data, on_drawing_change=keep)
