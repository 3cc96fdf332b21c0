"""LDA on two classes in the plane: the result, its steps and its test."""

from dataclasses import dataclass

import streamlit as st

from visrec import svd
from visrec.core.lda import fit_lda
from visrec.data import exports
from visrec.svd.two_classes import Rule, fisher_rule, least_squares_rule
from visrec.ui.kit import show
from visrec.ui.kit.page import step
from visrec.ui.kit.text import latex_matrix
from visrec.ui.labs.svd import lda_plots as plots
from visrec.ui.server.cache import cached

TEST_FACTOR = 20  # fresh points for each training point


@dataclass(frozen=True)
class Clouds:
    """The settings that the two classes are drawn from."""

    sizes: tuple[int, int]
    spread: float
    correlation: float

    @cached("Drawing the classes")
    def compare(self) -> svd.Comparison:
        return svd.compare(*svd.draw_classes(self.sizes, self.spread, self.correlation))


@cached("Drawing")
def _projections(clouds: Clouds) -> str:
    return plots.projections_figure(clouds.compare()).to_json()


def result(clouds: Clouds) -> None:
    found = clouds.compare()
    left, right = show.row(2, min_width=320)
    with left:
        st.markdown(f"The directions are **{found.pca.angle_to(found.fisher):.0f}° apart**.")
        st.html(plots.directions_plane(found))
        st.caption("PCA follows the most variance. Fisher keeps the classes apart.")
    with right:
        gap = f"are {found.boundary_gap:.3f} apart" if found.boundary_gap > 1e-9 else "coincide"
        st.markdown(f"The boundaries **{gap}**.")
        st.html(plots.boundaries_plane(found))
        st.caption("They are always parallel, and part when the classes differ in size.")


def steps(clouds: Clouds) -> None:
    found = clouds.compare()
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
        figure = _projections(clouds)
        show.chart(figure, key="projections", alt="Both classes along each direction")

    with step(
        "4. Compare with least squares",
        "Fit a plane to the targets −N/N₀ for class 0 and N/N₁ for class 1. Its slope points in "
        "Fisher's direction. It crosses zero at the mean of all points, while LDA cuts where the "
        "classes are equally probable. Those agree only when N₀ = N₁.",
        source=(fisher_rule, least_squares_rule),
    ):
        _formulas(
            _inequality("LDA", found.fisher),
            _inequality("Least squares", found.least_squares),
            rf"&\text{{Angle: }} {found.fisher.angle_to(found.least_squares):.2f}^\circ",
        )


def evaluate(clouds: Clouds) -> None:
    found = clouds.compare()
    sizes = TEST_FACTOR * clouds.sizes[0], TEST_FACTOR * clouds.sizes[1]
    points, labels = svd.draw_classes(sizes, clouds.spread, clouds.correlation, seed=1)
    st.markdown(f"Accuracy on {len(points):,} fresh points, drawn in the same proportions.")
    rules = {
        "LDA": found.fisher,
        "Least squares": found.least_squares,
        "PCA, cut midway": found.pca,
    }
    for cell, (name, rule) in zip(show.row(3), rules.items(), strict=True):
        cell.metric(name, f"{rule.accuracy(points, labels):.1%}", border=True)


def downloads(clouds: Clouds) -> None:
    found = clouds.compare()
    rows = [("x1", "x2", "class"), *zip(*found.points.T, found.labels, strict=True)]
    show.download("The points (CSV)", lambda: exports.csv_table(rows), "two-classes.csv")


def _formulas(*lines: str) -> None:
    """Lines aligned at their & signs."""
    st.latex(r"\begin{aligned}" + r" \\[1ex] ".join(lines) + r"\end{aligned}")


def _inequality(name: str, rule: Rule) -> str:
    first, second = rule.direction
    test = rf"{first:.4f}\,x_1 {second:+.4f}\,x_2 > {rule.threshold:z.4f}"
    return rf"&\text{{{name} says class 1 if}} \\ &\quad {test}"
