"""Which pixels are sky, after I paint a few?"""

import streamlit as st

from visrec.ui.kit import page, settings
from visrec.ui.labs.sky import inputs, masks, tabs
from visrec.ui.labs.sky.result import show_results
from visrec.ui.labs.sky.steps import pretrained_steps, steps
from visrec.ui.labs.sky.work import ClassicSky, PretrainedSky
from visrec.ui.pickers.photos import pick_photo

MAX_K = 32

result, controls = page.lab("sky")

with controls:
    photo = pick_photo(
        {**inputs.ALL_SAMPLES, **masks.course_photos()}, receive=masks.add_sky_photos
    )
    sample = inputs.sample_path(photo)
    k = settings.slider("Colors per class (k)", 1, MAX_K, 10, key="sky-k")
    with st.container(horizontal=True, wrap=False):
        ink = (
            settings.color("Sky color", (255, 0, 200), key="sky-color"),
            settings.slider("Opacity", 0.0, 1.0, 0.5, key="sky-opacity", step=0.05),
        )
    masks.pick_masks("Training mask or painted copy", masks.TRAINING, sample)
    training, aside = inputs.pick_training()

classic = ClassicSky(training, k)

tab = page.tabs("Steps", "Words", "Evaluate", "Download")
if tab == "Evaluate":  # before the result, which shows a new mask's score too
    masks.pick_masks("True masks of your test photos", masks.TEST, sample)
judged = inputs.with_true_mask(photo)

with result:
    methods = show_results(classic, judged, ink, aside)

match tab:
    case "Steps":
        steps(classic, photo)
        if isinstance(methods[-1], PretrainedSky):
            pretrained_steps(methods[-1], photo)
    case "Words":
        tabs.words_tab(classic, judged)
    case "Evaluate":
        tabs.evaluate(classic, ink)
    case "Download":
        tabs.downloads(classic, photo, ink)

page.try_this(
    "Raise k from 1 to 32. Does any number of words get the water right? Look in Words for why.",
    "Paint a stroke of sky and one of water. What does the classic method lose to fix the water?",
    "Choose the kitchen, which has no sky. What does each method mark, and with which word?",
)
