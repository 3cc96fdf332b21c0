"""Make the network's patch tokens visible."""

import numpy as np

from visrec.core.pca import fit_pca
from visrec.data.arrays import Floats, Image


def principal_colors(patches: Floats) -> Image:
    """The first three principal components of (rows, columns, 384) tokens, as R, G and B."""
    tokens = patches.reshape(-1, patches.shape[-1])
    coefficients = np.zeros((len(tokens), 3))
    found = fit_pca(tokens, rank=3).project(tokens)
    coefficients[:, : found.shape[1]] = found  # under four patches have fewer components
    low, high = np.percentile(coefficients, [1, 99], axis=0)
    levels = 255 * (coefficients - low) / np.maximum(high - low, 1e-9)
    return levels.clip(0, 255).astype(np.uint8).reshape(*patches.shape[:2], 3)
