"""Principal component analysis, by the eigenvectors of a Gram matrix."""

from dataclasses import dataclass

import numpy as np

from visrec.data.arrays import Floats

NEGLIGIBLE = 1e-13  # a variance this far below the largest is rounding error from summing AAᵀ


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


def principal_axes(gram: Floats) -> tuple[Floats, Floats]:
    """A Gram matrix's eigenvalues, largest first, and its unit eigenvectors as rows.

    Eigenvalues too small to tell from rounding error are exactly zero.
    """
    eigenvalues, eigenvectors = np.linalg.eigh(gram)  # smallest first, an eigenvector a column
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
    A = rows - mean
    is_wide = len(A) < A.shape[1]
    spectrum, axes = principal_axes(A @ A.T if is_wide else A.T @ A)
    spectrum[spectrum < NEGLIGIBLE * spectrum[0]] = 0
    singular_values = np.sqrt(spectrum[spectrum > 0][:rank])
    axes = axes[: len(singular_values)]
    components = pin_signs((axes / singular_values[:, None]) @ A) if is_wide else axes
    return PCA(mean, components, singular_values, spectrum)
