"""Principal component analysis, by the eigenvectors of a Gram matrix."""

from dataclasses import dataclass

import numpy as np

from visrec.core.model_file import storable
from visrec.data.arrays import Floats


@storable("principal components")
@dataclass(frozen=True, eq=False)
class PCA:
    """The directions in which a table's rows vary most."""

    mean: Floats  # (D,)
    components: Floats  # (r, D), orthonormal rows
    singular_values: Floats  # (r,), largest first
    spectrum: Floats  # every squared singular value, those beyond r too

    def project(self, rows: Floats) -> Floats:
        """Each row's r coefficients."""
        return (rows - self.mean) @ self.components.T

    def reconstruct(self, coefficients: Floats) -> Floats:
        """The rows that have these first coefficients, and zero for all others."""
        return self.mean + coefficients @ self.components[: coefficients.shape[-1]]


def principal_axes(gram: Floats) -> tuple[Floats, Floats]:
    """A Gram matrix's eigenvalues, largest first, and its unit eigenvectors as rows.

    Eigenvalues too small to tell from rounding error are exactly zero.
    """
    eigenvalues, eigenvectors = np.linalg.eigh(gram)
    eigenvalues, axes = eigenvalues[::-1], eigenvectors.T[::-1]
    noise = eigenvalues[0] * len(gram) * np.finfo(gram.dtype).eps
    return np.where(eigenvalues > noise, eigenvalues, 0), pin_signs(axes)


def pin_signs(axes: Floats) -> Floats:
    """An eigenvector's sign is arbitrary: make each row's largest entry positive."""
    largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
    return axes * np.sign(largest)


def fit_pca(rows: Floats, rank: int | None = None) -> PCA:
    """The first `rank` components of an (N, D) table, or as many as the table has.

    With centered rows A = UΣVᵀ, the components are the eigenvectors V of AᵀA. When N < D it is
    quicker to find U from the small AAᵀ, and then Vᵀ = Σ⁻¹UᵀA (Turk and Pentland 1991).
    """
    mean = rows.mean(axis=0, dtype=float)
    centered = rows - mean
    is_wide = len(rows) < rows.shape[1]
    spectrum, axes = principal_axes(centered @ centered.T if is_wide else centered.T @ centered)
    singular_values = np.sqrt(spectrum[spectrum > 0][:rank])
    axes = axes[: len(singular_values)]
    if is_wide:
        axes = pin_signs((axes / singular_values[:, None]) @ centered)
    return PCA(mean, axes, singular_values, spectrum)
