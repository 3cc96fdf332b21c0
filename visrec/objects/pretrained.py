"""The pretrained object recognizer: the network finds the object and says what kind it is.

Colors and print, from the refined method, tell apart what looks alike to the network.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import expit

from visrec.core import blend, network
from visrec.core.classifier import Classifier, Images, Masks, describe, index_labels
from visrec.core.estimator import refittable
from visrec.core.matchers import unit_rows
from visrec.core.patches import shipped_vocabulary
from visrec.core.reject import reject_threshold
from visrec.core.targets import Targets, class_means
from visrec.data.arrays import Floats, Image, Mask, Progress, resize
from visrec.errors import InputError
from visrec.objects.refined import ObjectAppearance, look_at
from visrec.objects.variations import cut_out

PATCHES = 256  # a picture
SHARES = (0.5, 0.3, 0.7, 1.0)
ALIKE = 0.5
"""Two classes look alike to the network if the average cosine of their pictures is higher."""

_PENALTY = 0.05
_USUAL_SCORE = 0.62  # of a known object, where there is no picture to leave out
_FOLDS = 6


def near_center(shape: tuple[int, ...], spread: float) -> Floats:
    """A Gaussian over a grid of patches, `spread` wide in shares of each side."""
    down, across = (((np.arange(side) + 0.5) / side - 0.5) / spread for side in shape[:2])
    return np.exp(-0.5 * (down[:, None] ** 2 + across**2))


def pool(patches: Floats, weights: Floats) -> Floats:
    """The weighted mean of the patch tokens, scaled to length 1."""
    return unit_rows(np.tensordot(weights, patches, 2))


def border(patches: Floats) -> Floats:
    """The mean token of the picture's edge, which stands for the background."""
    return pool(patches, (1 - near_center(patches.shape, 0.35)) ** 3 + 1e-9)


def foreground(tokens: network.Tokens) -> Floats:
    """How much more each patch is like the middle than like the border: 0 to 1, (rows, columns)."""
    patches = unit_rows(tokens.patches)
    middle = pool(patches, near_center(patches.shape, 0.15) * tokens.class_attention)
    likeness = patches @ (middle - border(patches))
    return expit(3 * ((likeness - likeness.mean()) / (likeness.std() + 1e-9) - 0.3))


def counted_patches(tokens: network.Tokens, mask: Mask | None) -> Floats:
    """The foreground, unless a mask says where the object is."""
    grid = tokens.patches.shape[:2]
    return foreground(tokens) if mask is None else resize(mask.astype("f"), *grid) + 1e-6


def object_tokens(image: Image) -> network.Tokens:
    return network.tokens(image, network.fitted_size(image.shape, PATCHES))


@dataclass(frozen=True, eq=False)
class ObjectTokens:
    """The foreground as the network sees it, then as the refined method does."""

    refined: ObjectAppearance
    uses_network: ClassVar[bool] = True

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        image, mask = cut_out(image, mask)
        return self.describe(object_tokens(image), image, mask)

    def describe(self, tokens: network.Tokens, image: Image, mask: Mask | None) -> Floats:
        """From a `cut_out` and its tokens."""
        found = counted_patches(tokens, mask)
        parts = pool(tokens.patches, found * near_center(found.shape, 0.28))
        kind = unit_rows(parts + 0.5 * unit_rows(tokens.class_token) - 0.5 * border(tokens.patches))

        look = look_at(image, mask)
        weights = np.sqrt(look.weights) * resize(found, *look.weights.shape)
        return np.concatenate([kind, self.refined.describe(look._replace(weights=weights))])


def describe_pretrained(
    images: Images, masks: Masks = None, *, progress: Progress | None = None
) -> Floats:
    """The slow half of `fit_pretrained`: features (N, D). Each row depends on its picture alone."""
    return describe(object_describer(), images, masks, progress)


def match_pretrained(
    features: Floats | Sequence[Floats], labels: Sequence[str], *, share: float | None = None
) -> Classifier:
    """The quick half of `fit_pretrained`, from the rows that `describe_pretrained` gave.

    `share` sets the network's share, from 0 to 1, in place of choosing it.
    """
    if share is not None and not 0 <= share <= 1:
        raise InputError(f"The network's share must be from 0 to 1, but is {share}.")
    describer = object_describer()
    size = network.WIDTH + len(describer.refined(np.zeros((1, 1), np.uint8)))
    table, classes, targets = blend.check_features(features, labels, size)
    # Photos from one sitting share their light and background, so colors do well on left-out ones
    # and then fail on a later photo. They get a say only where the network needs it.
    shares = SHARES if any_look_alike(table, targets) else [1.0]
    share = blend.choose_share(table, targets, shares if share is None else [share], _PENALTY)
    matcher = blend.fit_blend(table, targets, share, _PENALTY)
    return Classifier(classes, describer, matcher, _threshold(table, targets, share))


@refittable
def fit_pretrained(
    images: Images, labels: Sequence[str], masks: Masks = None, *, progress: Progress | None = None
) -> Classifier:
    """Learn objects from a few pictures of each, with the pretrained network.

    Args:
        images: N pictures of any sizes, each with its object near the center
        labels: N class names
        masks: for each picture, the pixels that count (H, W), or None for all
        progress: told the share of the work that is done

    Returns: A Classifier that scores near 1 for a picture's class and near 0 for the others.
    """
    index_labels(images, labels)  # refuse bad labels before the slow step
    return match_pretrained(describe_pretrained(images, masks, progress=progress), labels)


def any_look_alike(features: Floats, targets: Targets) -> bool:
    means = class_means(features[:, : network.WIDTH], targets)
    return bool(np.triu(means @ means.T, 1).max() > ALIKE)


def _threshold(features: Floats, targets: Targets, share: float) -> float:
    """Well above the usual score of a class that is left out, and well below a picture's."""
    features, targets = blend.for_calibration(features, targets)
    kernel = blend.similarity(features, features, share)
    known = blend.left_out_scores(kernel, targets, _PENALTY).max(axis=1)[blend.has_company(targets)]
    # Near copies score almost 1, which no later photo will.
    known = np.minimum(known, 0.87) if len(known) else np.array([_USUAL_SCORE])
    classes = len(np.unique(targets))
    unknown = _unknown_scores(kernel, targets) if classes > 1 else None
    margin = 2 / classes  # few classes say little about what else there is
    return reject_threshold(known, unknown, reject=0.5, margin=margin, keep=0.5, slack=0.23)


def _unknown_scores(kernel: Floats, targets: Targets) -> Floats:
    """The best score of each picture by ridge regression without its class."""
    Y, scores = np.eye(targets.max() + 1)[targets], []
    for fold in np.unique(targets % _FOLDS):
        out = targets % _FOLDS == fold
        system = kernel[~out][:, ~out] + _PENALTY * np.eye((~out).sum())
        scores.append((kernel[out][:, ~out] @ np.linalg.solve(system, Y[~out])).max(axis=1))
    return np.concatenate(scores)


def object_describer() -> ObjectTokens:
    return ObjectTokens(ObjectAppearance(shipped_vocabulary("objects")))
