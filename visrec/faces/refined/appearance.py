"""A description of a face that changes little with the light, the pose or the expression."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from visrec.core.matchers import unit_rows
from visrec.core.texture import orientation_histograms, pattern_histograms
from visrec.data.arrays import Floats, Image, Mask, as_gray, as_image, resize, shrink

SIDE = 48
ORIENTATIONS = 6
EDGE_CELLS = 16
TEXTURE_CELLS = 6
NOISE = 1e-4  # a difference this small is rounding error, and must not be stretched into an edge


@dataclass(frozen=True, eq=False)
class FaceAppearance:
    """The describer of the refined method. It keeps the mean face for framing new faces."""

    mean_face: Image

    def __post_init__(self) -> None:
        as_image(self.mean_face)

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        return describe_face(image)


def describe_face(image: Image) -> Floats:
    """A unit vector of fine edges, which survive harsh light, and coarse texture, which survives
    a turn of the head. A face and its mirror image get the same one.
    """
    levels = compressed_levels(image)
    detail, smooth = even_light(levels), _blur(levels, 0.7)
    edges = [
        orientation_histograms(side, (SIDE // 2, SIDE // 2), ORIENTATIONS)
        for side in (detail, detail[:, ::-1])
    ]
    textures = [
        pattern_histograms(side, (SIDE // 4, SIDE // 4), radius=2, margin=NOISE)
        for side in (smooth, smooth[:, ::-1])
    ]
    return unit_rows(np.concatenate([_pool(edges, EDGE_CELLS), _pool(textures, TEXTURE_CELLS)]))


def compressed_levels(image: Image) -> Floats:
    """The face at (SIDE, SIDE), with a gamma curve that lifts its shadows."""
    gray = resize(shrink(as_gray(image), 4 * SIDE).astype(np.float32), SIDE, SIDE)
    return (gray / max(gray.mean(), NOISE) + 0.01) ** 0.2


def even_light(levels: Floats) -> Floats:
    """Remove shading by a difference of Gaussians, and even out the contrast: −1 to 1.

    After Tan and Triggs 2010, with the contrast measured around each pixel.
    """
    detail = _blur(levels, 0.6) - _blur(levels, 1.5)
    strength = np.abs(detail)
    contrast = _blur(strength, 3) + strength.mean() / 10 + NOISE
    return np.tanh(detail / (3 * contrast))


def _pool(sides: list[Floats], cells: int) -> Floats:
    """Gather the histograms of a face and of its mirror image into the left half of a grid.

    Cells overlap softly, so a small shift changes them little. The square root keeps one strong
    bin from deciding alone.
    """
    histograms = np.moveaxis(np.stack(sides), -1, 1)  # (2, bins, rows, columns)
    size = histograms.shape[-1]
    weights = _gaussian_rows(size, cells, size / cells / 2)
    pooled = weights @ histograms @ weights[: cells // 2].T
    damped = pooled / np.sqrt(pooled.sum(axis=1, keepdims=True) + NOISE)
    roots = np.sqrt(damped).mean(axis=0)
    return unit_rows((roots - roots.mean(axis=0)).ravel())


def _blur(levels: Floats, sigma: float) -> Floats:
    weights = _gaussian_rows(SIDE, SIDE, sigma)
    return weights @ levels @ weights.T


@cache
def _gaussian_rows(size: int, count: int, sigma: float) -> Floats:
    """A matrix (count, size) that takes `count` evenly spaced Gaussian averages of a line."""
    centers = (np.arange(count) + 0.5) * size / count
    deviations = (np.arange(size) + 0.5 - centers[:, None]) / sigma
    weights = np.exp(-(deviations**2) / 2) * (np.abs(deviations) < 4)
    return weights / weights.sum(axis=1, keepdims=True)
