"""The pretrained scene recognizer: the network says what is there, the refined method where."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from visrec.core import blend, network
from visrec.core.classifier import Classifier, Images, describe, index_labels
from visrec.core.estimator import refittable
from visrec.core.matchers import unit_rows
from visrec.core.patches import shipped_vocabulary
from visrec.data.arrays import Floats, Image, Mask, Progress, as_image
from visrec.scenes.refined import SceneLayout
from visrec.scenes.reject import lenient_classifier

PATCHES = 256  # a picture
SHARES = (0.3, 0.2, 0.5, 0.7)

_PENALTY = 0.5


def scene_tokens(image: Image) -> network.Tokens:
    return network.tokens(image, network.fitted_size(as_image(image).shape, PATCHES))


@dataclass(frozen=True, eq=False)
class SceneTokens:
    """The mean patch token, then the refined description. A scene is the whole picture: no mask."""

    refined: SceneLayout
    uses_network: ClassVar[bool] = True

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        return self.describe(scene_tokens(image), image)

    def describe(self, tokens: network.Tokens, image: Image) -> Floats:
        return np.concatenate([unit_rows(tokens.patches.mean(axis=(0, 1))), self.refined(image)])


def describe_pretrained(images: Images, *, progress: Progress | None = None) -> Floats:
    """The slow half of `fit_pretrained`: features (N, D). Each row depends on its picture alone."""
    return describe(scene_describer(), images, progress=progress)


def match_pretrained(features: Floats | Sequence[Floats], labels: Sequence[str]) -> Classifier:
    """The quick half of `fit_pretrained`, from the rows that `describe_pretrained` gave."""
    describer = scene_describer()
    size = network.WIDTH + len(describer.refined(np.zeros((1, 1), np.uint8)))
    table, classes, targets = blend.check_features(features, labels, size)
    share = blend.choose_share(table, targets, SHARES, _PENALTY)
    fit = partial(blend.fit_blend, share=share, penalty=_PENALTY, balance=True)
    return lenient_classifier(classes, describer, table, targets, fit)


@refittable
def fit_pretrained(
    images: Images, labels: Sequence[str], *, progress: Progress | None = None
) -> Classifier:
    """Learn kinds of place from a few pictures of each, with the pretrained network.

    Args:
        images: N upright pictures of any sizes
        labels: N class names
        progress: told the share of the work that is done

    Returns: A Classifier that scores near 1 for a picture's class and near 0 for the others.
    """
    index_labels(images, labels)  # refuse bad labels before the slow step
    return match_pretrained(describe_pretrained(images, progress=progress), labels)


def scene_describer() -> SceneTokens:
    return SceneTokens(SceneLayout(shipped_vocabulary("scenes")))
