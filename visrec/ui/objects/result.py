"""The objects lab's main result: the picture, and each method's ranked matches."""

from collections.abc import Sequence
from pathlib import PurePosixPath

import streamlit as st

from visrec.core.classifier import Match
from visrec.core.histograms import SPACES, counted_colors, even_bins
from visrec.core.pixels import sample_pixels
from visrec.objects.experiments import unchanged_by_light
from visrec.plots import style
from visrec.plots.objects import squared, survival
from visrec.plots.ranking import ranking
from visrec.ui import show
from visrec.ui.cache import cached
from visrec.ui.objects import work
from visrec.ui.text import plain

_COLORS = 4000  # enough for a share in whole percent


def result(bench: work.Bench, query: work.Query) -> None:
    train, test, item = bench.collection.train, bench.collection.test, query.item
    picture, rankings = st.columns([1, 2], gap="medium")
    with rankings:
        columns = show.row(2)
    with picture.container(gap="xsmall"):
        unmodeled = "" if item.label in train.classes else ", which has no model"
        title = f"**Test picture:** {plain(item.label)}{unmodeled}" if item.is_test else "**Photo**"
        st.markdown(title)
        show.picture(squared(item.image), PurePosixPath(item.name).name)
    for column, (name, method) in zip(columns, bench.methods.items(), strict=True):
        model, scores = bench.model(method), work.query_scores(train, method, query)
        color = style.CLASSIC if name == "Classic" else style.DEFAULT
        with column:
            st.markdown(f"**{name}:** {_verdict(model.matches(scores)[0], query, model.classes)}")
            st.html(
                ranking(model.classes, scores[0], model.threshold, work.thumbnails(train), color)
            )
    left, right = st.columns(2, gap="medium", border=True)
    with left:
        st.markdown("**Move Light.** How much of this picture's histogram stays the same?")
        st.html(_survival(bench.classic.histograms, query))
    with right:
        st.markdown(_summary(bench) if test else "Add a second picture of a class to test on.")


@cached("Changing the light")
def _survival(histograms: work.Histograms, query: work.Query) -> str:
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


def _verdict(match: Match, query: work.Query, classes: Sequence[str]) -> str:
    """The answer in Markdown, marked right or wrong for a test picture."""
    (item,) = query.picture.items
    answer = plain(match.label) if match.accepted else "*reject*"
    if not item.is_test:
        return answer
    is_right = match.label == item.label if match.accepted else item.label not in classes
    return f"{answer} {':blue-badge[✓ right]' if is_right else ':red-badge[✗ wrong]'}"
