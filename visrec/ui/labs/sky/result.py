"""The top of the page: each method's result, and the brush."""

from functools import partial

import numpy as np
import streamlit as st

from visrec.data import exports, weights
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.plots.overlays import Color
from visrec.ui.kit import answers, rungs, viewer
from visrec.ui.kit.text import plain
from visrec.ui.labs.sky import views, work
from visrec.ui.labs.sky.masks import TRAINING
from visrec.ui.labs.sky.work import ClassicSky, Labeled, RefinedSky, SkyMethod, Training
from visrec.ui.pickers import canvas
from visrec.ui.pickers.album import album
from visrec.ui.pickers.photos import Photo
from visrec.ui.server import workspace
from visrec.ui.server.cache import cached
from visrec.ui.server.workspace import Holding


def show_results(
    classic: ClassicSky, judged: Labeled, color: Color, aside: Training
) -> list[SkyMethod]:
    """Returns the methods that have answered. The brush is on one that always can."""
    photo, cells = judged.photo, rungs.places(rungs.count())
    best = "Pretrained" if weights.is_available() else "Refined"

    def head(method: SkyMethod, scores: Layer) -> None:
        is_answer = method.name == best and not photo.shared
        rungs.heading(method.name, method.algorithm, "", is_answer=is_answer)
        viewer.view(scores, key=f"{method.name.lower()}-score")

    with cells[1]:  # first, so that a stroke does not wait for the others
        refined = RefinedSky(classic.training)
        head(refined, _layers(refined, judged)[0])
        tint = _tint(refined, photo, color), views.OPACITY
        canvas.brush(photo, work.view(photo), ("Sky", "Not sky"), TRAINING, tint)
    methods = work.methods_for(classic, [photo])
    with cells[0]:
        sweep = views.by_k(classic, judged)
        head(classic, sweep.scores)
        views.show_sky(photo, sweep.found, color, "classic")
    for cell in cells[2:]:
        with cell:
            if methods[2:]:
                score, found = _layers(methods[2], judged)
                head(methods[2], score)
                views.show_sky(photo, found, color, "pretrained")
            else:
                rungs.stand_in()
    with answers.details():
        if judged.mask and work.true_mask(judged).any():
            st.caption(
                "IoU is the area that both the result and the true mask call sky, divided by the "
                "area that either does. 1 is perfect."
            )
        if work.trained_on(classic.training, photo):
            st.caption("Every method trained on this photo. Choose another for a fair test.")
        _sources(classic.training, aside)
    return methods


def _sources(training: Training, aside: Training) -> None:
    """What the methods learned from, and what they did not."""
    own = tuple(one for one in training if one.drawing or (one.mask and not one.mask.shared))
    if not own:
        st.caption(
            f"Trained on {len(training)} samples. To train on this photo instead, press **Paint**, "
            "and draw one stroke on the sky and one on something else."
        )
    else:
        samples = ", ".join(plain(one.photo.name) for one in training if one not in own)
        also = f", and on the samples {samples}" if samples else ""
        st.caption(f"Trained on your labels on {len(own)} photo{'s' * (len(own) > 1)}{also}.")
    list_labels(own, TRAINING, aside)


def list_labels(used: Training, purpose: str, aside: Training = ()) -> None:
    """Name each mask and drawing with its photo, and offer to clear one or all."""
    holdings = []
    for labels, note in (used, ""), (aside, " :orange[(set aside)]"):
        for one in labels:
            for file, marks in (one.mask, album().masks), (one.drawing, album().strokes):
                if file:
                    what = f"{plain(file.name)} on **{plain(one.photo.name)}**{note}"
                    remove = partial(marks.pop, (purpose, one.photo.digest), None)
                    holdings.append(Holding(what, purpose, remove))
    if not holdings:
        return
    with st.container(height=160 if len(holdings) > 4 else "content", gap=None, border=False):
        for number, holding in enumerate(holdings):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.markdown(holding.what, width="stretch")
                _clear_button("Remove", f"{purpose} {number}", [holding])
    if len(holdings) > 1:
        _clear_button("Remove all labels", f"{purpose} all", holdings)


def _clear_button(label: str, name: str, holdings: list[Holding]) -> None:
    visitor = workspace.current()

    def clear() -> None:
        for holding in holdings:
            visitor.remove(holding)

    key = f"clear {name} {visitor.edition}"
    st.button(label, key, on_click=clear, icon=":material/close:", type="tertiary")


@cached("Finding the sky")
def _layers(method: SkyMethod, judged: Labeled) -> tuple[Layer, Layer]:
    """The method's score and its mask."""
    found = method.mask(judged.photo)
    score = layers.large(*views.verdict(found, judged))
    return layers.frames("", [score]), layers.masks("", [found])


@cached("Finding the sky")
def _tint(method: SkyMethod, photo: Photo, color: Color) -> bytes:
    found = method.mask(photo)
    return exports.png(np.full((*found.shape, 3), color, np.uint8), opaque=found)
