"""The settings of both searches."""

import math

import streamlit as st

from visrec.faces.finder.refined.cascade import CONFIDENT
from visrec.ui.kit import settings
from visrec.ui.labs.faces import inputs
from visrec.ui.labs.finder import work
from visrec.ui.pickers.photos import Photo

CUT_HELP = (
    "The refined search gives each box a score from 0 (surely no face) to 1 (surely a face), and "
    "keeps the boxes that score at least this much."
)
SCALE_HELP = (
    f"The window is always {work.WINDOW_SIDE} pixels tall, and the photo is resized by each scale. "
    f"So scale 0.25 finds faces that are {4 * work.WINDOW_SIDE} pixels tall."
)
ERROR_HELP = (
    "The distance says how far a window lies from face space. The variant multiplies that by the "
    "distance from the mean face and divides by the window's variance, so that blank walls lose."
)


def pick_settings(photo: Photo) -> tuple[work.ClassicSearch, int, float]:
    """The classic search, how many of its boxes to keep, and the refined one's lowest score."""
    count = settings.slider("Classic: boxes to keep (n)", 1, work.MOST_BOXES, 10, key="boxes")
    cut = settings.steps(
        "Refined: lowest score to keep", work.CUTS, CONFIDENT, key="cut", help=CUT_HELP
    )
    error = settings.choice(
        "Classic: rank windows by", ["Distance", "Variant"], "Variant", key="score", help=ERROR_HELP
    )
    with st.expander("Scales and eigenfaces"):
        ends = work.MIN_SCALE, work.MAX_SCALE
        min_scale = settings.slider("Min scale", *ends, 0.1, key="min-scale", help=SCALE_HELP)
        max_scale = settings.slider("Max scale", *ends, 0.45, key="max-scale")
        step = settings.slider("Step between scales", 0.01, 0.5, 0.05, key="scale-step")
        rank = settings.slider("Number of eigenfaces", 1, 50, 10, key="search-rank")
        train = inputs.pick_faces().train
    space = work.FaceSpace(rank, None if inputs.face_set() == inputs.SAMPLE_SET else train)
    low, high = sorted((min_scale, max_scale))
    classic = work.ClassicSearch(space, low, high, step, error == "Variant")
    classic = classic.within(math.prod(work.screen_size(photo)))
    if max_scale < min_scale:
        st.caption(f"Max is below Min, so the scales run from {low:g} to {high:g}.")
    if classic.step != step:
        st.caption(f"These scales have too many windows, so the step is {classic.step:g}.")
    return classic, count, cut
