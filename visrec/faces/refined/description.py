"""Describe a face by its edges, ripples and texture, in a way that light changes little."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from visrec.core.texture import pattern_histograms
from visrec.data.arrays import Floats, resize
from visrec.faces.refined.cells import NOISE, blur, edge_cells, gaussian_rows, lift_shadows, pool

SIDE = 64
RIPPLE_SIDE = 48
WAVELENGTHS = 3, 5, 8  # pixels
DIRECTIONS = 8


def describe_pixels(face: Floats) -> Floats:
    """Three kinds of cells of a face (SIDE, SIDE), each added to those of its mirror image.

    The sum is symmetric, so its left half says it all.
    """
    levels = lift_shadows(face)
    weights = {edges: 0.15, ripples: 0.1, texture: 0.23}  # so that each varies about as much
    sums = [weight * (kind(levels) + kind(levels[:, ::-1])) for kind, weight in weights.items()]
    return np.concatenate([cells[..., : cells.shape[-1] // 2].ravel() for cells in sums])


def edges(levels: Floats) -> Floats:
    """Histograms of gradient directions."""
    return edge_cells(levels, cells=14, orientations=12)


def ripples(levels: Floats) -> Floats:
    """How strongly each Gabor filter answers, against the others of its wavelength."""
    small = resize(levels, RIPPLE_SIDE, RIPPLE_SIDE)
    down, across = gabor_filters()
    answers = np.abs(down @ (small - blur(small, 3)).astype(np.float32) @ across)
    usual = answers.mean(axis=1, keepdims=True)
    shares = answers / (usual + usual.mean(axis=(2, 3), keepdims=True) / 2 + NOISE)
    weights = gaussian_rows(RIPPLE_SIDE // 2, 12, 0.8)
    return np.sqrt(weights @ shares @ weights.T)


def texture(levels: Floats) -> Floats:
    """Histograms of local binary patterns."""
    return pool(pattern_histograms(blur(levels, 0.8), (16, 16), radius=2, margin=NOISE), cells=8)


@cache
def gabor_filters() -> tuple[NDArray[np.complex64], NDArray[np.complex64]]:
    """A Gabor filter is a wave under a Gaussian: one matrix for the columns, one for the rows."""
    angles = np.arange(DIRECTIONS) * np.pi / DIRECTIONS
    bells = np.array(
        [[gaussian_rows(RIPPLE_SIDE, RIPPLE_SIDE // 2, 0.45 * w)] for w in WAVELENGTHS]
    )
    phases = 2j * np.pi * np.arange(RIPPLE_SIDE) / np.reshape(WAVELENGTHS, (-1, 1, 1, 1))
    down, across = (bells * np.exp(phases * f(angles)[:, None, None]) for f in (np.sin, np.cos))
    return down.astype(np.complex64), across.mT.astype(np.complex64)
