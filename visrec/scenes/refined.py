"""The refined scene recognizer: ridge regression on textures, edges, patches and colors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from visrec.core.classifier import Classifier, Images, describe, index_labels
from visrec.core.estimator import refittable
from visrec.core.histograms import joint_bins
from visrec.core.matchers import unit_rows
from visrec.core.patches import (
    ORIENTATIONS,
    Vocabulary,
    edge_cells,
    patches_of,
    root_sift,
    shipped_vocabulary,
)
from visrec.core.ridge import fit_ridge
from visrec.core.texture import cell_histograms, orientation_histograms, pattern_histograms
from visrec.data.arrays import Floats, Image, Mask, Progress, as_gray, as_image, as_rgb, resize
from visrec.scenes.reject import lenient_classifier

SIDE = 192
"""Every picture is squeezed into a square this large."""

BANDS = 3
"""Sky, middle and ground: scenes are layered from top to bottom, not from left to right."""

fit_matcher = partial(fit_ridge, penalty=0.03)

_CELL = 4
_PATCH_SIDE = 3
_MIRRORED_DIRECTIONS = (ORIENTATIONS // 2 - np.arange(ORIENTATIONS)) % ORIENTATIONS


def squeezed(image: Image) -> tuple[Image, list[Image]]:
    """The picture as a square, and that in gray at full, half and quarter size."""
    square = as_rgb(resize(as_image(image), SIDE, SIDE))
    gray = as_gray(square)
    half = resize(gray, SIDE // 2, SIDE // 2)
    return square, [gray, half, resize(half, SIDE // 4, SIDE // 4)]


def _root(counts: Floats) -> Floats:
    """Square roots of shares, whose dot product compares histograms (the Hellinger kernel)."""
    return unit_rows(np.sqrt(counts.ravel()))


def textures(grays: list[Image]) -> Floats:
    """Local binary patterns in each band, at each size."""
    parts = [_root(pattern_histograms(gray, (BANDS, 1), margin=2)) for gray in grays]
    return unit_rows(np.concatenate(parts))


def edges(grays: list[Image]) -> Floats:
    """Edge directions on a 4 x 4 grid at each size, the same for a mirror image."""
    parts = []
    for gray in grays:
        cells = orientation_histograms(gray, (4, 4), 12)
        cells = cells + np.roll(cells[:, ::-1, ::-1], 1, axis=2)
        strength = cells.sum(axis=2, keepdims=True)
        parts.append(_root((cells / (strength + strength.mean() + 1e-6))[:, :2]))
    return unit_rows(np.concatenate(parts))


def colors(image: Image) -> Floats:
    """Lightness and tint in each band."""
    red, green, blue = np.log(np.moveaxis(image, -1, 0) + np.float32(16))
    lightness = np.digitize((red + green + blue) / 3, [3.7, 4.35, 5])
    tints = [-0.6, -0.25, -0.07, 0.07, 0.25, 0.6]
    redness, yellowness = np.digitize([red - green, (red + green) / 2 - blue], tints)
    codes = joint_bins([lightness, redness, yellowness], (4, 7, 7))
    return _root(cell_histograms(codes, 4 * 7 * 7, (BANDS, 1)))


def edge_patches(gray: Image) -> tuple[Floats, Floats, Floats]:
    """Patches of edges (n, F), with their mirror images; their heights 0..1; their weights."""
    cells = edge_cells(np.sqrt(gray / np.float32(255)), _CELL)
    heights = np.broadcast_to(np.linspace(0, 1, len(cells))[:, None, None], (*cells.shape[:2], 1))
    by_scale = patches_of(cells, _PATCH_SIDE, scales=3)
    blocks = np.concatenate(by_scale).reshape(-1, _PATCH_SIDE, _PATCH_SIDE, ORIENTATIONS)
    patches = root_sift(blocks.reshape(len(blocks), -1, ORIENTATIONS))
    mirrored = patches.reshape(blocks.shape)[:, :, ::-1, _MIRRORED_DIRECTIONS].reshape(
        patches.shape
    )
    height = np.concatenate(patches_of(heights, _PATCH_SIDE, scales=3))[:, _PATCH_SIDE**2 // 2, 0]
    weights = np.repeat(np.array([1, 2, 4], np.float32), [len(scale) for scale in by_scale])
    return np.concatenate([patches, mirrored]), np.tile(height, 2), np.tile(weights, 2)


@dataclass(frozen=True, eq=False)
class SceneLayout:
    """All four side by side, as one vector of length 1. A scene is the whole picture: no mask."""

    vocabulary: Vocabulary

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        square, grays = squeezed(image)
        patches, heights, weights = edge_patches(grays[0])
        band = (heights * BANDS).astype(int)
        pooled = [
            self.vocabulary.pool(patches[band == k], weights[band == k]) for k in range(BANDS)
        ]
        parts = [
            textures(grays),
            edges(grays),
            0.7 * unit_rows(np.concatenate(pooled)),
            0.4 * colors(square[::3, ::3]),
        ]
        return unit_rows(np.concatenate(parts))


@refittable
def fit(images: Images, labels: Sequence[str], *, progress: Progress | None = None) -> Classifier:
    """Learn kinds of place from a few pictures of each, or from thousands.

    Args:
        images: N upright pictures of any sizes
        labels: N class names
        progress: told the share of the work that is done

    Returns: A Classifier that scores near 1 for a picture's class and near 0 for the others.

    >>> import numpy as np
    >>> trunks = np.tile(np.uint8([0, 255]), (16, 8))
    >>> fit([trunks, trunks.T], ["forest", "sea"]).classify([trunks // 2])[0].label
    'forest'
    """
    classes, targets = index_labels(images, labels)
    describer = SceneLayout(shipped_vocabulary("scenes"))
    features = describe(describer, images, progress=progress)
    return lenient_classifier(classes, describer, features, targets, fit_matcher)
