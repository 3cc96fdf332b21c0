"""The one evaluation panel: the methods side by side, and a matrix whose cells open."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial

import streamlit as st

from visrec.core.evaluation import Evaluation
from visrec.plots import report
from visrec.plots.confusion import confusion_figure
from visrec.plots.exhibits import Exhibits, answer_cards
from visrec.ui.kit import settings, show
from visrec.ui.kit.paging import one_page
from visrec.ui.kit.text import plain

Cell = tuple[int, int]
MAX_LISTED_CELLS = 500


def evaluation_panel(
    evaluations: report.Evaluations,
    exhibits: Exhibits,
    *,
    key: str,
    training: Callable[[], report.Evaluations] | None = None,
) -> None:
    """Compare methods on the same test items. `training` evaluates them on the training items."""
    st.table(report.summary_table(evaluations), border="horizontal")
    if any(evaluation.can_reject for evaluation in evaluations.values()):
        st.caption(
            f"On test {exhibits.noun} only. To reject is right for a class that has no model and "
            "wrong for one that has; “closest class right” leaves rejection out."
        )

    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        methods = list(evaluations)
        method = next((name for name in methods if len(evaluations[name].mistakes)), methods[0])
        if len(methods) > 1:
            width = 190 if len(methods) == 2 else 240
            with st.container(width=width):
                method = settings.choice("Matrix of", methods, method, key="matrix")
        shares = settings.choice("Cells show", ["Counts", "Shares"], key="cells") == "Shares"
        label = f"Also count the training {exhibits.noun}"
        counts_training = training and settings.toggle(label, key="count-training")

    evaluation = evaluations[method]
    if training and counts_training:
        evaluation = evaluation.followed_by(training()[method])
        st.warning(
            f"With the training {exhibits.noun}, as in the classic table: {evaluation.right:,} of "
            f"{len(evaluation):,} right. The model has seen them, so this flatters it."
        )
    _matrix_and_cell(method, evaluation, exhibits, shares, key)

    figures = st.expander("Figures for each class", on_change="rerun", key=f"figures of {key}")
    if figures.open:
        figures.dataframe(report.class_table(evaluation), hide_index=True)


def evaluation_downloads(
    evaluations: report.Evaluations, exhibits: Exhibits, *, key: str, title: str = "Evaluation"
) -> None:
    """Each method's table of matches, and one report on them all."""
    with st.container(horizontal=True):
        page = partial(report.html_report, title, evaluations, exhibits)
        show.download("Report (HTML)", page, f"{key}-report.html")
        for method, evaluation in evaluations.items():
            table = partial(report.results_csv, evaluation, exhibits)
            words = "-".join(re.findall(r"\w+", method.lower()))
            show.download(f"Matches, {method} (CSV)", table, f"{key}-{words}.csv")


def _matrix_and_cell(
    method: str, evaluation: Evaluation, exhibits: Exhibits, shares: bool, key: str
) -> None:
    """A click on the matrix sets the menu beside it, which is also the way in by keyboard."""
    left, right = st.columns([3, 2] if len(evaluation.classes) > 12 else 2, gap="medium")
    menu_key = f"cell of {key}"
    _follow_click(evaluation, key, menu_key)
    cells = _cells_by_name(evaluation, st.session_state.get(menu_key))
    if st.session_state.get(menu_key) not in cells:
        st.session_state[menu_key] = next(iter(cells))
    cell = cells[right.selectbox("Click a cell, or choose one", list(cells), key=menu_key)]

    with left:
        alt = "Confusion matrix. The menu beside it lists its cells."
        figure = show.drawn(confusion_figure, evaluation, shares, cell)
        show.chart(figure, key=f"matrix-{key}", alt=alt, clickable=True)
        if len(evaluation.matrix().rows) < len(evaluation.rows):
            st.caption("Only the classes with the most mistakes are drawn.")
    with right:
        indices = evaluation.mistakes if cell is None else evaluation.in_cell(*cell)
        where = "wrong" if cell is None else "in this cell"
        st.caption(plain(f"{len(indices):,} of {len(evaluation):,} {exhibits.noun} {where}."))
        place = st.container()
        shown = one_page(indices.tolist(), 6, key=f"{key} {method} {cell}")
        place.html(answer_cards(method, evaluation, exhibits, shown))


def _follow_click(evaluation: Evaluation, key: str, menu_key: str) -> None:
    click = st.session_state.get(f"chart-matrix-{key}", {}).get("clicked")
    earlier, st.session_state[f"click on {key}"] = st.session_state.get(f"click on {key}"), click
    if click and click != earlier:
        matrix = evaluation.matrix()
        if 0 <= click["y"] < len(matrix.rows) and 0 <= click["x"] < len(matrix.columns):
            cell = matrix.rows[click["y"]], matrix.columns[click["x"]]
            st.session_state[menu_key] = _name(evaluation, cell)


def _cells_by_name(evaluation: Evaluation, chosen: str | None) -> dict[str, Cell | None]:
    """All mistakes, then the cells that hold something: the wrong ones first, fullest first."""
    counts = Counter(zip(evaluation.row.tolist(), evaluation.column.tolist(), strict=True))
    ordered = sorted(counts, key=lambda cell: (cell[0] == cell[1], -counts[cell], cell))
    cells: dict[str, Cell | None] = {"All mistakes": None}
    cells |= {_name(evaluation, cell): cell for cell in ordered[:MAX_LISTED_CELLS]}
    actual, _, predicted = (chosen or "").partition(" → ")
    if actual in evaluation.rows and predicted in evaluation.columns:
        cell = evaluation.rows.index(actual), evaluation.columns.index(predicted)
        cells[_name(evaluation, cell)] = cell
    return cells


def _name(evaluation: Evaluation, cell: Cell) -> str:
    return f"{evaluation.rows[cell[0]]} → {evaluation.columns[cell[1]]}"
