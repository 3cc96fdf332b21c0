"""A search's boxes, marked on the photo or cropped from it, and as downloads."""

from collections.abc import Callable, Sequence

import numpy as np
import streamlit as st

from visrec.data import exports
from visrec.faces.finder.boxes import Box, hits, rescaled
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import show
from visrec.ui.kit.photo_downloads import file_name, full_size_note
from visrec.ui.labs.finder import work
from visrec.ui.labs.finder.plots import COLORS, marked
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

MOST_CROPS = 60


def mark(photo: Photo, boxes: Sequence[Box], method: str) -> None:
    show.picture(_marked(photo, tuple(boxes), method), method)


def crop(photo: Photo, boxes: Sequence[Box], method: str = "") -> None:
    """A gallery of the boxes, best first. Classic boxes show their error, others their score."""
    st.html(_crops(photo, tuple(boxes[:MOST_CROPS]), method))
    if len(boxes) > MOST_CROPS:
        st.caption(f"The best {MOST_CROPS} of {len(boxes)}. The download has them all.")


def default_verdict(count: int) -> str:
    if count == 0:
        return "**No face found.** It looks for upright faces that are turned toward the camera."
    return f"**{count} {'face' if count == 1 else 'faces'} found**, with no settings."


def no_room(photo: Photo) -> str:
    """Why the classic search has no window to score."""
    height, width = work.WINDOW
    if (np.multiply(photo.pixels.shape[:2], work.MAX_SCALE).round() < work.WINDOW).any():
        return f"This photo is too small or thin for the {width} × {height} window. Choose another."
    return "The window does not fit in this photo at any of these scales. Raise the max scale."


def classic_verdict(photo: Photo, boxes: Sequence[Box], found: Sequence[Box]) -> str:
    if not boxes:
        return no_room(photo)
    agreed = sum(hits(boxes, np.array([box[:4] for box in found])))
    return f"**{agreed} of its best {len(boxes)}** on a face that the default found."


def downloads(photo: Photo, classic_boxes: Sequence[Box]) -> None:
    found = {
        "Default": work.by_default(photo).faces(photo.size),
        "Classic": rescaled(classic_boxes, work.screen_size(photo), photo.size),
    }
    full_size_note(photo)
    for method, boxes in found.items():
        with st.container(horizontal=True):
            for label, name, make in _files(photo, boxes, method):
                show.download(f"{method}: {label}", make, file_name(photo, method, name))


def _files(
    photo: Photo, boxes: Sequence[Box], method: str
) -> list[tuple[str, str, Callable[[], bytes]]]:
    def crops() -> bytes:
        full = photo.full()
        files = [(f"{n:02}.png", exports.png(box.crop(full))) for n, box in enumerate(boxes, 1)]
        return exports.zip_archive(files)

    def marked_photo() -> bytes:
        return exports.jpeg(marked(photo.full(), boxes, COLORS[method]))

    return [
        ("marked photo", "marked.jpg", marked_photo),
        ("crops (zip)", "crops.zip", crops),
        ("boxes (CSV)", "boxes.csv", lambda: exports.csv_table([Box._fields, *boxes])),
    ]


@cached("Drawing")
def _marked(photo: Photo, boxes: tuple[Box, ...], method: str) -> bytes:
    return show.encode(marked(photo.pixels, boxes, COLORS[method]))


@cached("Drawing")
def _crops(photo: Photo, boxes: tuple[Box, ...], method: str) -> str:
    cards = []
    for place, box in enumerate(boxes, start=1):
        detail = f"error {-box.score:,.0f}" if method == "Classic" else f"score {box.score:.2f}"
        cards.append([Tile(box.crop(photo.pixels), f"{method} {place}", detail)])
    return gallery(cards, card_width=100)
