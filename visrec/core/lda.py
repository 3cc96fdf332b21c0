"""Fisher's linear discriminant analysis, solved by whitening.

Fisher's direction maximizes aᵀBa subject to aᵀWa = 1. Putting a = W^(-1/2) u turns that into
the standard eigenproblem of W^(-1/2) B W^(-1/2) (Hastie, Tibshirani and Friedman, exercise 4.1).
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from visrec.core.pca import pin_signs
from visrec.core.targets import class_means
from visrec.data.arrays import Floats
from visrec.errors import InputError

NEGLIGIBLE = 1e-10  # a variance this far below the largest is rounding error

Labels = Sequence[Hashable] | NDArray[np.generic]


@dataclass(frozen=True, eq=False)
class Lda:
    """Every step of the analysis, for K classes in D dimensions."""

    mean: Floats  # (D,)
    class_means: Floats  # (K, D), in the order of the sorted labels
    within: Floats  # W, (D, D)
    between: Floats  # B, (D, D); without shrinkage W + B is the covariance of all points
    whitening: Floats  # W^(-1/2), (D, D), symmetric
    eigenvalues: Floats  # aᵀBa of each direction, largest first
    directions: Floats  # (min(K - 1, D), D), a row each, with aᵀWa = 1

    @property
    def whitened_between(self) -> Floats:
        """W^(-1/2) B W^(-1/2), the matrix of the standard eigenproblem."""
        return self.whitening @ self.between @ self.whitening

    def project(self, points: ArrayLike) -> Floats:
        """Coordinates of (N, D) points along the directions."""
        return (np.asarray(points, dtype=float) - self.mean) @ self.directions.T


def fit_lda(points: ArrayLike, labels: Labels, shrinkage: float = 0.0) -> Lda:
    """Find the directions that best separate the classes of (N, D) points.

    `shrinkage`, from 0 to 1, blends W with a sphere of the same total variance, which makes it
    invertible when there are few points for their dimension.
    """
    data = np.asarray(points, dtype=float)
    classes, class_of, counts = np.unique(
        np.asarray(labels), return_inverse=True, return_counts=True
    )
    if data.ndim != 2 or len(data) != len(class_of) or not np.isfinite(data).all():
        raise InputError("LDA needs a table of finite numbers with one label for each row.")
    if len(classes) < 2:
        raise InputError("LDA separates classes, so it needs at least two. Add another class.")

    count, dimensions = data.shape
    mean = data.mean(axis=0)
    centers = class_means(data, class_of)
    deviations = data - centers[class_of]
    offsets = (centers - mean) * np.sqrt(counts / count)[:, None]
    within = deviations.T @ deviations / count
    between = offsets.T @ offsets

    sphere = np.eye(dimensions) * np.trace(within) / dimensions
    within = (1 - shrinkage) * within + shrinkage * sphere
    whitening = inverse_square_root(within, floor=NEGLIGIBLE**2 * np.mean(data**2))

    # B = offsetsᵀ offsets, so this small SVD gives the eigenvectors of W^(-1/2) B W^(-1/2).
    _, singular_values, vectors = np.linalg.svd(offsets @ whitening, full_matrices=False)
    kept = len(classes) - 1
    directions = pin_signs(vectors[:kept] @ whitening)
    eigenvalues = singular_values[:kept] ** 2
    return Lda(mean, centers, within, between, whitening, eigenvalues, directions)


def inverse_square_root(within: Floats, floor: float) -> Floats:
    """W^(-1/2) = Q Λ^(-1/2) Qᵀ, where W = QΛQᵀ. A variance up to `floor` counts as none."""
    variances, axes = np.linalg.eigh(within)
    if variances[0] <= max(NEGLIGIBLE * variances[-1], floor):
        raise InputError(
            "The classes have no spread in some direction, so the within-class matrix W cannot "
            "be inverted. Give each class more examples that differ from one another."
        )
    return (axes / np.sqrt(variances)) @ axes.T
