"""The top of the recipes page: one dish's answers, and the four classifiers compared."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from visrec.plots import layers
from visrec.recipes import METHODS, Validation
from visrec.ui.kit import rungs, show, viewer
from visrec.ui.kit.text import plain
from visrec.ui.labs.recipes import plots, work
from visrec.ui.labs.recipes.work import Cookbook, Kaggle
from visrec.ui.server import waiting


def answers(table: Cookbook, classic: str, typed: str) -> None:
    if not (refined := work.answer(table, "words", typed)).ranking:
        unknown = f" Unknown: {plain(', '.join(refined.unknown))}." if refined.unknown else ""
        st.info(f"Type an ingredient that some dish in the table has.{unknown}")
        return
    methods = {"Classic": classic, "Refined": "words"}
    for cell, (rung, method) in zip(show.row(2, min_width=280), methods.items(), strict=True):
        found = work.answer(table, method, typed)
        winner = plain(next(iter(found.ranking), "no answer"))
        with cell:
            rungs.heading(rung, METHODS[method], winner, is_answer=method == "words")
            st.html(plots.ranking_bars(found, method, shown=3))
            notes = {"Unknown": found.unknown, "New, but its words are known": found.partly_known}
            caveats = [f"{what}: {plain(', '.join(each))}." for what, each in notes.items() if each]
            st.caption(" ".join([meaning(method), *caveats]))


def meaning(method: str) -> str:
    return "A score above 0 means yes." if method == "words" else "Each cuisine's probability."


def comparison(table: Cookbook, folds: int) -> None:
    st.markdown("**Accuracy:** the share of unseen dishes that get the right cuisine")
    view_by_folds(table, folds, plots.accuracy_bars, key="accuracies")
    counts = table.counts()
    sizes = (
        f"{counts.sizes.sum():,.0f} dishes, {len(counts.cuisines)} cuisines, "
        f"{len(counts.ingredients):,} ingredients"
    )
    if isinstance(table, Kaggle):
        source = "Kaggle's real recipes"
    elif table.file.shared:
        source = "A model-written sample, too small and tidy to rank the classifiers"
    else:
        source, spellings = "Your table", table.dishes().spellings
        if spellings != len(counts.ingredients):
            sizes += f" ({spellings:,} if capitals and spaces count)"
    st.caption(f"{source}: {sizes}. Each dot is one fold, a part that was held out for testing.")


def view_by_folds(
    table: Cookbook, folds: int, draw: Callable[[dict[str, Validation]], str], *, key: str
) -> None:
    """`draw` the results for the folds slider's every stop that is known."""
    known = {folds: table.validations(folds)}
    if waiting.is_ahead(others := partial(work.by_folds, table)):
        known |= others()
    frames = [
        draw(known[each]) if each in known else _waiting(draw(known[folds]))
        for each in viewer.stops("folds")
    ]
    viewer.view(layers.frames("folds", frames), key=key)


def _waiting(html: str) -> str:
    return f'<div style="opacity: .3" aria-busy="true">{html}</div>'
