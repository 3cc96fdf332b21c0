"""Which pixels are sky, and which only have its color?"""

import streamlit as st

from visrec.ui.kit import page, settings
from visrec.ui.labs.sky import inputs, masks, tabs
from visrec.ui.labs.sky.later_steps import pretrained_steps, refined_steps
from visrec.ui.labs.sky.result import show_results
from visrec.ui.labs.sky.steps import classic_steps
from visrec.ui.labs.sky.views import MAX_K, OPACITY, K
from visrec.ui.labs.sky.work import ClassicSky, PretrainedSky
from visrec.ui.pickers.homework import check_homework
from visrec.ui.pickers.photos import pick_photo

result, controls = page.lab("sky")

with controls:
    photo = pick_photo(
        {**inputs.ALL_SAMPLES, **masks.course_photos()}, receive=masks.add_sky_photos
    )
    sample = inputs.sample_path(photo)
    k = settings.slider("Colors per class (k)", 1, MAX_K, 10, key=K)
    with st.container(horizontal=True, wrap=False):
        color = settings.color("Sky color", (255, 0, 200), key="sky-color")
        opacity = settings.slider("Opacity", 0.0, 1.0, 0.5, key=OPACITY, step=0.05)
    masks.pick_masks("To train on this photo: a mask of its sky", masks.TRAINING, sample)
    training, aside = inputs.pick_training()

classic, ink = ClassicSky(training, k), (color, opacity)

judged = inputs.with_true_mask(photo)

with result:
    methods = show_results(classic, judged, color, aside)

match page.tabs("Steps", "Words", "Evaluate", "Download"):
    case "Steps":
        classic_steps(classic, judged, color)
        refined_steps(classic, photo, color)
        if isinstance(methods[-1], PretrainedSky):
            pretrained_steps(methods[-1], photo)
        check_homework("sky")
    case "Words":
        tabs.words_tab(classic, judged)
    case "Evaluate":
        masks.pick_masks("True masks of your test photos", masks.TEST, sample)
        tabs.evaluate(classic, ink)
    case "Download":
        tabs.downloads(classic, photo, ink)

page.try_this(
    {
        "On Hill and islands, raise k from 1 to 32. Does any k get the sea right?": (
            "No. This sea has the deep blue of the skies in the training photos, so its nearest "
            "word is a sky word, however many there are. The Words tab shows which."
        ),
        "Paint some sky, and some sea as not sky. What does that do to Wooden house?": (
            "Classic gets the sea right, but then misses nearly all the sky over the house: deep "
            "blue now means not sky. Refined keeps it, since it also knows texture and place."
        ),
        "Choose the kitchen, which has no sky. What does each method mark?": (
            "Classic marks pale surfaces, which have the colors of clouds. Refined asks whether "
            "the photo has any sky at all, and marks nothing."
        ),
    }
)
