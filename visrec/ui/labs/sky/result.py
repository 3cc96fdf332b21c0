"""The top of the page: both results, the first of them under the brush."""

import streamlit as st

from visrec.core.overlap import overlap
from visrec.ui.kit import show
from visrec.ui.kit.photo_downloads import Ink
from visrec.ui.labs.sky import work
from visrec.ui.labs.sky.inputs import BRUSH
from visrec.ui.labs.sky.work import ClassicSky, Labeled, RefinedSky, SkyMethod
from visrec.ui.pickers import canvas


def show_results(refined: RefinedSky, classic: ClassicSky, judged: Labeled, ink: Ink) -> None:
    photo = judged.photo
    left, right = show.row(2, min_width=300)
    with left:
        st.markdown(f"**{refined.name}** · {verdict(refined, judged)}")
        canvas.brush(photo, work.result_picture(refined, photo, ink), ("Sky", "Not sky"), BRUSH)
    with right:
        st.markdown(f"**{classic.name}** · {verdict(classic, judged)}")
        show.picture(work.result_picture(classic, photo, ink))
        if work.trained_on(classic.training, photo):
            st.caption("Both methods trained on this photo. Choose another for a fair test.")
        else:
            st.caption("Paint a stroke of each class on the first picture. Both methods learn.")


def verdict(method: SkyMethod, one: Labeled) -> str:
    """A result in a few words: its IoU where there is a true mask with sky, or else its size."""
    found = method.mask(one.photo)
    if one.mask and work.true_mask(one).any():
        return f"IoU {overlap([found], [work.true_mask(one)]).iou:.2f}"
    if not found.any():
        return "no sky"
    return f"{found.mean():.0%} sky" if found.mean() >= 0.01 else "under 1% sky"
