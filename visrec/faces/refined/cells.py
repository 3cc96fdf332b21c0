"""Histograms in softly overlapping cells: what both the landmarks and the description look at."""

from functools import cache

import numpy as np

from visrec.core.texture import orientation_histograms
from visrec.data.arrays import Floats

NOISE = 1e-4  # a difference this small is rounding error, and must not be stretched into an edge


def lift_shadows(gray: Floats) -> Floats:
    """A gamma curve, after which an edge is about as strong in shadow as in light."""
    return (gray / max(gray.mean(), NOISE) + 0.01) ** 0.2


def edge_cells(levels: Floats, cells: int, orientations: int) -> Floats:
    """Gradient strength by direction, all the way round: (orientations, cells, cells)."""
    half = len(levels) // 2
    return pool(orientation_histograms(levels, (half, half), orientations, signed=True), cells)


def pool(histograms: Floats, cells: int) -> Floats:
    """Gather a fine grid of histograms (size, size, bins) into (bins, cells, cells).

    Cells overlap, so a small shift changes them little. Each is divided by its total, so contrast
    does not matter, and the square root keeps one strong bin from deciding alone.
    """
    weights = gaussian_rows(len(histograms), cells, len(histograms) / cells / 2)
    pooled = weights @ np.ascontiguousarray(np.moveaxis(histograms, -1, 0)) @ weights.T
    totals = pooled.sum(axis=0)
    return np.sqrt(pooled / (totals + totals.mean() / 5 + NOISE))


def blur(levels: Floats, sigma: float) -> Floats:
    """A Gaussian blur of a square picture."""
    weights = gaussian_rows(len(levels), len(levels), sigma)
    return weights @ levels @ weights.T


@cache
def gaussian_rows(size: int, count: int, sigma: float) -> Floats:
    """A matrix (count, size) that takes `count` evenly spaced Gaussian averages of a line."""
    centers = (np.arange(count) + 0.5) * size / count
    deviations = (np.arange(size) + 0.5 - centers[:, None]) / sigma
    weights = np.exp(-(deviations**2) / 2) * (np.abs(deviations) < 4)
    return weights / weights.sum(axis=1, keepdims=True)
