"""Principal component analysis, by the eigenvectors of a Gram matrix."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh_tridiagonal, lapack

from visrec.core.speed import one_thread
from visrec.data.arrays import Floats


@dataclass(frozen=True, eq=False)
class PCA:
    """The directions in which a table's rows vary most."""

    mean: Floats  # (D,)
    components: Floats  # (r, D), orthonormal rows
    singular_values: Floats  # (r,), largest first
    spectrum: Floats  # every squared singular value, those beyond r too

    def project(self, rows: np.ndarray) -> Floats:
        """Each row's r coefficients."""
        return (rows - self.mean) @ self.components.T

    def reconstruct(self, coefficients: Floats) -> Floats:
        """The rows that have these first coefficients, and zero for all others."""
        return self.mean + coefficients @ self.components[: coefficients.shape[-1]]


def principal_axes(gram: Floats, count: int | None = None) -> tuple[Floats, Floats]:
    """A Gram matrix's eigenvalues, largest first, and its first `count` unit eigenvectors as rows.

    Eigenvalues too small to tell from rounding error are exactly zero.
    """
    if count is None or count >= len(gram):
        eigenvalues, eigenvectors = np.linalg.eigh(gram)
    else:
        with one_thread():
            eigenvalues, eigenvectors = _partial_eigh(gram, count)
    eigenvalues, axes = eigenvalues[::-1], eigenvectors.T[::-1]
    noise = eigenvalues[0] * len(gram) * np.finfo(gram.dtype).eps
    return np.where(eigenvalues > noise, eigenvalues, 0), pin_signs(axes)


def pin_signs(axes: Floats) -> Floats:
    """An eigenvector's sign is arbitrary: make each row's largest entry positive."""
    largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
    return axes * np.sign(largest)


def truncation_errors(squares: Floats) -> Floats:
    """√(σ²ₖ₊₁ + σ²ₖ₊₂ + …) for k = 0, 1, … up to the number of squared singular values."""
    return np.sqrt(np.append(np.cumsum(squares[::-1])[::-1], 0))


def fit_pca(rows: np.ndarray, rank: int | None = None) -> PCA:
    """The first `rank` components of an (N, D) table, or as many as the table has.

    With centered rows A = UΣVᵀ, the components are the eigenvectors V of AᵀA. When N < D it is
    quicker to find U from the small AAᵀ, and then Vᵀ = Σ⁻¹UᵀA (Turk and Pentland 1991).
    """
    mean = rows.mean(axis=0, dtype=float)
    centered = rows - mean
    is_wide = len(rows) < rows.shape[1]
    if not is_wide:
        gram = centered.T @ centered
    else:
        gram = _gram_of_bytes(rows) if rows.dtype == np.uint8 else centered @ centered.T
    spectrum, axes = principal_axes(gram, rank)
    singular_values = np.sqrt(spectrum[spectrum > 0][:rank])
    axes = axes[: len(singular_values)]
    if is_wide:
        axes = pin_signs((axes / singular_values[:, None]) @ centered)
    return PCA(mean, axes, singular_values, spectrum)


# The two functions below are only quicker ways to the same numbers.


def _gram_of_bytes(rows: np.ndarray) -> Floats:
    """AAᵀ of the centered rows. Single precision sums 1,024 products of signed bytes exactly."""
    count = len(rows)
    signed = (rows - np.uint8(128)).view(np.int8)
    gram = np.zeros((count, count), np.int64)
    for start in range(0, rows.shape[1], 1024):
        block = signed[:, start : start + 1024].astype(np.float32)
        gram += (block @ block.T).astype(np.int32)
    # Centering in whole numbers leaves no rounding error to be mistaken for a component.
    sums = gram.sum(axis=0)
    gram *= count**2
    gram -= count * sums
    gram -= count * sums[:, None] - sums.sum()
    return gram / count**2


def _partial_eigh(gram: Floats, count: int) -> tuple[Floats, Floats]:
    """The steps of `np.linalg.eigh`, with the last taken for only `count` eigenvectors."""
    workspace = 64 * len(gram)
    reflectors, diagonal, beside, scales, _ = lapack.dsytrd(gram, lower=True, lwork=workspace)
    eigenvalues, eigenvectors = eigh_tridiagonal(diagonal, beside)
    leading = eigenvectors[:, -count:]
    leading[1:] = lapack.dormqr("L", "N", reflectors[1:, :-1], scales, leading[1:], workspace)[0]
    return eigenvalues, leading
