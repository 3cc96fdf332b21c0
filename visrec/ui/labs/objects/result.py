"""The objects lab's main result: the picture, and each method's ranked matches."""

from dataclasses import replace

import streamlit as st

from visrec.core.histograms import SPACES, counted_colors, even_bins
from visrec.core.speed import sample_pixels
from visrec.data import weights
from visrec.objects.experiments import unchanged_by_light
from visrec.ui.kit import answers, rungs
from visrec.ui.kit.model_panel import show_loaded
from visrec.ui.kit.training import Departure, show_training
from visrec.ui.labs.objects import work
from visrec.ui.labs.objects.plots import squared, survival
from visrec.ui.server.cache import cached

_COLORS = 4000  # enough for a share in whole percent


def result(
    bench: work.Bench, query: work.LitPicture, departures: list[Departure]
) -> tuple[work.Bench, str]:
    """Returns the bench with every rung that is ready, and what its models were trained on."""
    train, test, item = bench.collection.train, bench.collection.test, query.item
    picture, *places = answers.places(rungs.count())
    with picture:
        answers.question(item, squared(item.image), train.classes)
    for place, name in zip(places, bench.methods, strict=False):
        with place:
            _answer(bench, name, query, is_best=name == "Refined" and not weights.is_available())
    if work.PretrainedObjects(train).has_seen(test):
        bench = replace(bench, has_network=True)
    for place in places[2:]:
        with place:
            if bench.has_network and rungs.has_network_for(lambda: work.seen_by_network(query)):
                _answer(bench, "Pretrained", query, is_best=True)
            else:
                rungs.stand_in()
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
    return bench, trained_on


def _answer(bench: work.Bench, name: str, query: work.LitPicture, is_best: bool) -> None:
    method = bench.methods[name]
    (scores,), pictures = work.query_scores(method, query), bench.collection.train
    answers.answer(
        name,
        bench.model(method),
        scores,
        query.item.label if name in bench.scored.methods else "",
        answers.class_thumbnails(pictures),
        algorithm=method.algorithm,
        is_best=is_best,
    )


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
    if any(item.fold is not None for item in test.items):
        text += (
            " Each is tested by a model that was trained without it, one of each class at a time."
        )
    return text
