"""Where are the faces?"""

import math

import streamlit as st

from visrec.ui.kit import page, settings, show
from visrec.ui.labs.faces import inputs, measured
from visrec.ui.labs.finder import steps, tabs, work
from visrec.ui.labs.finder.live import camera_or_photo
from visrec.ui.labs.finder.result import show_result
from visrec.ui.pickers.photos import pick_photo

SAMPLES = {
    "Collage of separate pictures": "people/collage.jpg",
    "Astronaut": "people/astronaut.jpg",
    "Grace Hopper": "people/grace_hopper.jpg",
    "Opera": "people/italy.webp",
    "Mariachi band": "people/mexico.webp",
    "Empty kitchen": "scenes/indoor/kitchen.jpg",
}
SCALE_HELP = (
    f"The photo, at most {show.SCREEN_SIDE} pixels a side, is resized by each scale. The window is "
    f"{work.WINDOW_SIDE} pixels tall, so scale 0.25 finds faces {4 * work.WINDOW_SIDE} pixels tall."
)
SCORE_HELP = (
    "Distance is how far a window lies from face space. The variant also weighs how far it lies "
    "from the mean face, and divides by its variance, so that blank walls lose."
)

result, controls = inputs.lab("find-faces")

with controls:
    photo = pick_photo(SAMPLES)
    count = settings.slider("Classic: boxes to keep, n", 1, 30, 10, key="boxes")
    ends = work.MIN_SCALE, work.MAX_SCALE
    min_scale = settings.slider("Min scale", *ends, 0.1, key="min-scale", help=SCALE_HELP)
    max_scale = settings.slider("Max scale", *ends, 0.45, key="max-scale")
    error = settings.choice("Classic score", ["Variant", "Distance"], key="score", help=SCORE_HELP)
    with st.expander("Step and eigenfaces"):
        step = settings.slider("Step", 0.01, 0.5, 0.05, key="scale-step")
        rank = settings.slider("Eigenfaces", 1, 50, 10, key="search-rank")
        train = inputs.pick_faces().train
    space = work.FaceSpace(rank, None if inputs.face_set() == inputs.SAMPLE_SET else train)
    low, high = sorted((min_scale, max_scale))
    classic = work.ClassicSearch(space, low, high, step, error == "Variant")
    classic = classic.within(math.prod(work.screen_size(photo)))
    if max_scale < min_scale:
        st.caption(f"Max is below Min, so the scales run from {low:g} to {high:g}.")
    if classic.step != step:
        st.caption(f"These scales have too many windows, so the step is {classic.step:g}.")

with result, camera_or_photo(classic, count):
    boxes = show_result(photo, classic, count)

match page.tabs("Steps", "Score map", "Evaluate", "Download"):
    case "Steps":
        if boxes:
            steps.classic_steps(photo, classic, boxes)
        steps.refined_steps(photo)
    case "Score map":
        with page.reporting():
            tabs.score_map(photo, classic)
    case "Evaluate":
        with page.reporting():
            tabs.evaluate(space)
        measured.show_lightness(["People", "Photos searched"], ["Found", "Found when small"])
    case "Download":
        tabs.downloads(photo, boxes)

page.try_this(
    "Switch the classic score to Distance. Where do its boxes go? Open Score map to see why.",
    "The collage's smallest face is 28 pixels tall. Set the scale that fits. What outscores it?",
    "In Evaluate, tilt the faces and dim the light. Where does each search give up?",
)
