"""The recipes page's tabs after Steps."""

from functools import partial

import streamlit as st

from visrec import recipes
from visrec.data import exports
from visrec.recipes import METHODS
from visrec.recipes.reader import MAX_MEGABYTES
from visrec.ui.kit import settings, show
from visrec.ui.kit.evaluation_panel import evaluation_downloads, evaluation_panel
from visrec.ui.kit.page import reporting, step
from visrec.ui.kit.text import plain
from visrec.ui.labs.recipes import plots, work
from visrec.ui.labs.recipes.inputs import pick_cuisine
from visrec.ui.labs.recipes.work import Cookbook, DishFile, Kaggle
from visrec.ui.pickers.files import pick_file


def cuisines(table: Cookbook) -> None:
    counts = table.counts()
    with step("What gives a cuisine away", "Guess first, and then choose a cuisine."):
        cuisine = pick_cuisine(table)
        left, right = show.row(2, min_width=300)
        if telling := counts.telling(cuisine, top=8):
            rows = [(name, f"{inside:.1%}", f"{outside:.1%}") for name, inside, outside in telling]
            left.html(plots.sheet(("Ingredient", "Here", "Elsewhere"), rows))
            left.caption("The share of dishes with each: common here, and rare elsewhere.")
        else:
            left.info("No ingredient is more common in this cuisine than in the others.")
        right.html(plots.bars(table.model("logistic").strongest(cuisine), ".2f"))
        right.caption("Logistic regression's largest weights. A rare but sure sign weighs most.")
    with step("Dishes of each cuisine", "A classifier learns a small cuisine from few examples."):
        sizes = dict(zip(counts.cuisines, counts.sizes, strict=True))
        st.html(plots.bars({name: sizes[name] for name in counts.largest_first()}, ",.0f"))


def evaluate(table: Cookbook, folds: int) -> None:
    st.caption("Every dish is classified by a model that was trained on the other folds.")
    with st.container(width=300):
        settings.again("folds")
    explain = _in_common if isinstance(table, Kaggle) else None
    evaluations = work.evaluations(table, folds)
    evaluation_panel(evaluations, work.exhibits(table), key="recipes", instead_of_items=explain)


def _in_common(actual: str, predicted: str) -> None:
    st.markdown(f"What **{plain(actual)}** and **{plain(predicted)}** dishes have in common:")
    shares = recipes.kaggle_fit().counts.in_common(actual, predicted)
    rows = [(name, f"{first:.0%}", f"{second:.0%}") for name, first, second in shares]
    st.html(plots.sheet(("Ingredient", actual, predicted), rows))
    st.caption("Kaggle's dishes do not ship with visrec. Upload its train.json to read them here.")


def downloads(table: Cookbook, folds: int) -> None:
    best = recipes.best_method(table.validations(folds))
    with (
        step(
            "Kaggle submission",
            f"**{METHODS[best]}** did best in cross-validation. It was trained again on all "
            f"{table.counts().sizes.sum():,.0f} dishes to classify yours.",
        ),
        reporting(),
    ):
        label = "Dishes to classify, such as test.json"
        if file := pick_file(label, "test dishes", max_megabytes=MAX_MEGABYTES):
            if isinstance(table, DishFile) and table.file.shared:
                st.warning("This is trained on the small sample. Choose Kaggle's table above.")
            rows = work.submission(table, best, file)
            label = f"id,cuisine for {len(rows) - 1:,} dishes (CSV)"
            show.download(label, partial(exports.csv_table, rows, bom=False), "submission.csv")

    text = "These come from cross-validation. The sample shows how to lay out a table."
    with step("Results", text, controls=("folds",)):
        if isinstance(table, DishFile):
            evaluations, exhibits = work.evaluations(table, folds), work.exhibits(table)
            evaluation_downloads(evaluations, exhibits, key="recipes", title="Recipes")
        with st.container(horizontal=True):
            by_fold = partial(exports.csv_table, work.accuracy_rows(table.validations(folds)))
            show.download("Accuracy of each fold (CSV)", by_fold, "folds.csv")
            show.download("The sample table (CSV)", recipes.SAMPLE.read_bytes, "dishes.csv")
