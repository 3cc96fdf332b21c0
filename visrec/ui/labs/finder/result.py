"""Each search's boxes, marked on the photo or cropped from it. They follow their sliders."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from visrec.faces.finder.boxes import Box
from visrec.plots import layers
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import answers, page, rungs, settings, viewer
from visrec.ui.kit.text import plain
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.finder import views, work
from visrec.ui.labs.finder.plots import upright_crops
from visrec.ui.labs.finder.work import ClassicSearch, FaceSpace
from visrec.ui.pickers.photos import Photo
from visrec.ui.server import waiting
from visrec.ui.server.cache import cached

MOST_CROPS = 60


def show_result(photo: Photo, classic: ClassicSearch, cut: float) -> list[Box]:
    """Both searches side by side. Returns the classic boxes: none if its settings are refused."""
    left, right = rungs.places(2)
    with answers.details(), st.container(horizontal=True, vertical_alignment="center"):
        output = settings.choice("Show", ["Mark", "Crop"], key="show", label_visibility="collapsed")
        note = st.container()
    draw = mark if output == "Mark" else crop
    is_whole = waiting.is_done_in_a_while(partial(views.refined_boxes, photo, work.by_cascade))
    look = work.by_cascade if is_whole else work.at_first_look
    with right:
        rungs.heading(
            "Refined", work.ALGORITHMS["Refined"], "", is_answer=is_whole and not photo.shared
        )
        draw(photo, views.refined_boxes(photo, look), "refined")
        if not is_whole:
            st.caption(":shimmer[A first look. Small and tilted faces are still being sought…]")
    boxes = []
    with left, page.reporting():
        rungs.heading("Classic", work.ALGORITHMS["Classic"], "")
        kept = views.classic_boxes(photo, classic, cut, look)
        if boxes := kept.boxes:
            draw(photo, kept, "classic")
        else:
            st.markdown(no_room(photo, classic.space))
        note.caption(
            f"Classic uses the eigenfaces of {source_of(classic.space)}. Its box counts as on a "
            "face if Refined found one there. Both look for faces that are turned to the camera."
        )
    return boxes


def source_of(space: FaceSpace) -> str:
    """Whose eigenfaces they are, as Markdown."""
    return f"{work.TRAINING_PEOPLE} AT&T people" if space.train is None else plain(face_set())


def mark(photo: Photo, kept: views.Kept, key: str, side: int = views.WIDE) -> None:
    viewer.view(kept.verdicts, key=f"{key}-verdict")
    viewer.view(views.backdrop(photo, side), kept.frames, key=key, alt=f"{kept.method}: its boxes")


def crop(photo: Photo, kept: views.Kept, key: str) -> None:
    """A gallery of every box, best first. Each stop of the slider hides those that it drops."""
    viewer.view(kept.verdicts, key=f"{key}-verdict")
    rule = "<style>.st-key-crops-{} .gallery > :nth-child(n + {}) {{display: none}}</style>"
    hiding = layers.frames(kept.dial, (rule.format(key, count + 1) for count in kept.counts))
    with st.container(key=f"crops-{key}", gap=None):
        viewer.view(hiding, key=f"{key}-crops")
        st.html(_crops(photo, tuple(kept.boxes[:MOST_CROPS]), kept.method))
    if len(kept.boxes) > MOST_CROPS:
        st.caption(f"At most {MOST_CROPS} are shown. The download has them all.")


def no_room(photo: Photo, space: FaceSpace) -> str:
    """Why the classic search has no window to score."""
    height, width = space.window
    if (np.multiply(photo.pixels.shape[:2], work.MAX_SCALE).round() < space.window).any():
        return f"This photo is too small or thin for the {width} × {height} window. Choose another."
    return "The window does not fit in this photo at any of these scales. Raise the max scale."


@cached("Drawing")
def _crops(photo: Photo, boxes: Sequence[Box], method: str) -> str:
    cards, crops = [], upright_crops(photo.pixels, boxes, method)
    for place, (box, face) in enumerate(zip(boxes, crops, strict=True), start=1):
        detail = f"error {-box.score:,.0f}" if method == "Classic" else f"score {box.score:.2f}"
        cards.append([Tile(face, f"Box {place}", detail)])
    return gallery(cards, card_width=100)
