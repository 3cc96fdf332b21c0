"""Which pixels are sky, after I paint a few?"""

import streamlit as st

from visrec.ui.kit import canvas, page, settings, show
from visrec.ui.labs.sky import inputs as labeling
from visrec.ui.labs.sky import work as models
from visrec.ui.labs.sky.downloads import downloads
from visrec.ui.labs.sky.evaluation import evaluate, verdict
from visrec.ui.labs.sky.steps import steps
from visrec.ui.labs.sky.words import words_tab
from visrec.ui.pickers.photos import pick_photo
from visrec.ui.server.cache import is_warming_up

MAX_K = 32

result, controls = page.lab("sky")

with controls:
    photo = pick_photo({**labeling.ALL_SAMPLES, **labeling.course_photos()})
    k = settings.slider("Words a side, k", 1, MAX_K, 10, key="sky-k")
    with st.container(horizontal=True, wrap=False):
        ink = models.Ink(
            settings.color("Sky color", (255, 0, 200), key="sky-color"),
            settings.slider("Opacity", 0.0, 1.0, 0.5, key="sky-opacity", step=0.05),
        )
    labeling.pick_masks("Training mask or painted copy", "training", photo)
    training = models.pick_training()

tab = page.tabs("Steps", "Words", "Evaluate", "Download")
if tab == "Evaluate":  # before the result, which shows a new mask's score too
    labeling.pick_masks("True masks of your test photos", "test", photo)
judged = labeling.with_true_mask(photo)

with result:
    left, right = show.row(2, min_width=300)
    with left:
        st.markdown(f"**Default** · {verdict(training, None, judged)}")
        backdrop = models.result_picture(training, None, photo, ink)
        canvas.brush(photo, backdrop, ("Sky", "Not sky"), labeling.BRUSH)
    with right:
        st.markdown(f"**Classic** · {verdict(training, k, judged)}")
        show.picture(models.result_picture(training, k, photo, ink))
        if models.trained_on(training, photo):
            st.caption("Both methods trained on this photo. Choose another for a fair test.")
        else:
            st.caption("Paint a stroke of each class on the first picture. Both methods learn.")

match tab:
    case "Steps":
        steps(training, k, photo)
    case "Words":
        words_tab(training, k, judged)
    case "Evaluate":
        evaluate(training, k, ink)
    case "Download":
        downloads(training, k, photo, ink)

page.try_this(
    "Raise k from 1 to 32. Does any number of words get the water right? Look in Words for why.",
    "Paint a stroke of sky and one of water. What does the classic method lose to fix the water?",
    "Choose the kitchen, which has no sky. What does each method mark, and with which word?",
)

if is_warming_up():
    for other_k in range(1, MAX_K + 1):
        models.words(training, other_k)
