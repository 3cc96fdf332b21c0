"""Repair the classic model with other tones or with brushed skin, and audit the result."""

from functools import partial

import streamlit as st

from visrec import skin
from visrec.data import exports
from visrec.data.strokes import Stroke, paint
from visrec.skin.fairness import best_threshold
from visrec.ui.kit import settings, show
from visrec.ui.kit.page import step
from visrec.ui.kit.photo_downloads import file_name
from visrec.ui.labs.skin import work
from visrec.ui.labs.skin.tabs.fairness import audit_charts
from visrec.ui.labs.skin.work import BRUSH_SHARE, DARK, EVEN, HUMAN, MONK, ClassicSkin
from visrec.ui.pickers import canvas
from visrec.ui.pickers.photos import Photo

CAVEATS = {
    HUMAN: "Fitted on the same published figures as the audit's bands, so the bars flatter it.",
    DARK: "Fitted on the same published figures as the two darkest bands, so those flatter it.",
    MONK: "Fitted on the swatches it is audited with. The bands are a fair test.",
    EVEN: "No new colors, so the audit is a fair test. Weights cannot supply what is missing.",
}


def repair(classic: ClassicSkin, photo: Photo, opacity: float) -> None:
    strokes = canvas.strokes_on(photo, "skin repair")
    side, charts = st.container(border=True).columns([1, 2], gap="medium")
    with side:
        st.subheader("Change the training colors", anchor=False)
        st.markdown("The method stays the classic one. Only what it learns from changes.")
        fix = settings.menu("Repair", list(CAVEATS), key="repair")
        percent = settings.slider(
            "Their share of the training set", 0, 100, 50, key="repair-share", step=5, format="%d%%"
        )
        repaired = work.repair(classic, fix, percent / 100, photo, strokes, opacity)
        if percent:
            st.caption(CAVEATS[fix])
        if repaired.brushed:
            st.caption(f"Your brushed skin counts too, with a threshold of {repaired.threshold}.")
    with charts:
        before = work.classic_audit(classic.training, classic.threshold)
        audit_charts({"Classic": before, "Repaired": repaired.audit}, "repair")

    with step(
        "Brush your own skin",
        f"What you paint as skin becomes {BRUSH_SHARE:.0%} of the training set. Paint some of what "
        "is not skin too, and the threshold moves to where it best parts the two.",
        source=(skin.add_tones, best_threshold) if repaired.has_both else skin.add_tones,
    ):
        left, right = show.row(2, min_width=280)
        with left:
            canvas.brush(photo, photo.pixels, ("Skin", "Not skin"), "skin repair")
        with right:
            show.picture(repaired.picture, f"Repaired, threshold {repaired.threshold}")
            if repaired.brushed:
                make = partial(_painted_mask, strokes, photo.size)
                show.download("Painted mask", make, file_name(photo, "painted", "mask.png"))


def _painted_mask(strokes: tuple[Stroke, ...], size: tuple[int, int]) -> bytes:
    is_skin, _ = paint(strokes, size[::-1])
    return exports.png(is_skin)
