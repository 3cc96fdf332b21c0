"""The top of the page: each method's result, and the brush."""

from functools import partial

import streamlit as st

from visrec.core.overlap import overlap
from visrec.data import weights
from visrec.ui.kit import answers, rungs, show
from visrec.ui.kit.photo_downloads import Ink
from visrec.ui.kit.text import plain
from visrec.ui.labs.sky import work
from visrec.ui.labs.sky.masks import TRAINING
from visrec.ui.labs.sky.work import ClassicSky, Labeled, RefinedSky, SkyMethod, Training
from visrec.ui.pickers import canvas
from visrec.ui.pickers.album import album
from visrec.ui.server import workspace
from visrec.ui.server.workspace import Holding


def show_results(
    classic: ClassicSky, judged: Labeled, ink: Ink, aside: Training
) -> list[SkyMethod]:
    """Returns the methods that have answered. The brush is on one that always can."""
    photo, cells = judged.photo, rungs.places(rungs.count())
    best = "Pretrained" if weights.is_available() else "Refined"

    def draw(method: SkyMethod) -> None:
        is_answer = method.name == best and not photo.shared
        rungs.heading(method.name, method.algorithm, verdict(method, judged), is_answer=is_answer)
        picture = work.result_picture(method, photo, ink)
        if isinstance(method, RefinedSky):
            canvas.brush(photo, picture, ("Sky", "Not sky"), TRAINING)
        else:
            show.picture(picture)

    with cells[0]:
        draw(classic)
    with cells[1]:
        draw(RefinedSky(classic.training))
    methods = work.methods_for(classic, [photo])
    for cell in cells[2:]:
        with cell:
            if methods[2:]:
                draw(methods[2])
            else:
                rungs.stand_in()
    with answers.details():
        if work.trained_on(classic.training, photo):
            st.caption("Every method trained on this photo. Choose another for a fair test.")
        _sources(classic.training, aside)
    return methods


def _sources(training: Training, aside: Training) -> None:
    """What the methods learned from, and what they did not."""
    own = tuple(one for one in training if one.drawing or (one.mask and not one.mask.shared))
    samples = ", ".join(plain(one.photo.name) for one in training if one not in own)
    if not own:
        st.caption(
            f"Trained on {len(training)} samples: {samples}. To train your own, add a mask, or "
            "press Paint and draw a stroke of each class."
        )
    else:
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


def verdict(method: SkyMethod, one: Labeled) -> str:
    """A result in a few words: its IoU where there is a true mask with sky, or else its size."""
    found = method.mask(one.photo)
    if one.mask and work.true_mask(one).any():
        return f"IoU {overlap([found], [work.true_mask(one)]).iou:.2f}"
    if not found.any():
        return "no sky"
    return f"{found.mean():.0%} sky" if found.mean() >= 0.01 else "under 1% sky"
