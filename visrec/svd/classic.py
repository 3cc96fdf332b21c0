"""M = UΣVᵀ, assembled by hand from the eigenvectors of MᵀM."""

import numpy as np

from visrec.core.pca import pin_signs
from visrec.data.arrays import Floats

EXAMPLE = ((1, 0, 3), (3, 7, 2), (2, -2, 8), (0, -1, 1), (5, 8, 7))


def largest_eigenpairs(symmetric: Floats, count: int) -> tuple[Floats, Floats]:
    """The `count` largest eigenvalues, and their unit eigenvectors as columns."""
    eigenvalues, eigenvectors = np.linalg.eigh(symmetric)
    largest = np.argsort(eigenvalues, kind="stable")[::-1][:count]
    return eigenvalues[largest], pin_signs(eigenvectors[:, largest].T).T


def thin_svd(M: Floats, rank: int) -> tuple[Floats, Floats, Floats]:
    """V holds the eigenvectors of MᵀM, σ² its eigenvalues, and U = MVΣ⁻¹.

    U's columns are eigenvectors of MMᵀ. Taking them from MMᵀ itself would leave their signs, and
    their directions where eigenvalues repeat, unmatched with V's.
    """
    eigenvalues, V = largest_eigenpairs(M.T @ M, rank)
    sigma = np.sqrt(eigenvalues)
    U = M @ V / sigma
    return U, sigma, V


def low_rank(U: Floats, sigma: Floats, V: Floats, k: int) -> Floats:
    """Mₖ = σ₁u₁v₁ᵀ + … + σₖuₖvₖᵀ, the closest matrix of rank k (Eckart and Young 1936)."""
    return U[:, :k] @ np.diag(sigma[:k]) @ V[:, :k].T
