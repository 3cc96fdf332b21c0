"""The Words tab: the words in the color cloud, and the ones behind the classic method's errors."""

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from visrec.data.arrays import Mask
from visrec.ui.kit import show
from visrec.ui.labs.sky import plots
from visrec.ui.labs.sky import work as models
from visrec.ui.labs.sky.inputs import Labeled
from visrec.ui.labs.sky.work import Training
from visrec.ui.server.cache import cached


def words_tab(training: Training, k: int, judged: Labeled) -> None:
    errors_side, cloud_side = st.columns([5, 4], gap="medium")
    with errors_side:
        st.subheader("The words behind the errors", anchor=False)
        _errors(training, k, judged)
    with cloud_side:
        st.subheader("The words among the colors", anchor=False)
        st.caption("Circles are sky words and diamonds are the others. Drag to turn the cloud.")
        show.chart(_cloud(training, k), key="sky-words", alt="Training colors and words in RGB")


def _errors(training: Training, k: int, judged: Labeled) -> None:
    words = models.words(training, k)
    worst = plots.worst_words(_counts(training, k, judged))
    reference = "the true mask" if judged.mask else "the default"
    if not judged.mask:
        st.caption("This photo has no true mask, so the default stands in for one.")
    if not worst:
        st.success(f"The classic method agrees on every pixel with {reference}.")
        return
    st.caption(
        f"Compared with {reference}. A word is only a color, so all that has this color takes its "
        "side: water, snow and white walls go with the sky, and a dark cloud with the ground."
    )
    left, right = show.row(2)
    with left:
        show.picture(_error_picture(training, k, judged), "Blue: false sky. Orange: missed sky.")
    names = {plots.word_name(words, index): index for index in worst}
    name = st.pills("Show a word", list(names), default=next(iter(names)), required=True)
    with right:
        show.picture(_spotlight(training, k, judged, names[name]), f"All pixels of word {name}")
    show.chart(_bars(training, k, judged), key="sky-errors", alt="Wrong pixels for each word")


def _reference(training: Training, judged: Labeled) -> Mask:
    return models.true_mask(judged) if judged.mask else models.default_mask(training, judged.photo)


@cached("Tracing the errors")
def _counts(training: Training, k: int, judged: Labeled) -> NDArray[np.intp]:
    return models.words(training, k).errors(models.view(judged.photo), _reference(training, judged))


@cached("Tracing the errors")
def _error_picture(training: Training, k: int, judged: Labeled) -> bytes:
    found, truth = models.classic_mask(training, k, judged.photo), _reference(training, judged)
    return show.encode(plots.two_tone(models.view(judged.photo), found & ~truth, truth & ~found))


@cached("Tracing the errors")
def _bars(training: Training, k: int, judged: Labeled) -> str:
    errors, pixels = _counts(training, k, judged), _reference(training, judged).size
    return plots.error_bars(models.words(training, k), errors, pixels).to_json()


@cached("Tracing the errors")
def _spotlight(training: Training, k: int, judged: Labeled, word: int) -> bytes:
    pixels = models.view(judged.photo)
    return show.encode(plots.spotlight(pixels, models.words(training, k).nearest(pixels) == word))


@cached("Drawing the cloud")
def _cloud(training: Training, k: int) -> str:
    return plots.word_cloud(models.words(training, k), models.training_colors(training)).to_json()
