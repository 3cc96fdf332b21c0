"""The scenes lab's Evaluate and Download tabs."""

import streamlit as st

from visrec import scenes
from visrec.data import exports
from visrec.data.collection.items import Collection
from visrec.plots import style
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.plots.report import NO_THRESHOLD
from visrec.ui.kit import rungs, settings, show
from visrec.ui.kit.classifying import evaluate_each
from visrec.ui.kit.evaluation_panel import evaluation_downloads, evaluation_panel
from visrec.ui.kit.model_panel import model_button
from visrec.ui.labs.scenes import work
from visrec.ui.labs.scenes.result import classic_score


def evaluate(collection: Collection, bins: int) -> None:
    methods = work.methods_for(collection.train, bins, collection.test)
    evaluations = evaluate_each(methods, collection.test)
    slider, score = st.columns([1, 2], gap="large", vertical_alignment="center")
    with slider:
        settings.again("channel-bins", "Evaluate")
    with score:
        rungs.heading("Classic", "", "")
        classic_score(collection, "evaluated")
    evaluation_panel(
        evaluations,
        _exhibits(collection, bins),
        key="scenes",
        training=lambda: evaluate_each(methods, collection.train),
    )


def downloads(collection: Collection, bins: int, trained_on: str) -> None:
    def numbers() -> bytes:
        header = ["file", "class", "side", *(f"{c}{b}" for c in "RGB" for b in range(bins))]
        rows = []
        folded = any(item.fold is not None for item in collection.items)
        for item in (collection.train if folded else collection).items:
            counts = scenes.count_pixels(item.image, bins=bins, mask=item.mask).counts
            rows.append([item.name, item.label, "test" if item.is_test else "train", *counts.flat])
        return exports.csv_table([header, *rows])

    with st.container(horizontal=True):
        show.download(f"Each picture's {3 * bins} numbers (CSV)", numbers, "scenes-histograms.csv")
        for name, method in work.methods_for(collection.train, bins).items():
            model_button(name, method.model(), "scenes")
    evaluations = work.evaluations(collection.train, bins, collection.test)
    notes = [trained_on, f"Classic: {bins} bins per channel.", NO_THRESHOLD]
    evaluation_downloads(
        evaluations, _exhibits(collection, bins), key="scenes", title="Scenes", notes=notes
    )


def _exhibits(collection: Collection, bins: int) -> Exhibits:
    """A mistake is shown beside the picture of the wrong class that is nearest in color."""
    classic = work.ClassicScenes(collection.train, bins)
    colors = classic.features(collection.train), classic.features(collection.test)
    return picture_exhibits(collection, dict.fromkeys(style.RUNGS, colors), {"Classic": "distance"})
