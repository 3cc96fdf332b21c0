"""The lecture on Fisher's linear discriminant."""

import streamlit as st

from visrec import svd
from visrec.core.lda import fit_lda, inverse_square_root
from visrec.svd.two_classes import (
    Rule,
    fisher_ratio,
    fisher_rule,
    least_squares_rule,
    toward_class_1,
)
from visrec.ui.kit import show, viewer
from visrec.ui.kit.page import step
from visrec.ui.kit.text import latex_matrix
from visrec.ui.labs.svd import planes, views
from visrec.ui.labs.svd.work import Clouds

SHAPE = ("lda-rho",)


def lda_steps(clouds: Clouds, found: svd.TwoClasses) -> None:
    with step(
        "The problem",
        "Linear discriminant analysis (LDA) looks for the direction a along which two classes "
        "overlap least. Press play to turn a, and watch the points' shadows part.",
        source=fisher_ratio,
        controls=SHAPE,
    ):
        viewer.player("angle", len(views.ANGLES), "The direction's angle", seconds=12)
        viewer.view(views.turning(clouds), key="turning")

    _solve(clouds, found)

    with step(
        "4. Project, and compare with PCA",
        "These are the points' positions along each direction. Principal component analysis (PCA) "
        "ignores the labels and follows the widest spread, where the classes may well overlap.",
        controls=SHAPE,
    ):
        figure = show.drawn(planes.projections_figure, found)
        show.chart(figure, key="projections", alt="Both classes along each direction")

    with step(
        "5. Compare with least squares",
        "Fit a plane to one target value for each class. Its slope points in Fisher's direction. "
        "It cuts at the mean of all points, while LDA cuts where the classes are equally probable. "
        "Those agree only for equally large classes.",
        source=(fisher_rule, least_squares_rule, toward_class_1),
        controls=("lda-size-1",),
    ):
        left, right = show.row(2, min_width=300)
        with left:
            viewer.view(views.boundaries(clouds[0][0], *clouds[1:]), key="boundaries-step")
        with right:
            _formulas(
                _inequality("LDA", found.fisher),
                _inequality("Least squares", found.least_squares),
                rf"&\text{{Angle: }} {found.fisher.angle_to(found.least_squares):.2f}^\circ",
            )


def _solve(clouds: Clouds, found: svd.TwoClasses) -> None:
    lda = found.lda
    with step(
        "1. Measure two spreads",
        "W is the covariance of the points around their own class's mean: the spread within. B is "
        "the covariance of the class means: the spread between. Fisher's direction a makes their "
        "ratio largest.",
        r"\max_a \frac{a^\top B a}{a^\top W a}",
        fit_lda,
        controls=SHAPE,
    ):
        _formulas(f"W &= {latex_matrix(lda.within)}", f"B &= {latex_matrix(lda.between)}")

    with step(
        "2. Whiten",
        "Multiplying the points by the inverse square root of W makes both classes round. For "
        "round classes the best direction, u, simply joins their means.",
        r"x \mapsto W^{-1/2}\, x",
        inverse_square_root,
        controls=SHAPE,
    ):
        viewer.view(views.whitened(*clouds[:2], viewer.stops("lda-rho")), key="whitened")

    with step(
        "3. Solve an eigenproblem",
        "That u is an eigenvector of the whitened B, and its eigenvalue λ is the best ratio. "
        "Whitening u gives Fisher's direction a. Fisherfaces runs this same code on faces.",
        r"W^{-1/2} B W^{-1/2}\, u = \lambda u",
        controls=SHAPE,
    ):
        _formulas(
            f"W^{{-1/2}} &= {latex_matrix(lda.whitening)}",
            f"W^{{-1/2}} B W^{{-1/2}} &= {latex_matrix(lda.whitened_between)}",
            rf"\lambda &= {lda.eigenvalues[0]:.4f}",
            rf"u^\top &= {latex_matrix(found.whitened_direction)}",
            rf"a^\top = (W^{{-1/2}} u)^\top &= {latex_matrix(lda.directions)}",
        )


def _formulas(*lines: str) -> None:
    """Lines aligned at their & signs."""
    st.latex(r"\begin{aligned}" + r" \\[1ex] ".join(lines) + r"\end{aligned}")


def _inequality(name: str, rule: Rule) -> str:
    first, second = rule.direction
    test = rf"{first:.4f}\,x_1 {second:+.4f}\,x_2 > {rule.threshold:z.4f}"
    return rf"&\text{{{name} says class 1 if}} \\ &\quad {test}"
