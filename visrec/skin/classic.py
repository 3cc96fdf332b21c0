"""The textbook method: skin colors lie along a line in RGB, and PCA finds that line."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from visrec.core.pca import principal_axes
from visrec.core.speed import map_pixels
from visrec.data.arguments import as_number
from visrec.data.arrays import Floats, Image, Mask, as_colors
from visrec.errors import InputError

THRESHOLD = 20
RED_SIGNS = np.array([-1, -1, 1])  # the signs of T's first column in course answer keys


@dataclass(frozen=True, eq=False)
class Colorspace:
    """RGB, moved to the mean skin color and turned so that its first axis runs along skin."""

    mean: Floats  # (3,)
    gram: Floats  # C = AᵀA for the centered colors A, not divided by their count
    eigenvalues: Floats  # (3,), largest first
    transform: Floats  # T, whose rows are C's unit eigenvectors
    count: int  # of the colors it was fitted to

    @classmethod
    def from_gram(cls, mean: Floats, gram: Floats, count: int) -> "Colorspace":
        eigenvalues, axes = principal_axes(gram)
        if eigenvalues[0] < 1e-9:
            raise InputError("The skin colors are all the same. Give at least two different ones.")
        flipped = axes[:, :1] * RED_SIGNS[:, None] < 0
        return cls(mean, gram, eigenvalues, np.where(flipped, -axes, axes), count)

    @property
    def variance_explained(self) -> Floats:
        return self.eigenvalues / self.eigenvalues.sum()

    def coordinates(self, colors: Floats) -> Floats:
        """p = T (color − mean) for (N, 3) colors, as three rows p₁, p₂, p₃."""
        return self.transform.astype(np.float32) @ (colors - self.mean.astype(np.float32)).T

    def squared_distance(self, colors: Floats) -> Floats:
        """p₂² + p₃²: how far each of (N, 3) colors is from the skin axis, squared."""
        across = self.transform[1:].astype(np.float32)  # p₁ is not needed
        p = across @ colors.T
        p -= across @ self.mean.astype(np.float32)[:, None]
        p *= p
        return p[0] + p[1]

    def project(self, photo: Image) -> Floats:
        """The three axis images, (H, W, 3)."""
        return map_pixels(photo, lambda colors: self.coordinates(colors).T)

    def distance(self, photo: Image) -> Floats:
        """Each pixel's distance from the skin axis, (H, W)."""
        return map_pixels(photo, lambda colors: np.sqrt(self.squared_distance(colors)))

    def segment(self, photo: Image, threshold: float = THRESHOLD) -> Mask:
        """Skin is whatever lies inside a cylinder of radius `threshold` around the axis."""
        limit = _squared(threshold)
        return map_pixels(photo, lambda colors: self.squared_distance(colors) < limit)

    def is_skin(self, colors: ArrayLike, threshold: float = THRESHOLD) -> Mask:
        """The same test for (N, 3) colors."""
        return self.squared_distance(as_colors(colors)) < _squared(threshold)


def _squared(threshold: float) -> float:
    """No two colors are 1,000 apart, so a larger threshold changes nothing."""
    return min(max(as_number(threshold, "The threshold"), 0), 1000) ** 2


def fit_colorspace(colors: ArrayLike) -> Colorspace:
    """Fit the colorspace to (N, 3) RGB skin colors.

    >>> fit_colorspace([[200, 150, 120], [100, 70, 60]]).mean
    array([150., 110.,  90.])
    """
    table = as_colors(colors)
    if len(table) < 2:
        raise InputError(f"Expected at least two skin colors, but got {len(table)}.")
    mean = table.mean(axis=0, dtype=float)
    centered = table - mean
    return Colorspace.from_gram(mean, centered.T @ centered, len(table))
