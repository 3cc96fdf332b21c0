"""The one evaluation panel: the methods side by side, and a matrix whose cells open."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import streamlit as st

from visrec.core.evaluation import Evaluation
from visrec.plots import report
from visrec.plots.confusion import confusion_figure
from visrec.plots.exhibits import Exhibits, answer_cards
from visrec.ui.kit import address, settings, show
from visrec.ui.kit.paging import linked_page
from visrec.ui.kit.text import plain
from visrec.ui.kit.training import chosen_set
from visrec.ui.server import workspace

Cell = tuple[int, int]
MAX_LISTED_CELLS = 500
ALL_MISTAKES = "All mistakes"


def evaluation_panel(
    evaluations: report.Evaluations,
    exhibits: Exhibits,
    *,
    key: str,
    training: Callable[[], report.Evaluations] | None = None,
    instead_of_items: Callable[[str, str], None] | None = None,
) -> None:
    """Compare methods on the same test items. `training` evaluates them on the training items.

    Where the items are not at hand, `instead_of_items(actual, predicted)` explains a cell.
    """
    st.container(key=f"scores-{key}").table(report.summary_table(evaluations), border="horizontal")
    words = (
        f"Measured on test {exhibits.noun} only. The 95% interval is "
        "where the accuracy would probably lie with many more of them."
    )
    if any(evaluation.can_reject for evaluation in evaluations.values()):
        words += (
            " A method may reject, which means to answer “unknown”. That is right only for a class "
            "it was not taught. “Closest class right” is its accuracy when it has to name a class."
        )
    st.caption(words)

    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        methods = list(evaluations)
        method = next((name for name in methods if len(evaluations[name].mistakes)), methods[0])
        if len(methods) > 1:
            width = 190 if len(methods) == 2 else 240
            with st.container(width=width):
                method = settings.choice("Confusion matrix of", methods, method, key="matrix")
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
    _matrix_and_cell(method, evaluation, exhibits, shares, key, instead_of_items)

    def class_figures(is_open: bool) -> bool | None:
        st.session_state.setdefault("figures", is_open)  # another `expanded` makes a new widget
        figures = st.expander("Figures for each class", key="figures", on_change="rerun")
        if figures.open:
            figures.dataframe(report.class_table(evaluation), hide_index=True)
            figures.caption(
                "Recall is the share of a class that was found. Precision is the share of the "
                "answers naming it that were right. F1 is high only when both are."
            )
        return figures.open

    address.bind("figures", class_figures, {"true": True}.get, False)


def evaluation_downloads(
    evaluations: report.Evaluations,
    exhibits: Exhibits,
    *,
    key: str,
    title: str,
    notes: Sequence[str] = (),
) -> None:
    """Each method's table of matches, and one report on them all that opens with `notes`."""
    with st.container(horizontal=True):
        page = partial(report.html_report, title, evaluations, exhibits, notes)
        show.download("Report (HTML)", page, f"{key}-report.html")
        for method, evaluation in evaluations.items():
            table = partial(report.results_csv, method, evaluation, exhibits)
            words = "-".join(re.findall(r"\w+", method.lower()))
            show.download(f"Matches, {method} (CSV)", table, f"{key}-{words}.csv")


def _matrix_and_cell(
    method: str,
    evaluation: Evaluation,
    exhibits: Exhibits,
    shares: bool,
    key: str,
    instead_of_items: Callable[[str, str], None] | None,
) -> None:
    """A click on the matrix sets the menu beside it, which is also the way in by keyboard."""
    left, right = st.columns([3, 2] if len(evaluation.classes) > 12 else 2, gap="medium")
    _follow_click(evaluation, key)
    with right:
        cell = _pick_cell(evaluation, exhibits.shared, chosen_set(key))

    with left:
        alt = "Confusion matrix. The menu beside it lists its cells."
        figure = show.drawn(confusion_figure, evaluation, shares, cell)
        show.chart(figure, key=f"matrix-{key}", alt=alt, clickable=True)
        st.caption("A row is what a thing is, and a column what it was taken for. Blue is right.")
        if len(evaluation.matrix().rows) < len(evaluation.rows):
            st.caption("Only the classes with the most mistakes are drawn.")
    with right:
        indices = evaluation.mistakes if cell is None else evaluation.in_cell(*cell)
        where = "wrong" if cell is None else "in this cell"
        st.caption(plain(f"{len(indices):,} of {len(evaluation):,} {exhibits.noun} {where}."))
        if instead_of_items:
            wrong = evaluation.counts * (1 - np.eye(*evaluation.counts.shape))
            row, column = cell or divmod(int(wrong.argmax()), wrong.shape[1])
            return instead_of_items(evaluation.rows[row], evaluation.columns[column])
        place = st.container()
        owner = chosen_set(key), method, cell
        shown = linked_page(indices.tolist(), 6, key="cell-page", belongs_to=owner)
        place.html(answer_cards(method, evaluation, exhibits, shown))


def _follow_click(evaluation: Evaluation, key: str) -> None:
    click = st.session_state.get(f"chart-matrix-{key}", {}).get("clicked")
    earlier, st.session_state[f"click on {key}"] = st.session_state.get(f"click on {key}"), click
    if click and click != earlier:
        matrix = evaluation.matrix()
        if 0 <= click["y"] < len(matrix.rows) and 0 <= click["x"] < len(matrix.columns):
            cell = matrix.rows[click["y"]], matrix.columns[click["x"]]
            workspace.current().choose("cell", _name(evaluation, cell))


def _pick_cell(evaluation: Evaluation, shared: bool, title: str) -> Cell | None:
    """The menu lists the cells that hold something, wrong and full ones first. Any can be set."""
    counts = Counter(zip(evaluation.row.tolist(), evaluation.column.tolist(), strict=True))
    ordered = sorted(counts, key=lambda cell: (cell[0] == cell[1], -counts[cell], cell))
    cells = {_name(evaluation, cell): cell for cell in ordered[:MAX_LISTED_CELLS]}

    def parse(name: str) -> str | None:
        for row, actual in enumerate(evaluation.rows):
            predicted = name.removeprefix(f"{actual} → ")
            if predicted != name and predicted in evaluation.columns:
                cells[name] = row, evaluation.columns.index(predicted)
        return name if name in cells else None

    def draw(name: str) -> str:
        names = [ALL_MISTAKES, *cells]
        return st.selectbox("Click a cell, or choose one", names, names.index(name), key="cell")

    own = () if shared else cells
    return cells.get(address.bind("cell", draw, parse, ALL_MISTAKES, own=own, belongs_to=title))


def _name(evaluation: Evaluation, cell: Cell) -> str:
    return f"{evaluation.rows[cell[0]]} → {evaluation.columns[cell[1]]}"
