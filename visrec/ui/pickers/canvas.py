"""The one canvas: paint two classes on a photo, or drag or click a box on it."""

import json
from collections.abc import Mapping
from typing import Any

import streamlit as st

from visrec.data import exports
from visrec.data.arrays import Corners, Image, shrink
from visrec.plots.style import BLUE, ORANGE
from visrec.ui.kit import viewer
from visrec.ui.kit.components import mount
from visrec.ui.kit.show import SCREEN_SIDE, encode
from visrec.ui.pickers.album import Drawing, Use, album
from visrec.ui.server import workspace
from visrec.ui.server.uploads import Destination, File, destination


def strokes_on(photo: File, purpose: str) -> Drawing | None:
    """What has been painted on this photo."""
    return album().strokes.get((purpose, photo.digest))


def brush(
    photo: File,
    backdrop: Image,
    classes: tuple[str, str],
    purpose: str,
    tint: tuple[bytes, str] | None = None,
) -> None:
    """Let the visitor paint on `backdrop`, which is the photo at any size.

    `tint` is a transparent picture to lay over it, and the key of the slider for its opacity.
    """
    to = destination(_keep_strokes, (purpose, photo.digest))
    drawing, state = strokes_on(photo, purpose), st.session_state.get(_key(to))
    strokes = drawing.data.decode() if drawing else "[]"
    is_in_browser = drawing and state is not None and not state.get("blank")
    _canvas(
        to,
        backdrop,
        None if is_in_browser else strokes,
        mode="brush",
        classes=classes,
        colors=[BLUE, ORANGE],
        tint=tint and [exports.data_url(tint[0]), tint[1], viewer.stops(tint[1])],
    )


def drag_box(backdrop: Image, box: Corners | None, size: tuple[int, int], to: Destination) -> None:
    """Let the visitor draw or move a box on a picture of `size` (width, height). See `read_box`."""
    _canvas(to, backdrop, box and _shares(box, size), mode="box", colors=[ORANGE])


def click_box(
    backdrop: Image, names: Mapping[Corners, str | None], chosen: Corners | None, to: Destination
) -> None:
    """Show each box with its name or "unknown". One that is clicked is sent as if it were drawn."""
    height, width = backdrop.shape[:2]
    boxes = [
        {
            "corners": _shares(box, (width, height)),
            "label": name or "unknown",
            "isMarked": bool(name),
        }
        for box, name in names.items()
    ]
    data = {"to": to, "picture": exports.data_url(encode(backdrop)), "aspect": width / height}
    index = list(names).index(chosen) if chosen and chosen in names else None
    mount("boxes", key=f"boxes-{to}", data={**data, "boxes": boxes, "chosen": index})


def read_box(files: list[File], size: tuple[int, int]) -> Corners:
    """The box that `drag_box` sent, in pixels."""
    shares = zip(json.loads(files[0].data), size * 2, strict=True)
    left, top, right, bottom = (round(share * length) for share, length in shares)
    left, top = min(left, size[0] - 1), min(top, size[1] - 1)
    return left, top, max(right, left + 1), max(bottom, top + 1)


def _shares(box: Corners, size: tuple[int, int]) -> list[float]:
    return [int(edge) / length for edge, length in zip(box, size * 2, strict=True)]


def _keep_strokes(use: Use, files: list[File]) -> None:
    drawing = Drawing("Strokes", files[0].data)
    if drawing.strokes and drawing.strokes[-1].tool != "clear":
        album().strokes[use] = drawing
    else:
        album().strokes.pop(use, None)


def _key(to: Destination) -> str:
    """After a removal, a canvas starts afresh."""
    return f"canvas-{to}-{workspace.current().edition}"


def _canvas(to: Destination, backdrop: Image, drawing: object, **data: Any) -> None:
    picture = exports.data_url(encode(shrink(backdrop, SCREEN_SIDE)))
    data |= {"to": to, "picture": picture, "drawing": drawing}
    mount("canvas", "dials", key=_key(to), data=data, on_blank_change=lambda: None)
