"""The objects lab's Lighting, Reject, Evaluate and Download tabs."""

from collections.abc import Iterator
from dataclasses import replace

import streamlit as st

from visrec.core import color
from visrec.core.histograms import SPACES
from visrec.data.bundled import CREDITS, SAMPLES
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.objects.experiments import STOPS, reject_curve
from visrec.plots.confusion import trade_off_figure
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.plots.ranking import number
from visrec.ui.kit import page, show
from visrec.ui.kit.classifying import Learner
from visrec.ui.kit.evaluation_panel import evaluation_downloads, evaluation_panel
from visrec.ui.kit.model_panel import model_panel
from visrec.ui.labs.objects import work
from visrec.ui.labs.objects.plots import lighting_figure

_LIT_PICTURES = 30


def lighting(bench: work.Bench, query: work.LitPicture) -> None:
    train, classes = bench.collection.train, set(bench.collection.train.classes)
    modeled = [item for item in bench.collection.test.items if item.label in classes]
    if not modeled:
        raise InputError("There is nothing to test on. Give a class a second, different picture.")
    modeled = [item for item in modeled if item.fold == modeled[0].fold]
    tried = Collection(tuple(modeled[:: len(modeled) // _LIT_PICTURES + 1]))
    methods: dict[str, Learner] = {"Refined": work.RefinedObjects(train)}
    for space in SPACES:
        methods[space] = replace(bench.classic, histograms=bench.classic.histograms.in_space(space))
    with page.step(
        "Which spaces survive?",
        f"The models were learned under the original light, and {len(tried)} test pictures are "
        "shown to them under another. A stop doubles the light. RGB and Lab move with brightness; "
        "HSV keeps it on one axis, which you can give a single bin; rg divides it out, and so "
        "cannot tell black from white. Try a colored light too, under Test conditions.",
        r"r = \frac{R}{R + G + B} \quad g = \frac{G}{R + G + B}",
        (color.relight, color.rgb_to_chromaticity),
    ):
        accuracies = {
            name: work.accuracy_by_light(method.fair_to(modeled[0]), tried, query.warmth)
            for name, method in methods.items()
        }
        figure = show.drawn(lighting_figure, STOPS, accuracies, query.stops)
        show.chart(figure, key="object-light", alt="Accuracy of each color space against the light")


def reject(bench: work.Bench) -> None:
    test = bench.collection.test
    st.markdown(
        "Some class is always the closest, so a poor best score must be rejected. Each threshold "
        "comes from the training pictures alone: classes are left out in turn, to see what an "
        "unknown object scores. **Strictness** moves it, and recomputes nothing."
    )
    for column, (name, method) in zip(
        st.columns(len(bench.methods), gap="medium"), bench.methods.items(), strict=True
    ):
        threshold = bench.model(method).threshold
        with column:
            st.markdown(f"**{name}:** rejects below {number(threshold)}")
            if (curve := reject_curve(method.model(), method.scores(test), test.labels)) is None:
                st.info(
                    "The curve needs test pictures both with and without a model. "
                    "Under Test conditions, leave a class without one."
                )
                continue
            found = bench.evaluations(test)[name]
            is_known = found.row < len(found.classes)
            st.caption(
                f"It accepts {found.accepted[is_known].sum()} of {is_known.sum()} modeled test "
                f"pictures, and rejects {(~found.accepted[~is_known]).sum()} of "
                f"{(~is_known).sum()} unmodeled ones."
            )
            figure = show.drawn(trade_off_figure, curve, threshold)
            show.chart(figure, key=f"reject-{name}", alt="Accepted and rejected, by threshold")


def evaluate(bench: work.Bench) -> None:
    train, test = bench.collection.train, bench.collection.test
    evaluations = bench.evaluations(test)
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
    show.download("Template: staged pictures with sidecar files (zip)", _template, "staged.zip")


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
    files = [(path.name, path.read_bytes()) for path in sorted((SAMPLES / "staged").iterdir())]
    rows = CREDITS.read_bytes().splitlines(keepends=True)
    credit = b"".join(row for row in rows if row.startswith((b"file,", b"staged/")))
    return [*files, ("CREDITS.csv", credit)]
