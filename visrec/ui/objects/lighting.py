"""The Lighting tab: which color spaces survive a change of light."""

from dataclasses import replace

import streamlit as st

from visrec.core.histograms import SPACES
from visrec.core.matchers import intersection
from visrec.data.arrays import shrink
from visrec.data.collection import Collection
from visrec.objects import experiments, explain
from visrec.objects.classic import color_bins_of
from visrec.plots.objects import lighting_figure
from visrec.ui import show
from visrec.ui.cache import cached
from visrec.ui.objects import work
from visrec.ui.objects.result import verdict

MAX_PICTURES = 30


def lighting(bench: work.Bench, query: work.Query) -> None:
    train = bench.collection.train
    in_spaces = {space: _in_space(bench.classic, space) for space in SPACES}
    st.markdown(
        "Move **Light**. Each space sees the picture in its own bins; the figure is how much of "
        "its histogram stays the same as under the original light."
    )
    for cell, (space, classic) in zip(show.row(4, 140), in_spaces.items(), strict=True):
        picture, unchanged = _as_seen(train, classic, query)
        (match,) = work.fitted(train, classic).matches(work.query_scores(train, classic, query))
        with cell:
            st.markdown(f"**{space}: {unchanged:.0%} the same**")
            st.caption(verdict(match, query, train.classes))
            with st.container(width=150):
                show.picture(picture)

    if tried := _some_modeled(bench.collection):
        methods = {"Default": None, **in_spaces}
        accuracies = {
            name: _accuracies(train, method, tried, query.warmth)
            for name, method in methods.items()
        }
        figure = show.drawn(lighting_figure, experiments.STOPS, accuracies, query.stops)
        show.chart(figure, key="object-light", alt="Accuracy of each color space against the light")
        st.caption(f"On {len(tried)} test pictures, with models learned under the original light.")


def _in_space(classic: work.Classic, space: str) -> work.Classic:
    bins = (*classic.histograms.bins, 8)[: len(SPACES[space].axes)]
    return replace(classic, histograms=replace(classic.histograms, space=space, bins=bins))


@cached("Drawing")
def _as_seen(train: Collection, classic: work.Classic, query: work.Query) -> tuple[bytes, float]:
    bins = color_bins_of(work.fitted(train, classic).describer)
    item, (original,) = query.item, query.picture.images
    before, after = bins.histogram(original, item.mask), bins.histogram(item.image, item.mask)
    quantized = shrink(explain.quantize(bins, item.image, item.mask), 300)
    return show.encode(quantized), float(intersection(before[None], after[None])[0, 0])


@cached("Choosing pictures")
def _some_modeled(collection: Collection) -> Collection:
    classes = set(collection.train.classes)
    items = collection.test.where(lambda item: item.label in classes).items
    return Collection(items[:: len(items) // MAX_PICTURES + 1])


@cached("Trying each light")
def _accuracies(
    train: Collection, method: work.Method, pictures: Collection, warmth: float
) -> tuple[float, ...]:
    return tuple(experiments.accuracy_by_light(work.fitted(train, method), pictures, warmth))
