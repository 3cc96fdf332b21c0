"""The typed matrix: its editor, its approximation and each step of its SVD."""

import re

import numpy as np
import streamlit as st

from visrec import svd
from visrec.core.pca import truncation_errors
from visrec.data import exports
from visrec.data.arrays import Floats
from visrec.svd.classic import from_eigenvectors
from visrec.ui.kit import settings, show
from visrec.ui.kit.page import step
from visrec.ui.kit.text import latex_matrix
from visrec.ui.labs.svd.plots import error_figure, heatmaps
from visrec.ui.server.cache import cached

SIGMA, LAMBDA = r"\Sigma", r"\lambda"
MAX_FULL_SIZE = 7  # a larger matrix is set in small type
EXAMPLES = {
    "The 5 × 3 example": "\n".join("{} {:2} {:2}".format(*row) for row in svd.EXAMPLE),
    "Rank 1": "1 2 3\n2 4 6\n3 6 9",
    "Repeated eigenvalues": " 2 -1 -1\n-1  2 -1\n-1 -1  2",
    "Nearly singular": "1 1\n1 1.000000001",
    "Zero": "0 0 0\n0 0 0",
}


def pick_matrix() -> str:
    default = next(iter(EXAMPLES.values()))
    text = settings.text(
        "Matrix M",
        default,
        height=160,
        help="Up to 12 × 12, a row a line. Or paste cells from a spreadsheet, [[1, 2], [3, 4]] "
        "from NumPy or [1 2; 3 4] from MATLAB. Ctrl+Enter or a click elsewhere applies it.",
        key="svd-matrix",
    )
    st.menu_button(
        "Load an example",
        list(EXAMPLES),
        key="example",
        width="stretch",
        on_click=_load_example,
    )
    return text


def result(text: str, k: int) -> None:
    found = _decompose(text)
    k = min(k, found.rank)
    panels = {
        f"M, of rank {found.rank}": found.matrix,
        f"The closest of rank {k}": found.approximation(k),
        f"The difference: error {found.errors[k]:.6g}": found.residual(k),
    }
    st.html(heatmaps(panels, limit=float(np.abs(found.matrix).max())))


def steps(text: str, k: int) -> None:
    found = _decompose(text)
    k = min(k, found.rank)
    with step("1. Form the two products", "Both are square and symmetric."):
        _matrices(
            {"M": found.matrix, r"M^\top M": found.right.matrix, r"M M^\top": found.left.matrix}
        )
        st.html(heatmaps({"MᵀM": found.right.matrix, "MMᵀ": found.left.matrix}))

    with step(
        "2. Find their eigenvalues and eigenvectors",
        f"The two share their nonzero eigenvalues, and the number of those is the rank: "
        f"**{found.rank}**. The eigenvectors are the columns of Q, in the same order. "
        "Their signs are arbitrary.",
    ):
        _eigenvectors(found)

    with step(
        "3. Assemble U, Σ and V",
        "V takes the eigenvectors of MᵀM whose eigenvalue is not zero, and U the matching ones "
        "of MMᵀ. Then M = UΣVᵀ.",
        r"\sigma_i = \sqrt{\lambda_i} \qquad u_i = M v_i / \sigma_i",
        from_eigenvectors,
    ):
        if found.rank == 0:
            st.info("M is zero. It has no singular value above 0, so U, Σ and V have no columns.")
        else:
            sigma = np.diag(found.singular_values)
            _matrices({"U": found.u, SIGMA: sigma, "V": found.v})
            st.html(heatmaps({"U": found.u, "Σ": sigma, "V": found.v}))

    with step(
        "4. Keep the first k terms",
        "No matrix of that rank is closer to M, and the error is made of the terms left out.",
        r"\begin{aligned} M_k &= \sum_{i \le k} \sigma_i u_i v_i^\top \\ "
        r"\lVert M - M_k \rVert_F^2 &= \sum_{i > k} \sigma_i^2 \end{aligned}",
        (svd.Svd.approximation, truncation_errors),
    ):
        _matrices({f"M_{{{k}}}": found.approximation(k), f"M - M_{{{k}}}": found.residual(k)})


def evaluate(text: str, k: int) -> None:
    found = _decompose(text)
    with step("The matrix", "The Frobenius error reaches 0 at the matrix's rank."):
        show.chart(
            error_figure(found.errors, k), key="errors", alt="The matrix's error at each rank"
        )


def downloads(text: str, k: int) -> None:
    found = _decompose(text)
    tables = {
        "M": found.matrix,
        "U": found.u,
        "Sigma": np.diag(found.singular_values),
        "V": found.v,
        f"M-rank-{min(k, found.rank)}": found.approximation(k),
    }
    for name, eigen in {"MtM": found.right, "MMt": found.left}.items():
        tables[name] = eigen.matrix
        tables[f"{name}-eigenvalues"] = eigen.values[None]
        tables[f"{name}-eigenvectors"] = eigen.vectors
    files = [(f"{name}.csv", exports.csv_table(table.tolist())) for name, table in tables.items()]
    show.download("Every matrix (zip of CSV files)", lambda: exports.zip_archive(files), "svd.zip")


def _load_example() -> None:
    st.session_state["svd-matrix"] = EXAMPLES[st.session_state["example"]]


@cached("Decomposing")
def _decompose(text: str) -> svd.Svd:
    return svd.decompose(svd.read_matrix(text))


def _eigenvectors(found: svd.Svd) -> None:
    for name, eigen in {r"M^\top M": found.right, r"M M^\top": found.left}.items():
        _matrices({rf"{LAMBDA}({name})": eigen.values[:, None], "Q": eigen.vectors})
    if found.has_ties:
        st.info("An eigenvalue repeats, so any rotation of its eigenvectors would do as well.")
    if not found.by_eigenvectors:
        st.warning(
            "Forming MᵀM squares the ratio of the largest singular value to the smallest, here "
            f"{found.singular_values[0] / found.singular_values[-1]:.1e}, and rounding would "
            "spoil the small eigenvalues. These figures come from M itself, by NumPy's SVD."
        )


def _matrices(named: dict[str, Floats]) -> None:
    """Side by side, or one below the other where they do not fit."""
    with st.container(
        horizontal=True, horizontal_alignment="center", vertical_alignment="center", gap="medium"
    ):
        for name, values in named.items():
            size = r"\scriptsize " if max(values.shape) > MAX_FULL_SIZE else ""
            matrix = _typeset(values, spectrum=name.startswith((SIGMA, LAMBDA)))
            st.latex(f"{name} = {size}{matrix}", width="content")


def _typeset(values: Floats, spectrum: bool = False) -> str:
    """Whole numbers as they are, others to four decimals. A spectrum keeps its small values."""
    sizes = np.abs(values[values != 0])
    if sizes.size == 0 or (sizes.max() < 1e9 and not (values % 1).any()):
        return latex_matrix(values, ".0f")
    if sizes.max() >= 1e9 or (sizes.min() if spectrum else sizes.max()) < 1e-3:
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\cdot 10^{\1\2}", latex_matrix(values, ".5g"))
    return latex_matrix(values, ".6f" if spectrum else ".4f").replace(".000000", "")
