"""The recipes page's tabs after Steps."""

from collections import Counter
from functools import partial

import streamlit as st

from visrec import recipes
from visrec.data import exports
from visrec.recipes import METHODS
from visrec.recipes.reader import MAX_MEGABYTES
from visrec.ui.kit import show
from visrec.ui.kit.evaluation_panel import evaluation_downloads, evaluation_panel
from visrec.ui.kit.page import reporting, step
from visrec.ui.labs.recipes import plots, work
from visrec.ui.labs.recipes.inputs import pick_cuisine
from visrec.ui.labs.recipes.work import DishFile
from visrec.ui.pickers.files import pick_file


def cuisines(table: DishFile) -> None:
    counts = table.counts()
    with step("Telling ingredients", "Common in this cuisine, and rare in the others."):
        cuisine = pick_cuisine(table)
        if telling := counts.telling(cuisine):
            figure = plots.telling_figure(cuisine, telling)
            show.chart(figure, key="telling", alt="The cuisine's telling ingredients")
        else:
            st.info("No ingredient is more common in this cuisine than in the others.")
    largest = counts.sizes.max() / counts.sizes.sum()
    with step("Dishes of each cuisine", f"Always guessing the largest gets {largest:.1%} right."):
        sizes = Counter(dict(zip(counts.cuisines, counts.sizes, strict=True)))
        figure = plots.values_figure(dict(sizes.most_common()), "Dishes")
        show.chart(figure, key="sizes", alt="The number of dishes of each cuisine")


def evaluate(table: DishFile, method: str, folds: int) -> None:
    st.caption("Every dish is classified by a model that was trained on the other folds.")
    evaluation_panel(work.evaluations(table, method, folds), work.exhibits(table), key="recipes")


def downloads(table: DishFile, method: str, folds: int) -> None:
    best = recipes.best_method(table.validations(folds))
    with (
        step(
            "Kaggle submission",
            f"**{METHODS[best]}** did best in cross-validation. It is trained again on all "
            f"{len(table.dishes()):,} dishes to classify yours.",
        ),
        reporting(),
    ):
        label = "Dishes to classify, such as test.json"
        if file := pick_file(label, "test dishes", max_megabytes=MAX_MEGABYTES):
            if table.file.shared:
                st.warning("This is trained on the small sample. First upload train.json above.")
            rows = table.submission(best, file)
            label = f"id,cuisine for {len(rows) - 1:,} dishes (CSV)"
            show.download(label, partial(exports.csv_table, rows, bom=False), "submission.csv")

    with step("Results", "From cross-validation. The sample shows how to lay out a table."):
        evaluations = work.evaluations(table, method, folds)
        evaluation_downloads(evaluations, work.exhibits(table), key="recipes", title="Recipes")
        with st.container(horizontal=True):
            by_fold = partial(exports.csv_table, table.accuracy_rows(folds))
            show.download("Accuracy of each fold (CSV)", by_fold, "folds.csv")
            show.download("The sample table (CSV)", recipes.SAMPLE.read_bytes, "dishes.csv")
