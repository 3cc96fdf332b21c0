"""The objects lab's main result: the picture, and each method's ranked matches."""

import streamlit as st

from visrec.core.histograms import SPACES, counted_colors, even_bins
from visrec.core.speed import sample_pixels
from visrec.objects.experiments import unchanged_by_light
from visrec.ui.kit import answers
from visrec.ui.kit.model_panel import show_loaded
from visrec.ui.kit.training import Departure, show_training
from visrec.ui.labs.objects import work
from visrec.ui.labs.objects.plots import squared, survival
from visrec.ui.server.cache import cached

_COLORS = 4000  # enough for a share in whole percent


def result(bench: work.Bench, query: work.LitPicture, departures: list[Departure]) -> str:
    """Returns what the models were trained on, in words."""
    train, test, item = bench.collection.train, bench.collection.test, query.item
    picture, *places = answers.places()
    with picture:
        answers.question(item, squared(item.image), train.classes)
    for place, (name, method) in zip(places, bench.methods.items(), strict=True):
        model, (scores,) = bench.model(method), work.query_scores(method, query)
        with place:
            actual = item.label if name in bench.scored.methods else ""
            answers.answer(name, model, scores, actual, answers.class_thumbnails(train))
    details = answers.details()
    with details:
        if bench.loaded:
            show_loaded("objects", bench.loaded, train, test)
        trained_on = show_training("objects", train, departures)
    left, right = details.columns(2, gap="medium", border=True)
    with left:
        st.markdown("**Move Light.** How much of this picture's histogram stays the same?")
        st.html(_survival(bench.classic.histograms, query))
    with right:
        st.markdown(
            _summary(bench.scored) if test else "Add a second picture of a class to test on."
        )
    return trained_on


@cached("Changing the light")
def _survival(histograms: work.HistogramSettings, query: work.LitPicture) -> str:
    (item,) = query.picture.items
    colors = sample_pixels(counted_colors(item.image, item.mask)[None], _COLORS)[None]
    shares = {}
    for space in SPACES:
        bins = even_bins(space, histograms.in_space(space).bins)
        shares[space] = unchanged_by_light(bins, colors, None, query.stops, query.warmth)
    return survival(shares)


def _summary(bench: work.Bench) -> str:
    test = bench.collection.test
    evaluations = bench.evaluations(test)
    rights = ", ".join(f"{name} **{found.right:,}**" for name, found in evaluations.items())
    text = f"**Right, of all {len(test):,} test pictures** in their own light: {rights}."
    if unmodeled := sum(evaluations["Classic"].row == len(evaluations["Classic"].classes)):
        text += f" For {unmodeled:,} of them there is no model, so the right answer is to reject."
    return text
