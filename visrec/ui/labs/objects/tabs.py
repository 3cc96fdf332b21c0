"""The objects lab's Lighting, Reject, Evaluate and Download tabs."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import streamlit as st

from visrec.core import color
from visrec.core.histograms import SPACES
from visrec.data.bundled import CREDITS, SAMPLES
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.objects.experiments import STOPS, reject_curve
from visrec.plots import layers
from visrec.plots.confusion import trade_off_figure
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.plots.ranking import figure, number
from visrec.ui.kit import page, rungs, settings, show, viewer
from visrec.ui.kit.classifying import Learner
from visrec.ui.kit.evaluation_panel import evaluation_downloads, evaluation_panel
from visrec.ui.kit.model_panel import model_panel
from visrec.ui.labs.objects import work
from visrec.ui.labs.objects.light import LIGHTS, LitPicture
from visrec.ui.labs.objects.plots import lighting_figure
from visrec.ui.labs.objects.result import show_score
from visrec.ui.server.cache import cached

_LIT_PICTURES = 30


def lighting(bench: work.Bench, query: LitPicture) -> None:
    train, classes = bench.collection.train, set(bench.collection.train.classes)
    modeled = [item for item in bench.collection.test.items if item.label in classes]
    if not modeled:
        raise InputError("There is nothing to test on. Give a class a second, different picture.")
    modeled = [item for item in modeled if item.fold == modeled[0].fold]
    tried = Collection(tuple(modeled[:: len(modeled) // _LIT_PICTURES + 1]))
    classic = replace(bench.classic, train=work.thinned(train))
    methods: dict[str, Learner] = {
        space: replace(classic, histograms=classic.histograms.in_space(space)) for space in SPACES
    }
    methods["Refined"] = work.RefinedObjects(train)
    with page.step(
        "Which color spaces survive?",
        f"The models stay as they are, and {len(tried)} test pictures are shown to them under "
        "another light. RGB and Lab move with the brightness. HSV keeps it on one axis, value, "
        "which you can give a single bin. The rg space divides it out.",
        source=color.relight,
        controls=("light",),
    ):
        accuracies = {
            name: work.accuracy_by_light(method.fair_to(modeled[0]), tried, query.warmth)
            for name, method in methods.items()
        }
        left, right = st.columns([1, 3], vertical_alignment="center")
        with left:
            viewer.view(query.layer, key="lighting", alt="The picture under this light")
        with right:
            show.chart(
                show.drawn(lighting_figure, STOPS, accuracies),
                key="object-light",
                alt="Accuracy of each color space against the light",
                moves=[layers.moving_trace("light", 0, x=np.c_[LIGHTS, LIGHTS])],
            )


def reject(bench: work.Bench) -> None:
    st.markdown(
        "A higher threshold rejects more unknown objects, but also more known ones. Each method "
        "sets its own from the training pictures alone: it leaves classes out in turn, to see what "
        "an unknown object scores. **Strictness** moves the threshold from there."
    )
    settings.again("strictness", "Reject")
    for cell, name in zip(show.row(len(bench.methods), 260), bench.methods, strict=True):
        with cell:
            counts, chart, cursor = _trade_off(replace(bench.only(name), strictness=0), name)
            viewer.view(counts, key=f"reject-{name}")
            if chart:
                alt = "Accepted and rejected, by threshold"
                show.chart(chart, key=f"reject-{name}", alt=alt, moves=[cursor])
            else:
                st.info(
                    "The curve needs test pictures of both known and unknown objects. "
                    "Under Test conditions, raise **Classes never taught**."
                )


@cached("Testing")
def _trade_off(bench: work.Bench, name: str) -> tuple[layers.Layer, str, layers.Layer]:
    """The counts at each strictness, the chart if there can be one, and its moving line."""
    method, test = bench.methods[name], bench.collection.test
    model, scores, counts = method.model(), method.scores(test), []
    thresholds = [each.threshold for each in bench.by_strictness(method)]
    is_known = np.isin(test.labels, model.classes)
    for threshold in thresholds:
        accepted = scores.max(axis=1) >= threshold
        words = (
            f"It accepts {accepted[is_known].sum()} of {is_known.sum()} pictures of known objects, "
            f"and rejects {(~accepted[~is_known]).sum()} of {(~is_known).sum()} of unknown ones."
        )
        counts.append(figure(f"{name} threshold: {number(threshold)}", words))
    chart = ""
    if curve := reject_curve(model, scores, test.labels):
        chart = trade_off_figure(curve).to_json()
    cursor = layers.moving_trace("strictness", 2, x=np.c_[thresholds, thresholds])
    return layers.frames("strictness", counts), chart, cursor


def evaluate(bench: work.Bench) -> None:
    train, test = bench.collection.train, bench.collection.test
    evaluations = bench.evaluations(test)
    sliders, scores = st.columns([1, 2], gap="large", vertical_alignment="center")
    with sliders:
        settings.again("bins", "Evaluate")
        settings.again("strictness", "Evaluate")
    with scores:
        for cell, name in zip(show.row(len(evaluations), 100), evaluations, strict=True):
            with cell:
                rungs.heading(name, "", "")
                show_score(bench, name, f"evaluated-{name}")
    evaluation_panel(
        evaluations, _exhibits(bench), key="objects", training=lambda: bench.evaluations(train)
    )


def downloads(bench: work.Bench, trained_on: str) -> None:
    model_panel(
        {name: bench.model(method) for name, method in bench.methods.items()},
        key="objects",
        check=work.check_model,
    )
    if test := bench.collection.test:
        scored = bench.scored
        notes = [trained_on, *_settings(scored)]
        evaluation_downloads(
            scored.evaluations(test), _exhibits(scored), key="objects", title="Objects", notes=notes
        )
    show.download("Example of a set with boxes in sidecar files (zip)", _template, "boxed.zip")


def _settings(bench: work.Bench) -> Iterator[str]:
    """For the report: each method's settings and threshold."""
    classic = bench.classic
    measure = "" if classic.object_model == "gaussian" else f", {classic.measure}"
    yield f"Classic: {classic.histograms}, {classic.object_model}{measure}."
    if bench.loaded:
        yield f"Loaded: {bench.loaded.name}, as it was saved."
    for name, method in bench.methods.items():
        moved = "" if name == "Loaded" else f", at strictness {bench.strictness:g}"
        yield f"{name} rejects below a threshold of {number(bench.model(method).threshold)}{moved}."


def _exhibits(bench: work.Bench) -> Exhibits:
    """A mistake is shown beside the picture of the wrong class that is nearest in color."""
    train, test = bench.collection.train, bench.collection.test
    colors = bench.classic.features(train), bench.classic.features(test)
    return picture_exhibits(bench.collection, dict.fromkeys(bench.methods, colors))


def _template() -> list[tuple[str, bytes]]:
    files = [(path.name, path.read_bytes()) for path in sorted((SAMPLES / "boxed").iterdir())]
    rows = CREDITS.read_bytes().splitlines(keepends=True)
    credit = b"".join(row for row in rows if row.startswith((b"file,", b"boxed/")))
    return [*files, ("CREDITS.csv", credit)]
