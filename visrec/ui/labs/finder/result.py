"""Each search's boxes, marked on the photo or cropped from it."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from visrec.faces.finder.boxes import Box, hits
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import page, rungs, settings, show
from visrec.ui.kit.text import plain
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.finder import work
from visrec.ui.labs.finder.plots import marked, upright_crops
from visrec.ui.labs.finder.work import ClassicSearch, FaceSpace
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

MOST_CROPS = 60


def show_result(photo: Photo, classic: ClassicSearch, count: int) -> list[Box]:
    """Both searches side by side. Returns the classic boxes: none if its settings are refused."""
    output = settings.choice("Show", ["Mark", "Crop"], key="show", label_visibility="collapsed")
    draw = mark if output == "Mark" else crop
    left, right = st.columns(2, gap="small" if output == "Mark" else "large")
    with right:
        found = work.by_cascade(photo).faces(work.screen_size(photo))
        algorithm = "A cascade of two small networks, with no settings"
        rungs.heading("Refined", algorithm, refined_verdict(len(found)))
        draw(photo, found, "Refined")
        if not found:
            st.caption("It looks for faces that are turned toward the camera.")
    boxes = []
    with left, page.reporting():
        boxes = work.by_classic(photo, classic, count)
        agreed = sum(hits(boxes, np.array([box[:4] for box in found])))
        verdict = f"{agreed} of its best {len(boxes)} on a face that Refined found"
        algorithm = f"Distance from face space, with eigenfaces of {source_of(classic.space)}"
        rungs.heading("Classic", algorithm, verdict if boxes else no_room(photo, classic.space))
        draw(photo, boxes, "Classic")
    return boxes


def source_of(space: FaceSpace) -> str:
    """Whose eigenfaces they are, as Markdown."""
    return f"{work.TRAINING_PEOPLE} AT&T people" if space.train is None else plain(face_set())


def mark(photo: Photo, boxes: Sequence[Box], method: str) -> None:
    show.picture(_marked(photo, tuple(boxes), method), alt=f"{method}: its boxes")


def crop(photo: Photo, boxes: Sequence[Box], method: str = "") -> None:
    """A gallery of the boxes, best first. Classic boxes show their error, others their score."""
    st.html(_crops(photo, tuple(boxes[:MOST_CROPS]), method))
    if len(boxes) > MOST_CROPS:
        st.caption(f"The best {MOST_CROPS} of {len(boxes)}. The download has them all.")


def refined_verdict(count: int) -> str:
    if count == 0:
        return "No face found"
    return f"{count} {'face' if count == 1 else 'faces'} found"


def no_room(photo: Photo, space: FaceSpace) -> str:
    """Why the classic search has no window to score."""
    height, width = space.window
    if (np.multiply(photo.pixels.shape[:2], work.MAX_SCALE).round() < space.window).any():
        return f"This photo is too small or thin for the {width} × {height} window. Choose another."
    return "The window does not fit in this photo at any of these scales. Raise the max scale."


@cached("Drawing")
def _marked(photo: Photo, boxes: tuple[Box, ...], method: str) -> bytes:
    return show.encode(marked(photo.pixels, boxes, method))


@cached("Drawing")
def _crops(photo: Photo, boxes: tuple[Box, ...], method: str) -> str:
    cards, crops = [], upright_crops(photo.pixels, boxes, method or "Refined")
    for place, (box, face) in enumerate(zip(boxes, crops, strict=True), start=1):
        detail = f"error {-box.score:,.0f}" if method == "Classic" else f"score {box.score:.2f}"
        cards.append([Tile(face, f"{method} {place}", detail)])
    return gallery(cards, card_width=100)
