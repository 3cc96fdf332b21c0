"""Two classes in the plane: PCA, Fisher's discriminant and least squares, side by side.

After Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, exercises 4.1 and 4.2.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from visrec.core.lda import Lda, fit_lda
from visrec.core.pca import fit_pca
from visrec.data.arrays import Floats
from visrec.data.display import table_html
from visrec.errors import InputError

MEANS = np.array([[-1.0, 0.4], [1.0, -0.4]])

Labels = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Rule:
    """Call a point class 1 when its position along a unit direction is past the threshold."""

    direction: Floats  # (2,)
    threshold: float

    def accuracy(self, points: Floats, labels: Labels) -> float:
        return float(np.mean((points @ self.direction > self.threshold) == labels))

    def angle_to(self, other: "Rule") -> float:
        """The angle between the two directions' lines, 0 to 90 degrees."""
        cosine = min(1.0, abs(float(self.direction @ other.direction)))
        return float(np.degrees(np.arccos(cosine)))


@dataclass(frozen=True, eq=False)
class TwoClasses:
    """Three ways to split (N, 2) points with labels 0 and 1."""

    points: Floats
    labels: Labels
    lda: Lda
    pca: Rule
    fisher: Rule
    least_squares: Rule

    @property
    def whitened(self) -> Floats:
        """W^(-1/2)(x − mean): the points in the space where both classes are round."""
        return (self.points - self.lda.mean) @ self.lda.whitening

    @property
    def whitened_direction(self) -> Floats:
        """u = W^(1/2) a, the unit eigenvector of the standard problem."""
        return np.linalg.solve(self.lda.whitening, self.lda.directions[0])

    @property
    def boundary_gap(self) -> float:
        """The distance between the parallel boundaries of LDA and least squares."""
        return abs(self.fisher.threshold - self.least_squares.threshold)

    def _repr_html_(self) -> str:
        rules = {"PCA": self.pca, "Fisher": self.fisher, "Least squares": self.least_squares}
        rows = [(name, *rule.direction, rule.threshold) for name, rule in rules.items()]
        return table_html("Class 1 is where a·x > t", [("", "a₁", "a₂", "t"), *rows])


def draw_classes(
    sizes: tuple[int, int], spread: float, correlation: float, *, seed: int = 0
) -> tuple[Floats, Labels]:
    """Two Gaussian clouds with one covariance, spread² [[1, ρ], [ρ, 1]].

    Args:
        sizes: the number of points in class 0 and in class 1.
        spread, correlation: the standard deviation along each axis, and ρ.
        seed: with one seed, a larger class keeps the points of a smaller one.

    Returns: (N, 2) points, and their (N,) labels of 0 and 1.
    """
    if min(sizes) < 2 or not spread > 0 or not abs(correlation) < 1:
        raise InputError(
            "Each class needs 2 points or more, a spread above 0 and a correlation between "
            "−1 and 1."
        )
    stretch = spread * np.linalg.cholesky([[1, correlation], [correlation, 1]])
    clouds = [
        MEANS[label] + np.random.default_rng([seed, label]).standard_normal((size, 2)) @ stretch.T
        for label, size in enumerate(sizes)
    ]
    return np.vstack(clouds), np.repeat([0, 1], sizes)


def compare(points: Floats, labels: Labels) -> TwoClasses:
    """Fit all three rules.

    Args:
        points: (N, 2) float
        labels: (N,) of 0 and 1

    Returns: TwoClasses

    >>> found = compare(*draw_classes((50, 50), 1.5, 0.85))
    >>> round(found.fisher.angle_to(found.least_squares))
    0
    """
    lda = fit_lda(points, labels)
    if len(lda.class_means) != 2 or lda.eigenvalues[0] < 1e-20:
        raise InputError("Give exactly two classes, with different means.")
    fisher, least_squares = fisher_rule(lda, labels), least_squares_rule(points, labels)
    return TwoClasses(points, labels, lda, pca_rule(points, lda), fisher, least_squares)


def pca_rule(points: Floats, lda: Lda) -> Rule:
    """The direction of most variance, found without the labels, cut midway between the means."""
    direction = toward_class_1(fit_pca(points, rank=1).components[0], lda)
    return Rule(direction, float(direction @ lda.class_means.mean(axis=0)))


def fisher_ratio(direction: Floats, lda: Lda) -> float:
    """aᵀBa / aᵀWa: the spread between the classes along a, over the spread within them."""
    return float(direction @ lda.between @ direction / (direction @ lda.within @ direction))


def fisher_rule(lda: Lda, labels: Labels) -> Rule:
    """Fisher's direction a, cut where the classes are equally probable.

    That is the midpoint of the means, moved toward the smaller class by
    s² log(N₁/N₀) / aᵀ(μ₁ − μ₀), where s² is the pooled variance along a.
    """
    direction = toward_class_1(lda.directions[0], lda)
    mean_0, mean_1 = lda.class_means @ direction
    n_0, n_1 = np.bincount(labels)
    variance = direction @ lda.within @ direction * len(labels) / (len(labels) - 2)
    return Rule(direction, (mean_0 + mean_1) / 2 - variance * np.log(n_1 / n_0) / (mean_1 - mean_0))


def least_squares_rule(points: Floats, labels: Labels) -> Rule:
    """Fit β₀ + βᵀx to the targets −N/N₀ and N/N₁, and cut where the fit is 0."""
    n_0, n_1 = np.bincount(labels)
    targets = np.where(labels == 1, len(labels) / n_1, -len(labels) / n_0)
    design = np.column_stack([np.ones(len(points)), points])
    solution = np.linalg.lstsq(design, targets)[0]
    intercept, beta = solution[0], solution[1:]
    length = np.linalg.norm(beta)
    return Rule(beta / length, float(-intercept / length))


def toward_class_1(direction: Floats, lda: Lda) -> Floats:
    """The direction at unit length, pointing from class 0 to class 1."""
    unit = direction / np.linalg.norm(direction)
    return unit if unit @ (lda.class_means[1] - lda.class_means[0]) >= 0 else -unit
