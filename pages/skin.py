"""Which pixels are skin?"""

import streamlit as st

from visrec.core.overlap import overlap
from visrec.plots.overlays import overlay
from visrec.skin.colorspace import THRESHOLD
from visrec.ui import page, settings, show
from visrec.ui.photos import mask_of, pick_photo
from visrec.ui.skin import classic
from visrec.ui.skin.training import pick_mask, pick_training

SAMPLES = {
    "Astronaut": "people/astronaut.jpg",
    "Grace Hopper": "people/grace_hopper.jpg",
    "Mariachi band": "people/mexico.webp",
    "Opera": "people/italy.webp",
}

result, controls = page.lab("skin")

with controls:
    photo = pick_photo(SAMPLES)
    threshold = settings.slider("Threshold", 0, 100, THRESHOLD, key="threshold")
    opacity = settings.slider("Opacity", 0.0, 1.0, 0.6, key="opacity", step=0.05)
    training = pick_training(photo)

with result:
    mask = classic.distance(training, photo) < threshold
    left, middle, right = show.row(3)
    with left:
        show.picture(overlay(photo.pixels, mask, opacity=opacity), "Overlay")
    with middle:
        show.picture(mask, "Mask")
    with right:
        show.picture(photo.pixels, "Photo")

match page.tabs("Steps", "Colorspace", "Evaluate", "Download"):
    case "Steps":
        classic.steps(training, photo)
    case "Colorspace":
        classic.colorspace(training, photo, threshold)
    case "Evaluate":
        with page.reporting():
            if truth := pick_mask(photo, "evaluate"):
                score = overlap([mask], [mask_of(photo, truth)])
                st.metric("F1", f"{score.f1:.2f}")
    case "Download":
        classic.downloads(training, photo, threshold, opacity)

page.try_this(
    "Raise the threshold until the whole face is marked. What else is marked by then?",
    "In Colorspace, look straight down the cylinder. Why does brightness not matter to the model?",
    "Photograph your hand under a lamp and by a window. Does one threshold serve both?",
)
