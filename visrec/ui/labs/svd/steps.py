"""The lecture on the SVD: by hand on the typed matrix, and then on a photo."""

import re

import numpy as np
import streamlit as st

from visrec import svd
from visrec.core.pca import pin_signs, truncation_errors
from visrec.data.arrays import Floats
from visrec.svd import classic
from visrec.svd.decomposition import smallest_by_both_routes
from visrec.ui.kit import show, viewer
from visrec.ui.kit.page import step
from visrec.ui.kit.text import latex_matrix
from visrec.ui.labs.svd import views, work
from visrec.ui.pickers.photos import Photo

SIGMA, LAMBDA = r"\Sigma", r"\lambda"
MAX_FULL_SIZE = 7  # a larger matrix is set in small type


def matrix_steps(text: str) -> None:
    found = work.decompose(text)
    with step(
        "The problem",
        "The singular value decomposition (SVD) writes a matrix M as a sum of simple pieces, the "
        "most important first. Each piece is one column times one row. Blue is above zero, and "
        "orange below.",
        r"M = U \Sigma V^\top",
    ):
        st.html(views.pieces(text))

    with step(
        "1. Form the two products",
        "M need not be square, so it may have no eigenvectors. But its products with its own "
        "transpose are square and symmetric, so they do.",
    ):
        _matrices(
            {"M": found.matrix, r"M^\top M": found.right.matrix, r"M M^\top": found.left.matrix}
        )

    _eigenvectors(found)

    with step(
        "4. Assemble U, Σ and V",
        "Leave out the eigenvalues of 0. The singular values σ are the roots of the others, and "
        "stand on the diagonal of Σ. Their eigenvectors of MᵀM are the columns v of V. Each "
        "gives a column u of U.",
        r"\sigma_i = \sqrt{\lambda_i} \qquad u_i = M v_i / \sigma_i",
        (classic.thin_svd, classic.largest_eigenpairs, pin_signs),
    ):
        if found.rank == 0:
            st.info("M is zero. It has no singular value above 0, so U, Σ and V have no columns.")
        else:
            _matrices({"U": found.u, SIGMA: np.diag(found.singular_values), "V": found.v})

    with step(
        "5. Keep the first k pieces",
        "Their sum has rank k, and no matrix of that rank is closer to M. The error is the root "
        "of the sum of all squared differences.",
        r"M_k = \sigma_1 u_1 v_1^\top + \dots + \sigma_k u_k v_k^\top",
        (classic.low_rank, truncation_errors),
        controls=("svd-k",),
    ):
        viewer.view(views.matrix(text, decimals=4), key="matrix-step")

    with step(
        "Where it fails",
        "MᵀM squares the singular values, and a computer keeps only about 16 digits. So a tiny "
        "one is lost. Press play to make the two columns more alike. NumPy avoids this by working "
        "on M itself.",
        r"M = \begin{bmatrix} 1 & 1 \\ 1 & 1 + \varepsilon \end{bmatrix}",
        smallest_by_both_routes,
    ):
        viewer.player("gap", len(views.GAPS), "How alike the columns are", seconds=8, start=7)
        viewer.view(views.lost_digits(), key="lost-digits")


def photo_steps(photo: Photo) -> None:
    with step(
        "6. A photo is three matrices",
        "Its red, green and blue are each a sum of such pieces. One piece is only stripes, which "
        "are shown here around gray. Press play to add them up. The first few give the broad "
        "shapes, and later ones the detail.",
        controls=("photo",),
    ):
        piece, total, words = views.building_up(photo)
        viewer.player("pieces", len(words["order"]), "Pieces added", seconds=10, start=2)
        for cell, key, layer in zip(show.row(2), ("piece", "total"), (piece, total), strict=True):
            with cell:
                viewer.view(layer, key=key, alt=f"The photo's {key} so far")
                st.caption("The newest piece" if key == "piece" else "The sum so far")
        viewer.view(words, key="pieces")

    with step(
        "7. Trade error for storage",
        "A piece of an H × W photo takes only H + W + 1 numbers a color. The error is the size of "
        "what is left out, as a share of the whole. It falls quickly at first, and then slowly.",
        controls=("svd-photo-k",),
    ):
        viewer.view(views.photo_by_rank(photo)[2], key="trade-off-step")


def _eigenvectors(found: svd.Svd) -> None:
    with step(
        "2. Find the eigenvectors of MᵀM",
        "Sort the eigenvalues λ from large to small. The columns of Q are their eigenvectors, of "
        "length 1, and yours may point the other way. The number of eigenvalues above 0 is M's "
        f"rank: **{found.rank}**.",
    ):
        _matrices({LAMBDA: found.right.values[:, None], "Q": found.right.vectors})
        if found.has_ties:
            st.info("An eigenvalue repeats, so any rotation of its eigenvectors would do as well.")
        if not found.by_eigenvectors:
            st.warning(
                "Forming MᵀM squares the ratio of the largest singular value to the smallest, here "
                f"{found.singular_values[0] / found.singular_values[-1]:.1e}, and rounding would "
                "spoil the small eigenvalues. These figures come from M itself, by NumPy's SVD."
            )

    with step(
        "3. Find the eigenvectors of MMᵀ",
        "The two products share their nonzero eigenvalues. For the eigenvalue 0, any columns of "
        "length 1 will do that are at right angles to all the others.",
    ):
        _matrices({LAMBDA: found.left.values[:, None], "Q": found.left.vectors})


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
