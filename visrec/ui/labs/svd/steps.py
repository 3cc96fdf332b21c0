"""Each step of the typed matrix's SVD, and of LDA on the two classes."""

import re

import numpy as np
import streamlit as st

from visrec import svd
from visrec.core.lda import fit_lda, inverse_square_root
from visrec.core.pca import pin_signs, truncation_errors
from visrec.data.arrays import Floats
from visrec.svd import classic
from visrec.svd.two_classes import Rule, fisher_rule, least_squares_rule, toward_class_1
from visrec.ui.kit import show
from visrec.ui.kit.page import step
from visrec.ui.kit.text import latex_matrix
from visrec.ui.labs.svd import plots, work

SIGMA, LAMBDA = r"\Sigma", r"\lambda"
MAX_FULL_SIZE = 7  # a larger matrix is set in small type


def svd_steps(text: str, k: int) -> None:
    found = work.decompose(text)
    k = min(k, found.rank)
    with step("1. Form the two products", "Both are square and symmetric."):
        _matrices(
            {"M": found.matrix, r"M^\top M": found.right.matrix, r"M M^\top": found.left.matrix}
        )
        st.html(plots.heatmaps({"MᵀM": found.right.matrix, "MMᵀ": found.left.matrix}))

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
        (classic.thin_svd, classic.largest_eigenpairs, pin_signs),
    ):
        if found.rank == 0:
            st.info("M is zero. It has no singular value above 0, so U, Σ and V have no columns.")
        else:
            sigma = np.diag(found.singular_values)
            _matrices({"U": found.u, SIGMA: sigma, "V": found.v})
            st.html(plots.heatmaps({"U": found.u, "Σ": sigma, "V": found.v}))

    with step(
        "4. Keep the first k terms",
        "No matrix of that rank is closer to M, and the error is made of the terms left out.",
        r"\begin{aligned} M_k &= \sum_{i \le k} \sigma_i u_i v_i^\top \\ "
        r"\lVert M - M_k \rVert_F^2 &= \sum_{i > k} \sigma_i^2 \end{aligned}",
        (classic.low_rank, truncation_errors),
    ):
        _matrices({f"M_{{{k}}}": found.approximation(k), f"M - M_{{{k}}}": found.residual(k)})


def lda_steps(found: svd.TwoClasses) -> None:
    lda = found.lda
    with step(
        "1. Measure the spread within and between the classes",
        "Class $c$ has $N_c$ points with mean $m_c$. Fisher's direction a maximizes "
        "aᵀBa subject to aᵀWa = 1, which is a generalized eigenproblem. Fisherfaces runs "
        "this same code on faces.",
        r"\begin{aligned} W &= \tfrac{1}{N} \textstyle\sum_x (x - m_c)(x - m_c)^\top \\ "
        r"B &= \tfrac{1}{N} \textstyle\sum_c N_c (m_c - m)(m_c - m)^\top \\ "
        r"B a &= \lambda W a \end{aligned}",
        fit_lda,
    ):
        _formulas(f"W &= {latex_matrix(lda.within)}", f"B &= {latex_matrix(lda.between)}")

    with step(
        "2. Whiten, and solve a standard eigenproblem",
        "Whitening makes both classes round. The best direction u then simply joins their "
        "means, and whitening u gives Fisher's direction.",
        r"W^{-1/2} B W^{-1/2}\, u = \lambda u",
        inverse_square_root,
    ):
        left, right = show.row(2, min_width=340)
    with left:
        st.html(plots.whitened_plane(found))
    with right:
        _formulas(
            f"W^{{-1/2}} &= {latex_matrix(lda.whitening)}",
            f"W^{{-1/2}} B W^{{-1/2}} &= {latex_matrix(lda.whitened_between)}",
            rf"\lambda &= {lda.eigenvalues[0]:.4f}",
            rf"u &= {latex_matrix(found.whitened_direction[:, None])}",
            rf"a = W^{{-1/2}} u &= {latex_matrix(lda.directions.T)}",
        )

    with step("3. Project", "The points along each direction. Less overlap means fewer mistakes."):
        figure = show.drawn(plots.projections_figure, found)
        show.chart(figure, key="projections", alt="Both classes along each direction")

    with step(
        "4. Compare with least squares",
        "Fit a plane to the targets −N/N₀ for class 0 and N/N₁ for class 1. Its slope points in "
        "Fisher's direction. It crosses zero at the mean of all points, while LDA cuts where the "
        "classes are equally probable. Those agree only when N₀ = N₁.",
        source=(fisher_rule, least_squares_rule, toward_class_1),
    ):
        _formulas(
            _inequality("LDA", found.fisher),
            _inequality("Least squares", found.least_squares),
            rf"&\text{{Angle: }} {found.fisher.angle_to(found.least_squares):.2f}^\circ",
        )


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


def _formulas(*lines: str) -> None:
    """Lines aligned at their & signs."""
    st.latex(r"\begin{aligned}" + r" \\[1ex] ".join(lines) + r"\end{aligned}")


def _inequality(name: str, rule: Rule) -> str:
    first, second = rule.direction
    test = rf"{first:.4f}\,x_1 {second:+.4f}\,x_2 > {rule.threshold:z.4f}"
    return rf"&\text{{{name} says class 1 if}} \\ &\quad {test}"
