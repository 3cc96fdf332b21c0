"""The SVD of any matrix, with every intermediate result that a hand calculation has."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from visrec.core.pca import pin_signs, truncation_errors
from visrec.data.arguments import as_whole
from visrec.data.arrays import Floats
from visrec.data.display import table_html
from visrec.errors import InputError
from visrec.svd import classic

MAX_CONDITION = 1e4  # MᵀM squares this ratio of singular values, which costs half of the 16 digits
SMALLEST, LARGEST = 1e-50, 1e50


@dataclass(frozen=True, eq=False)
class Eigen:
    """A symmetric matrix with all its eigenvalues, largest first, and eigenvectors as columns."""

    matrix: Floats
    values: Floats
    vectors: Floats


@dataclass(frozen=True, eq=False)
class Svd:
    """The thin decomposition of an (m, n) matrix of rank r."""

    matrix: Floats  # M, (m, n)
    u: Floats  # (m, r), orthonormal columns
    singular_values: Floats  # (r,), positive, largest first
    v: Floats  # (n, r), orthonormal columns
    by_eigenvectors: bool  # False where MᵀM would have rounded small singular values away

    @property
    def rank(self) -> int:
        return len(self.singular_values)

    @property
    def right(self) -> Eigen:
        """MᵀM, whose first r eigenvectors are V."""
        return _eigen(self.matrix.T @ self.matrix, self.singular_values, self.v)

    @property
    def left(self) -> Eigen:
        """MMᵀ, whose first r eigenvectors are U."""
        return _eigen(self.matrix @ self.matrix.T, self.singular_values, self.u)

    @property
    def has_ties(self) -> bool:
        """Whether singular values repeat, so that other vectors would do equally well."""
        values = self.singular_values
        return bool(np.isclose(values[1:], values[:-1], rtol=1e-9, atol=0).any())

    @property
    def errors(self) -> Floats:
        """‖M − Mₖ‖ (Frobenius) for k = 0 to r."""
        return truncation_errors(self.singular_values**2)

    def approximation(self, k: int) -> Floats:
        """Mₖ, the closest (m, n) matrix of rank k."""
        as_whole(k, "The rank", 0)
        if k >= self.rank:
            return self.matrix
        return classic.low_rank(self.u, self.singular_values, self.v, k)

    def residual(self, k: int) -> Floats:
        """M − Mₖ."""
        return self.matrix - self.approximation(k)

    def _repr_html_(self) -> str:
        parts = {"U": self.u, "Σ": np.diag(self.singular_values), "V": self.v}
        return "".join(table_html(name, part[:12, :12]) for name, part in parts.items())


def decompose(matrix: ArrayLike) -> Svd:
    """The SVD by the textbook's route, unless the matrix is too ill-conditioned for it.

    Args:
        matrix: (m, n)

    Returns: Svd

    >>> found = decompose([[3, 0], [0, 4]])
    >>> found.singular_values.tolist(), found.approximation(1).tolist()
    ([4.0, 3.0], [[0.0, 0.0], [0.0, 4.0]])
    """
    m = _as_matrix(matrix)
    rank = int(np.linalg.matrix_rank(m))
    u, sigma, v_rows = np.linalg.svd(m, full_matrices=False)
    if rank == 0 or sigma[0] <= MAX_CONDITION * sigma[rank - 1]:
        return Svd(m, *classic.thin_svd(m, rank), by_eigenvectors=True)
    v = pin_signs(v_rows[:rank]).T
    flips = np.sum(v * v_rows[:rank].T, axis=0).round()
    return Svd(m, u[:, :rank] * flips, sigma[:rank], v, by_eigenvectors=False)


def smallest_by_both_routes(matrix: ArrayLike) -> tuple[float, float]:
    """The last singular value from M itself, and as the root of MᵀM's last eigenvalue."""
    m = _as_matrix(matrix)
    eigenvalues, _ = classic.largest_eigenpairs(m.T @ m, min(m.shape))
    return float(np.linalg.svdvals(m)[-1]), float(np.sqrt(max(eigenvalues[-1], 0)))


def _eigen(gram: Floats, singular_values: Floats, vectors: Floats) -> Eigen:
    """Add the eigenvectors of eigenvalue 0: any unit vectors at right angles to all the others."""
    size, rank = vectors.shape
    rest = np.linalg.qr(vectors, mode="complete").Q[:, rank:]
    values = np.pad(singular_values**2, (0, size - rank))
    return Eigen(gram, values, np.hstack([vectors, pin_signs(rest.T).T]))


def _as_matrix(matrix: ArrayLike) -> Floats:
    try:
        m = np.array(matrix, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError("Expected a matrix: rows of numbers, all equally long.") from error
    if m.ndim != 2 or m.size == 0:
        raise InputError(f"Expected a matrix with rows and columns, but got shape {m.shape}.")
    is_usable = (m == 0) | ((np.abs(m) >= SMALLEST) & (np.abs(m) <= LARGEST))
    for row, column in np.argwhere(~is_usable)[:1]:
        raise InputError(
            f"Row {row + 1}, column {column + 1} holds {m[row, column]:g}. "
            f"Use 0, or a number between {SMALLEST:g} and {LARGEST:g} in size."
        )
    return m
