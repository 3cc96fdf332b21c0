"""Each search's boxes, marked on the photo or cropped from it."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from visrec.faces.finder.boxes import Box, hits
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import page, settings, show
from visrec.ui.labs.finder import work
from visrec.ui.labs.finder.plots import marked
from visrec.ui.labs.finder.work import ClassicSearch
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

MOST_CROPS = 60


def show_result(photo: Photo, classic: ClassicSearch, count: int) -> list[Box]:
    """Both searches side by side. Returns the classic boxes: none if its settings are refused."""
    output = settings.choice("Show", ["Mark", "Crop"], key="show", label_visibility="collapsed")
    draw = mark if output == "Mark" else crop
    left, right = st.columns(2, gap="small" if output == "Mark" else "large")
    with left:
        found = work.by_cascade(photo).faces(work.screen_size(photo))
        draw(photo, found, "Refined")
        st.markdown(refined_verdict(len(found)))
    boxes = []
    with right, page.reporting():
        boxes = work.by_classic(photo, classic, count)
        draw(photo, boxes, "Classic")
        agreed = sum(hits(boxes, np.array([box[:4] for box in found])))
        verdict = f"**{agreed} of its best {len(boxes)}** on a face that the refined method found."
        st.markdown(verdict if boxes else no_room(photo))
    return boxes


def mark(photo: Photo, boxes: Sequence[Box], method: str) -> None:
    show.picture(_marked(photo, tuple(boxes), method), method)


def crop(photo: Photo, boxes: Sequence[Box], method: str = "") -> None:
    """A gallery of the boxes, best first. Classic boxes show their error, others their score."""
    st.html(_crops(photo, tuple(boxes[:MOST_CROPS]), method))
    if len(boxes) > MOST_CROPS:
        st.caption(f"The best {MOST_CROPS} of {len(boxes)}. The download has them all.")


def refined_verdict(count: int) -> str:
    if count == 0:
        return "**No face found.** It looks for faces that are turned toward the camera."
    return f"**{count} {'face' if count == 1 else 'faces'} found**, with no settings."


def no_room(photo: Photo) -> str:
    """Why the classic search has no window to score."""
    height, width = work.WINDOW
    if (np.multiply(photo.pixels.shape[:2], work.MAX_SCALE).round() < work.WINDOW).any():
        return f"This photo is too small or thin for the {width} × {height} window. Choose another."
    return "The window does not fit in this photo at any of these scales. Raise the max scale."


@cached("Drawing")
def _marked(photo: Photo, boxes: tuple[Box, ...], method: str) -> bytes:
    return show.encode(marked(photo.pixels, boxes, method))


@cached("Drawing")
def _crops(photo: Photo, boxes: tuple[Box, ...], method: str) -> str:
    cards = []
    for place, box in enumerate(boxes, start=1):
        detail = f"error {-box.score:,.0f}" if method == "Classic" else f"score {box.score:.2f}"
        cards.append([Tile(box.crop(photo.pixels), f"{method} {place}", detail)])
    return gallery(cards, card_width=100)
