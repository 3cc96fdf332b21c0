"""The top of the page: what each method marks."""

from html import escape

import numpy as np
import streamlit as st

from visrec.data import weights
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.ui.kit import answers, rungs, show, viewer
from visrec.ui.kit.page import reporting
from visrec.ui.labs.skin import views, work
from visrec.ui.labs.skin.work import ClassicSkin, RefinedSkin, SkinMethod, Training
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

THUMBNAIL, WORDS = 104, 440  # widths in pixels


def show_results(classic: ClassicSkin, refined: RefinedSkin, photo: Photo) -> list[SkinMethod]:
    """The overlays, and under them the masks and a few words. Returns the methods that answered."""
    cells = rungs.places(rungs.count())
    with answers.details(), st.container(horizontal=True, gap="xsmall"):
        with st.container(width=THUMBNAIL, gap=None):
            show.picture(_thumbnail(photo), alt="The photo")
            st.caption("Photo", text_alignment="center")
        thumbnails = [st.container(width=THUMBNAIL, gap=None) for _ in cells]
        words = st.container(width=WORDS, gap="xsmall")
    best = "Pretrained" if weights.is_available() else "Refined"

    def draw(place: int, method: SkinMethod) -> None:
        key = method.name.lower()
        with cells[place], reporting():
            mask = _mask(views.at_any_stop(method), photo)
            is_answer = method.name == best and not photo.shared
            rungs.heading(method.name, method.algorithm, "", is_answer=is_answer)
            views.show_marked(method, photo, key, views.VIEW_SIDE)
            with thumbnails[place]:
                viewer.view(*mask, key=f"{key}-mask", alt=f"{method.name} mask")
                st.caption(method.name, text_alignment="center")
            if method is refined:
                words.caption(_refined_note(len(refined.skin_map(photo).faces)))

    draw(0, classic)
    with words:
        viewer.view(_classic_notes(classic.training), key="classic-note")
    draw(1, refined)
    methods = work.with_network([classic, refined], photo)
    if methods[2:]:
        draw(2, methods[2])
    elif cells[2:]:
        with cells[2]:
            rungs.stand_in()
    return methods


@cached("Auditing")
def _classic_notes(training: Training) -> Layer:
    notes = (
        f'<div style="font-size: .875rem"><b>Classic</b> learned from {escape(training.name)}. It '
        f"accepts <b>{audit.swatches.sum()} of 10</b> standard skin tones, and "
        f"{audit.non_skin:.1%} of colors that are not skin. See the Fairness tab.</div>"
        for audit in work.classic_audits(training)
    )
    return layers.frames("threshold", notes)


def _refined_note(faces: int) -> str:
    if faces:
        whose = "the face" if faces == 1 else f"the {faces} faces"
        return f"**Refined** learned this photo's skin colors from {whose} that it found."
    return "**Refined** found no clear face, so it goes by color, texture and the photo's rim."


@cached("Reading the photo")
def _thumbnail(photo: Photo) -> bytes:
    return show.encode(views.small(photo, 2 * THUMBNAIL))


@cached("Finding skin")
def _mask(method: SkinMethod, photo: Photo) -> list[Layer]:
    found = views.marks(method, photo, 2 * THUMBNAIL)
    return [layers.picture(np.zeros(found.levels.shape, bool)), found.tint((255, 255, 255))]
