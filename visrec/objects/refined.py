"""The refined object recognizer: ridge regression on colors, color pairs and small patches."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from visrec.core.classifier import Classifier, Images, Masks
from visrec.core.estimator import refittable
from visrec.core.histograms import joint_bins, joint_histogram
from visrec.core.matchers import unit_rows
from visrec.core.patches import Vocabulary, edge_cells, patches_of, root_sift, shipped_vocabulary
from visrec.core.ridge import fit_ridge
from visrec.data.arrays import Floats, Image, Mask, Progress
from visrec.objects.examples import describe_examples
from visrec.objects.reject import refined_threshold
from visrec.objects.variations import working_size

CENTER_SPREAD = 0.2
"""Pixels count less toward the border, by a Gaussian this wide in shares of each side."""

COLOR_BINS, PAIR_BINS = (5, 15, 15), (3, 7, 7)  # of lightness, and of the two tints
PAIR_GAP = 4  # pixels

fit_matcher = partial(fit_ridge, penalty=0.03)

_CELL = 2
_PATCH_SIDE = 3
_POWER = 0.3  # of each count, so that a small logo can outvote a large wall


class Look(NamedTuple):
    """A picture made ready to describe."""

    balanced: Floats  # R, G and B as under white light, (3, H, W)
    weights: Floats  # how much each pixel counts, 0 to 1: (H, W)
    opponent: Floats
    """Lightness, red against green and yellow against blue, each about 0 to 1: (3, H, W)."""

    @property
    def picture(self) -> Image:
        """`balanced` as an ordinary picture, (H, W, 3)."""
        return np.moveaxis(self.balanced, 0, -1).clip(0, 255).astype(np.uint8)


def look_at(image: Image, mask: Mask | None = None) -> Look:
    """Reduce the picture, favor its center and take out the color of the light."""
    image, mask = working_size(image, mask)
    down, across = (
        np.exp(-0.5 * (np.linspace(-0.5, 0.5, side, dtype=np.float32) / CENTER_SPREAD) ** 2)
        for side in image.shape[:2]
    )
    weights = np.outer(down, across) if mask is None else np.outer(down, across) * mask
    channels = np.moveaxis(image, -1, 0).astype(np.float32, order="C")

    balanced = channels * _gains(channels, weights)[:, None, None]

    red, green, blue = np.log(balanced + 16)
    lightness = ((red + green + blue) / 3 - 3) / 2.7
    # The arcsinh spends more of the range on pale colors, where most pixels are.
    hues = np.arcsinh(np.stack([red - green, (red + green) / 2 - blue]) / 0.15) / 6 + 0.5
    return Look(balanced, weights, np.concatenate([lightness[None], hues]))


def _gains(channels: Floats, weights: Floats) -> Floats:
    """What to multiply R, G and B by to undo the light, estimated as each channel's 6-norm.

    Finlayson and Trezzi 2004. Only as much is undone as a lamp could have caused, or a red mug
    that fills the picture would pass for a white one under red light.
    """
    cubes = channels * channels * channels
    norms = ((cubes * cubes).reshape(3, -1) @ weights.ravel() / weights.sum()) ** (1 / 6)
    light = np.log((norms + 1) / 190)
    level, cast = light.mean(), light - light.mean()
    return np.exp(-0.7 * level - 0.25 * np.tanh(cast / 0.25))


def opponent_bins(look: Look, shape: tuple[int, int, int]) -> NDArray[np.int32]:
    axes = zip(look.opponent, shape, strict=True)
    return joint_bins((np.clip(axis * bins, 0, bins - 1) for axis, bins in axes), shape)


def color_votes(look: Look) -> Floats:
    """How much each pixel counts, once detail counts more than blank areas: (H, W)."""
    down, across = np.gradient(look.opponent, axis=(1, 2))
    detail = np.sqrt((down * down + across * across).sum(axis=0))
    return look.weights * np.sqrt(detail + 0.003)


def colors(look: Look) -> Floats:
    """A histogram with few bins of lightness and many of tint."""
    shape = COLOR_BINS
    counts = joint_histogram(opponent_bins(look, shape), shape, color_votes(look))
    return unit_rows(gaussian_filter(counts, 0.4).ravel() ** _POWER)


def color_pairs(look: Look) -> Floats:
    """How often each two colors lie a few pixels apart (Huang et al. 1997), in any direction."""
    shape = PAIR_BINS
    size = int(np.prod(shape))
    codes, gap = opponent_bins(look, shape), PAIR_GAP
    counts = np.zeros(size * size)
    for here, there in ((np.s_[gap:], np.s_[:-gap]), (np.s_[:, gap:], np.s_[:, :-gap])):
        votes = np.minimum(look.weights[here], look.weights[there])
        counts += np.bincount((codes[here] * size + codes[there]).ravel(), votes.ravel(), size**2)
    table = counts.reshape(size, size)
    return unit_rows((table + table.T)[np.tri(size, dtype=bool)] ** _POWER)


def color_patches(look: Look) -> tuple[Floats, Floats]:
    """The edges and colors of overlapping patches (n, F), and how much each counts (n,)."""
    edges = edge_cells(np.sqrt(look.balanced.mean(axis=0) / 255), _CELL)
    rest = np.concatenate([(look.opponent - 0.5) * 1.7, look.weights[None]])[:, ::_CELL, ::_CELL]
    rest = np.moveaxis(rest, 0, -1)[: edges.shape[0], : edges.shape[1]]
    edge_patches = np.concatenate(patches_of(edges, _PATCH_SIDE, step=2))
    rest_patches = np.concatenate(patches_of(rest, _PATCH_SIDE, step=2))
    tints = rest_patches[..., :3].reshape(len(rest_patches), -1)
    return np.hstack([root_sift(edge_patches), tints]), rest_patches[:, _PATCH_SIDE**2 // 2, 3]


@dataclass(frozen=True, eq=False)
class ObjectAppearance:
    """Colors, color pairs and patches side by side, as one vector of length 1."""

    vocabulary: Vocabulary

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        return self.describe(look_at(image, mask))

    def describe(self, look: Look) -> Floats:
        patches = self.vocabulary.pool(*color_patches(look))
        return unit_rows(np.concatenate([0.8 * colors(look), color_pairs(look), 0.6 * patches]))


@refittable
def fit(
    images: Images, labels: Sequence[str], masks: Masks = None, *, progress: Progress | None = None
) -> Classifier:
    """Learn objects from one or more pictures of each.

    Made-up views teach it that turning and relighting change nothing, and decoys that the
    surroundings alone are no evidence.

    Args:
        images: N pictures of any sizes, each with its object near the center
        labels: N class names
        masks: for each picture, the pixels that count (H, W), or None for all
        progress: told the share of the work that is done

    Returns: A Classifier that scores near 1 for a picture's class and near 0 for the others.

    >>> import numpy as np
    >>> red, blue = np.uint8([[[200, 30, 30]]]), np.uint8([[[30, 30, 200]]])
    >>> fit([red, blue], ["mug", "pen"]).classify([blue + 9])[0].label
    'pen'
    """
    describer = ObjectAppearance(shipped_vocabulary("objects"))
    examples = describe_examples(describer, images, labels, masks, progress)
    matcher = fit_matcher(examples.features, examples.targets)
    return Classifier(
        examples.classes, describer, matcher, refined_threshold(examples, fit_matcher)
    )
