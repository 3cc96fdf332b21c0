"""The SVD by hand."""

from collections.abc import Callable

import numpy as np

from visrec.data.arrays import Floats
from visrec.homework.compare import Array, Restate
from visrec.homework.question import (
    SMALLEST_FIRST,
    Assignment,
    DataSet,
    Given,
    Mistake,
    Question,
    Slip,
)
from visrec.svd.classic import EXAMPLE
from visrec.svd.decomposition import Eigen, decompose

BY_HAND = 2e-4  # earlier steps were rounded too


def right(M: Floats) -> Eigen:
    return decompose(M).right


def left(M: Floats) -> Eigen:
    return decompose(M).left


def _as_their_list(answer: Array, ours: Array, given: object) -> Array:
    """With any number of zeros at the end, or as the diagonal of a matrix."""
    values = ours[ours > 0]
    if answer.ndim == 2 and min(answer.shape) >= max(len(values), 2):
        return np.pad(np.diag(values), [(0, side - len(values)) for side in answer.shape])
    return np.pad(values, (0, max(answer.size - len(values), 0)))


def _as_their_eigenvectors(eigen: Callable[[Floats], Eigen]) -> Restate:
    """Eigenvectors of one eigenvalue may be flipped, and turned among themselves.

    Those of the eigenvalue 0 may also be left out.
    """

    def restate(answer: Array, ours: Array, given: Given) -> Array:
        values = eigen(given["M"]).values
        answer = answer.reshape(-1, 1) if answer.ndim < 2 else answer
        fits = answer.ndim == 2 and len(answer) == len(ours) == len(values)
        if not fits or not np.count_nonzero(values) <= answer.shape[1] <= ours.shape[1]:
            return ours
        turned = np.empty_like(answer)
        for value in values[: answer.shape[1]]:
            tied = np.isclose(values, value, rtol=1e-9, atol=0)
            basis, columns = ours[:, tied], tied[: answer.shape[1]]
            u, _, vt = np.linalg.svd(basis.T @ answer[:, columns], full_matrices=False)
            turned[:, columns] = basis @ u @ vt  # the orthogonal Procrustes problem
        return turned

    return restate


def _any_best_of_rank_1(answer: Array, ours: Array, given: Given) -> Array:
    """Where the largest singular value repeats, any of its vectors does equally well."""
    eigen, M = right(given["M"]), np.asarray(given["M"], float)
    if answer.shape != M.shape or not np.allclose(ours, decompose(M).approximation(1)):
        return ours
    basis = eigen.vectors[:, np.isclose(eigen.values, eigen.values[0], rtol=1e-9, atol=0)]
    v = basis @ np.linalg.svd(answer @ basis).Vh[0]
    return np.outer(M @ v, v)


OTHER_PRODUCT = "You have columns for rows: this is the other product. Swap the two factors."
VECTOR_SLIPS = [
    Slip("You have rows for columns. Each eigenvector is a column: transpose.", np.transpose),
    Slip(SMALLEST_FIRST.advice, lambda vectors: np.atleast_1d(vectors)[..., ::-1]),
    Slip(
        "The directions are right, but not their lengths. Scale each column to length 1.",
        lambda vectors: vectors / np.linalg.norm(np.atleast_1d(vectors), axis=0).clip(1e-100),
    ),
]

QUESTIONS = [
    Question(
        "svd.MtM",
        "the product MᵀM.",
        lambda M: right(M).matrix,
        [Mistake(OTHER_PRODUCT, lambda M: left(M).matrix)],
    ),
    Question(
        "svd.MMt",
        "the product MMᵀ.",
        lambda M: left(M).matrix,
        [Mistake(OTHER_PRODUCT, lambda M: right(M).matrix)],
    ),
    Question(
        "svd.eigenvalues",
        "the eigenvalues of MᵀM, largest first.",
        lambda M: right(M).values,
        [
            Mistake(
                "These are the singular values. The eigenvalues are their squares.",
                lambda M: decompose(M).singular_values,
            ),
            Mistake(
                "These belong to the covariance matrix. The SVD needs the Gram matrix MᵀM, with "
                "no mean subtracted and no division.",
                lambda M: right(M - M.mean(axis=0)).values / (len(M) - 1),
            ),
        ],
        [SMALLEST_FIRST],
        _as_their_list,
        BY_HAND,
    ),
    Question(
        "svd.V",
        "V, whose columns are the unit eigenvectors of MᵀM, largest eigenvalue first.",
        lambda M: right(M).vectors,
        slips=VECTOR_SLIPS,
        restate=_as_their_eigenvectors(right),
        slack=BY_HAND,
    ),
    Question(
        "svd.sigma",
        "the singular values, largest first, or the matrix Σ.",
        lambda M: decompose(M).singular_values,
        [Mistake("These are the eigenvalues. Take their square roots.", lambda M: right(M).values)],
        [SMALLEST_FIRST],
        _as_their_list,
        BY_HAND,
    ),
    Question(
        "svd.U",
        "U, whose columns are uᵢ = Mvᵢ / σᵢ.",
        lambda M: left(M).vectors,
        slips=VECTOR_SLIPS,
        restate=_as_their_eigenvectors(left),
        slack=BY_HAND,
    ),
    Question(
        "svd.rank1",
        "the closest matrix of rank 1, σ₁u₁v₁ᵀ.",
        lambda M: decompose(M).approximation(1),
        [
            Mistake(
                "The signs of u₁ and v₁ do not match. Take u₁ = Mv₁ / σ₁, not from MMᵀ.",
                lambda M: -decompose(M).approximation(1),
            ),
            Mistake(
                "This is u₁v₁ᵀ alone. Multiply it by σ₁.",
                lambda M: decompose(M).approximation(1) / decompose(M).singular_values[0],
            ),
            Mistake(
                "This multiplies by the eigenvalue. Use its square root, σ₁.",
                lambda M: decompose(M).approximation(1) * decompose(M).singular_values[0],
            ),
        ],
        [Slip("You have columns for rows: this is v₁u₁ᵀ. Transpose it.", np.transpose)],
        _any_best_of_rank_1,
        BY_HAND,
    ),
]

ASSIGNMENT = Assignment(
    "The SVD by hand", QUESTIONS, lambda: [DataSet("the 5 × 3 example", {"M": np.array(EXAMPLE)})]
)
