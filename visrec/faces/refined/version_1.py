"""The describer and matcher that "face appearance" model files name. Nothing fits them now."""

from dataclasses import dataclass

import numpy as np

from visrec.core.matchers import unit_rows
from visrec.core.texture import orientation_histograms, pattern_histograms
from visrec.data.arrays import Floats, Image, Mask, as_gray, as_image, resize, shrink
from visrec.faces.refined.cells import NOISE, blur, gaussian_rows, lift_shadows

SIDE = 48
ORIENTATIONS = 6
EDGE_CELLS = 16
TEXTURE_CELLS = 6


@dataclass(frozen=True, eq=False)
class FaceAppearance:
    """Describes the whole crop, unaligned. It keeps the mean face for framing new faces."""

    mean_face: Image

    def __post_init__(self) -> None:
        as_image(self.mean_face)

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        return describe_face(image)


@dataclass(frozen=True, eq=False)
class Discriminants:
    """A score is the cosine, −1 to 1, between all the outputs and a person's own indicator."""

    center: Floats  # (D,)
    weights: Floats  # (people + crowd, D)
    people: int

    def __call__(self, features: Floats) -> Floats:
        return unit_rows((features - self.center) @ self.weights.T)[:, : self.people]


def describe_face(image: Image) -> Floats:
    """A unit vector of fine edges, which survive harsh light, and coarse texture, which survives
    a turn of the head. A face and its mirror image get the same one.
    """
    levels = lift_shadows(resize(shrink(as_gray(image), 4 * SIDE).astype(np.float32), SIDE, SIDE))
    detail, smooth = even_light(levels), blur(levels, 0.7)
    edges = [
        orientation_histograms(side, (SIDE // 2, SIDE // 2), ORIENTATIONS)
        for side in (detail, detail[:, ::-1])
    ]
    textures = [
        pattern_histograms(side, (SIDE // 4, SIDE // 4), radius=2, margin=NOISE)
        for side in (smooth, smooth[:, ::-1])
    ]
    return unit_rows(np.concatenate([_pool(edges, EDGE_CELLS), _pool(textures, TEXTURE_CELLS)]))


def even_light(levels: Floats) -> Floats:
    """Remove shading by a difference of Gaussians, and even out the contrast: −1 to 1.

    After Tan and Triggs 2010, with the contrast measured around each pixel.
    """
    detail = blur(levels, 0.6) - blur(levels, 1.5)
    strength = np.abs(detail)
    contrast = blur(strength, 3) + strength.mean() / 10 + NOISE
    return np.tanh(detail / (3 * contrast))


def _pool(sides: list[Floats], cells: int) -> Floats:
    """Gather the histograms of a face and of its mirror image into the left half of a grid.

    Cells overlap softly, so a small shift changes them little. The square root keeps one strong
    bin from deciding alone.
    """
    histograms = np.moveaxis(np.stack(sides), -1, 1)  # (2, bins, rows, columns)
    size = histograms.shape[-1]
    weights = gaussian_rows(size, cells, size / cells / 2)
    pooled = weights @ histograms @ weights[: cells // 2].T
    damped = pooled / np.sqrt(pooled.sum(axis=1, keepdims=True) + NOISE)
    roots = np.sqrt(damped).mean(axis=0)
    return unit_rows((roots - roots.mean(axis=0)).ravel())
