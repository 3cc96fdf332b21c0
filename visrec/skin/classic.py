"""The textbook method: skin colors lie along a line in RGB, and PCA finds that line."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from visrec.core.pca import principal_axes
from visrec.core.speed import map_pixels
from visrec.data.arguments import as_number
from visrec.data.arrays import Floats, Image, Mask, as_colors
from visrec.data.display import pictures_html, table_html
from visrec.errors import InputError

THRESHOLD = 20
RED_SIGNS = np.array([-1, -1, 1])  # the signs of T's first column in course answer keys


def fit_colorspace(colors: ArrayLike) -> "Colorspace":
    """Find the axes of a cloud of skin colors.

    Args:
        colors: (N, 3) RGB, from 0 to 255. At least two must differ.

    Returns: Colorspace

    >>> fit_colorspace([[200, 150, 120], [100, 70, 60]]).mean
    array([150., 110.,  90.])
    """
    colors = _at_least_two(colors)
    mean = colors.mean(axis=0, dtype=float)
    A = colors - mean
    C = A.T @ A
    return find_axes(mean, C, len(A))


def find_axes(mean: Floats, C: Floats, count: int) -> "Colorspace":
    """The rows of T are C's unit eigenvectors, with the signs that answer keys give them."""
    eigenvalues, T = principal_axes(C)
    T[T[:, 0] * RED_SIGNS < 0] *= -1
    return Colorspace(mean, C, eigenvalues, T, count)


def coordinates(pixels: Floats, mean: Floats, T: Floats) -> Floats:
    """(N, 3) pixels in the turned axes, as three rows: p₁, p₂ and p₃."""
    return T @ (pixels - mean).T


def distance_from_axis(p: Floats) -> Floats:
    """How far each pixel is from the first axis, along which skin lies."""
    _, p2, p3 = p
    return np.sqrt(p2**2 + p3**2)


def in_cylinder(p: Floats, threshold: float) -> Mask:
    """Skin is whatever lies nearer to that axis than the threshold."""
    return distance_from_axis(p) < threshold


@dataclass(frozen=True, eq=False)
class Colorspace:
    """RGB, moved to the mean skin color and turned so that its first axis runs along skin."""

    mean: Floats  # (3,)
    gram: Floats  # C = AᵀA for the centered colors A, not divided by their count
    eigenvalues: Floats  # (3,), largest first
    transform: Floats  # T, whose rows are C's unit eigenvectors
    count: int  # of the colors it was fitted to

    def __post_init__(self) -> None:
        if self.eigenvalues[0] < 1e-9:
            raise InputError("The skin colors are all the same. Give at least two different ones.")

    @property
    def variance_explained(self) -> Floats:
        """Each axis's share of the variance, (3,)."""
        return self.eigenvalues / self.eigenvalues.sum()

    def project(self, photo: Image) -> Floats:
        """The photo's three axis images, (H, W, 3)."""
        return map_pixels(photo, lambda pixels: self._p(pixels).T)

    def distance(self, photo: Image) -> Floats:
        """Each pixel's distance from the skin axis, (H, W)."""
        return map_pixels(photo, lambda pixels: distance_from_axis(self._p(pixels)))

    def segment(self, photo: Image, *, threshold: float = THRESHOLD) -> Mask:
        """Mark the skin in a photo.

        Args:
            photo: (H, W, 3) RGB.
            threshold: the radius of the cylinder around the skin axis, in RGB levels.

        Returns: (H, W) bool, true for skin.
        """
        radius = _as_radius(threshold)
        return map_pixels(photo, lambda pixels: in_cylinder(self._p(pixels), radius))

    def is_skin(self, colors: ArrayLike, *, threshold: float = THRESHOLD) -> Mask:
        """`segment` for (N, 3) colors. Returns (N,) bool."""
        return in_cylinder(self._p(as_colors(colors)), _as_radius(threshold))

    def _p(self, pixels: Floats) -> Floats:
        """Single precision is enough for a photo, and quicker."""
        return coordinates(pixels, self.mean.astype(np.float32), self.transform.astype(np.float32))

    def _repr_html_(self) -> str:
        steps = np.linspace(-2, 2, 9)[:, None, None] * np.sqrt(self.eigenvalues / self.count)
        walks = self.mean + steps.transpose(2, 0, 1) * self.transform[:, None]
        caption = "Colors along each axis, to two standard deviations from the mean"
        return (
            pictures_html(caption, walks.clip(0, 255).astype(np.uint8))
            + table_html("The mean", [self.mean])
            + table_html("T", self.transform)
        )


def _at_least_two(colors: ArrayLike) -> Floats:
    table = as_colors(colors)
    if len(table) < 2:
        raise InputError(f"Expected at least two skin colors, but got {len(table)}.")
    return table


def _as_radius(threshold: float) -> float:
    """No two colors are 1,000 apart, so a larger threshold changes nothing."""
    return min(max(as_number(threshold, "The threshold"), 0), 1000)
