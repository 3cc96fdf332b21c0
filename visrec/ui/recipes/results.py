"""The top of the recipes page: one dish's answer, and the four classifiers compared."""

import streamlit as st

from visrec.plots import recipes as plots
from visrec.ui import show
from visrec.ui.cache import cached
from visrec.ui.recipes.table import Table
from visrec.ui.text import plain


def answer(table: Table, method: str, typed: str) -> None:
    found = table.answer(method, typed)
    notes = {"Unknown": found.unknown, "Known by their words only": found.partly_known}
    caveats = [f"{title}: {plain(', '.join(names))}." for title, names in notes.items() if names]
    if not found.ranking:
        st.info(" ".join(["Type an ingredient that some dish in the table has.", *caveats]))
        return
    caveat = f":gray[{' '.join(caveats)}]" if caveats else ""
    st.markdown(f"Closest cuisine: **{plain(next(iter(found.ranking)))}**. {caveat}")
    left, right = show.row(2, min_width=300)
    ranking, drivers = _answer_figures(table, method, typed)
    with left:
        show.chart(ranking, key="ranking", alt="The closest cuisines")
    with right:
        show.chart(drivers, key="drivers", alt="The ingredients that drove the answer")


def comparison(table: Table, folds: int) -> None:
    dishes = table.dishes()
    counts = (
        f"**{len(dishes):,} dishes, {len(dishes.cuisines)} cuisines, "
        f"{len(dishes.ingredients):,} ingredients**"
    )
    if table.is_sample:
        st.markdown(f"{counts}. :gray[A model-written sample: draw no conclusions from it.]")
    elif dishes.spellings != len(dishes.ingredients):
        st.markdown(f"{counts} :gray[({dishes.spellings:,} before folding case and spaces)]")
    else:
        st.markdown(counts)
    figure = _accuracy_figure(table, folds)
    show.chart(figure, key="accuracy", alt="Each classifier's cross-validated accuracy")


@cached("Drawing")
def _answer_figures(table: Table, method: str, typed: str) -> tuple[str, str]:
    found = table.answer(method, typed)
    return plots.ranking_figure(found, method).to_json(), plots.drivers_figure(found).to_json()


@cached("Cross-validating four classifiers")
def _accuracy_figure(table: Table, folds: int) -> str:
    accuracies = {method: each.accuracies for method, each in table.validations(folds).items()}
    return plots.accuracy_figure(accuracies).to_json()
