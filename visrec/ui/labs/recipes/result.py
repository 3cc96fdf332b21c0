"""The top of the recipes page: one dish's answer, and the four classifiers compared."""

import streamlit as st

from visrec.ui.kit import show
from visrec.ui.kit.text import plain
from visrec.ui.labs.recipes import plots
from visrec.ui.labs.recipes.work import DishFile

ON_KAGGLE = (
    "Real recipes turn the order around: on Kaggle's 39,774 dishes, the textbook's figures for "
    "Gaussian, Bernoulli and logistic are 0.38, 0.68 and 0.77."
)


def answer(table: DishFile, method: str, typed: str) -> None:
    found = table.answer(method, typed)
    notes = {"Unknown": found.unknown, "Known by their words only": found.partly_known}
    caveats = [f"{title}: {plain(', '.join(names))}." for title, names in notes.items() if names]
    if not found.ranking:
        st.info(" ".join(["Type an ingredient that some dish in the table has.", *caveats]))
        return
    caveat = f":gray[{' '.join(caveats)}]" if caveats else ""
    winner = plain(next(iter(found.ranking)))
    st.markdown(f"Closest cuisine: **{winner}**. {caveat}")
    left, right = show.row(2, min_width=300)
    left.html(plots.ranking_bars(found))
    left.caption("SVM score; above 0 means yes." if method == "words" else "Probability.")
    right.html(plots.driver_bars(found))
    right.caption(f"Each ingredient's push toward {winner}.")


def comparison(table: DishFile, folds: int) -> None:
    dishes = table.dishes()
    counts = (
        f"**{len(dishes):,} dishes, {len(dishes.cuisines)} cuisines, "
        f"{len(dishes.ingredients):,} ingredients**"
    )
    if table.file.shared:
        st.markdown(f"{counts}. :gray[A model-written sample: draw no conclusions from it.]")
    elif dishes.spellings != len(dishes.ingredients):
        st.markdown(f"{counts} :gray[({dishes.spellings:,} before folding case and spaces)]")
    else:
        st.markdown(counts)
    accuracies = {method: each.accuracies for method, each in table.validations(folds).items()}
    st.html(plots.accuracy_bars(accuracies))
    note = ON_KAGGLE if table.file.shared else ""
    st.caption(f"Cross-validated accuracy, from 0 to 1, with a dot for each fold. {note}")
