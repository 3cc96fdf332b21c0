"""The objects lab's Reject, Evaluate and Download tabs."""

import streamlit as st

from visrec.core.reject import TradeOff
from visrec.data import exports
from visrec.data.bundled import CREDITS, SAMPLES
from visrec.data.collection.items import Collection
from visrec.objects.experiments import reject_curve
from visrec.plots.confusion import trade_off_figure
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.plots.ranking import number
from visrec.ui.kit import show
from visrec.ui.kit.evaluation_panel import evaluation_downloads, evaluation_panel
from visrec.ui.kit.model_panel import model_panel
from visrec.ui.labs.objects import work
from visrec.ui.server.cache import cached


def reject(bench: work.Bench) -> None:
    train, test = bench.collection.train, bench.collection.test
    st.markdown(
        "Some class is always the closest, so a poor best score must be rejected. Each threshold "
        "comes from the training pictures alone: classes are left out in turn, to see what an "
        "unknown object scores. **Strictness** moves it, and recomputes nothing."
    )
    for column, (name, method) in zip(
        st.columns(2, gap="medium"), bench.methods.items(), strict=True
    ):
        threshold = bench.model(method).threshold
        with column:
            st.markdown(f"**{name}:** rejects below {number(threshold)}")
            if (curve := _curve(train, method, test)) is None:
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
    if bench.loaded:
        st.warning("The loaded model may have been trained on some of these test pictures.")
    evaluation_panel(
        evaluations, _exhibits(bench), key="objects", training=lambda: bench.evaluations(train)
    )


def downloads(bench: work.Bench) -> None:
    model_panel(
        {name: bench.model(method) for name, method in bench.methods.items()},
        key="objects",
        check=work.check_model,
    )
    if test := bench.collection.test:
        histograms, classic = bench.classic.histograms, bench.classic
        title = (
            f"Objects (classic: {histograms.space} {'×'.join(map(str, histograms.bins))}, "
            f"{classic.model}{'' if classic.model == 'gaussian' else ', ' + classic.measure})"
        )
        evaluation_downloads(bench.evaluations(test), _exhibits(bench), key="objects", title=title)
    show.download("Template: staged pictures with sidecar files (zip)", _template, "staged.zip")


@cached("Testing")
def _curve(train: Collection, method: work.Method, test: Collection) -> TradeOff | None:
    return reject_curve(work.fitted(train, method), work.scores(train, method, test), test.labels)


def _exhibits(bench: work.Bench) -> Exhibits:
    """A mistake is shown beside the picture of the wrong class that is nearest in color."""
    train, test = bench.collection.train, bench.collection.test
    histograms = bench.classic.histograms
    colors = (
        work.histograms_of(train, histograms, train),
        work.histograms_of(train, histograms, test),
    )
    return picture_exhibits(bench.collection, dict.fromkeys(bench.methods, colors))


def _template() -> bytes:
    files = [(path.name, path.read_bytes()) for path in sorted((SAMPLES / "staged").iterdir())]
    rows = CREDITS.read_bytes().splitlines(keepends=True)
    credit = b"".join(row for row in rows if row.startswith((b"file,", b"staged/")))
    return exports.zip_archive([*files, ("CREDITS.csv", credit)])
