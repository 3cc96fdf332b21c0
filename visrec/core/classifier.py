"""The one classifier of objects, scenes and faces: describe, match, then accept or reject."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from visrec.core.estimator import Estimator, class_name
from visrec.core.speed import map_on_cores
from visrec.core.targets import Targets
from visrec.data import weights
from visrec.data.arrays import Floats, Image, Mask, Progress
from visrec.data.order import class_order
from visrec.errors import InputError

Images = Sequence[Image] | Image
"""A list or tuple of pictures of any sizes, or an array that stacks them."""

Masks = Sequence[Mask | None] | Mask | None
"""For each picture, the pixels that count, or None for all of them."""


class Describer(Protocol):
    """A frozen dataclass that turns one picture into D numbers."""

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats: ...


class Matcher(Protocol):
    """A frozen dataclass that turns features (N, D) into scores (N, classes); higher is closer."""

    def __call__(self, features: Floats) -> Floats: ...


FitMatcher = Callable[[Floats, Targets], Matcher]
"""Learns a matcher from features (N, D) and their classes (N,)."""


class Match(NamedTuple):
    """The closest class, its score, and whether that score reaches the threshold."""

    label: str
    score: float
    accepted: bool


@dataclass(frozen=True, eq=False, repr=False)
class Learned:
    """What a Classifier saves. Only these are frozen, as scikit-learn adds notes of its own."""

    classes: tuple[str, ...]
    describer: Describer
    matcher: Matcher
    threshold: float


class Classifier(Learned, Estimator):
    """A fitted recognizer. `dataclasses.replace(model, threshold=...)` gives a stricter one."""

    def features(
        self, images: Images, masks: Masks = None, *, progress: Progress | None = None
    ) -> Floats:
        """The description of each picture, (N, D): the slow step, worth keeping."""
        return describe(self.describer, images, masks, progress)

    def scores(
        self, images: Images, masks: Masks = None, *, progress: Progress | None = None
    ) -> Floats:
        """How close each picture is to each class, (N, classes); higher is closer."""
        features = self.features(images, masks, progress=progress)
        return self.matcher(features) if len(features) else np.empty((0, len(self.classes)))

    def matches(self, scores: Floats) -> list[Match]:
        """The best class in each row of scores."""
        return [
            Match(self.classes[best], float(row[best]), bool(row[best] >= self.threshold))
            for row, best in zip(scores, scores.argmax(axis=1), strict=True)
        ]

    def classify(
        self, images: Images, masks: Masks = None, *, progress: Progress | None = None
    ) -> list[Match]:
        """The closest class of each picture.

        Args:
            images: N pictures of any sizes
            masks: for each picture, the pixels that count (H, W), or None for all
            progress: told the share of the work that is done

        Returns: N matches, each a `label`, its `score` and whether it is `accepted`.
        """
        return self.matches(self.scores(images, masks, progress=progress))


def count_images(images: Images) -> int:
    """The number of pictures, refusing what is not a sequence of them."""
    if isinstance(images, np.ndarray) and images.dtype != object:
        if images.ndim < 3 or (images.ndim == 3 and images.shape[2] in (3, 4)):
            raise InputError(
                f"Expected a list of pictures, but got one array of shape {images.shape}. "
                "Put a single picture in a list: [picture]."
            )
    elif isinstance(images, str | bytes) or not hasattr(images, "__len__"):
        raise InputError(
            f"Expected a list of pictures, but got {type(images).__name__}. "
            "Read each file with visrec.read_image and put the results in a list."
        )
    return len(images)


def pair_with_masks(images: Images, masks: Masks) -> list[tuple[Image, Mask | None]]:
    """Each picture with its mask, or with None where it has none."""
    count = count_images(images)
    if masks is None:
        return [(image, None) for image in images]
    if not hasattr(masks, "__len__") or (isinstance(masks, np.ndarray) and masks.ndim == 2):
        raise InputError("Expected a list of masks. Put a single mask in a list: [mask].")
    if len(masks) != count:
        raise InputError(
            f"There are {count} pictures but {len(masks)} masks. Give one for each picture."
        )
    return list(zip(images, masks, strict=True))


def index_labels(images: Images, labels: Sequence[str]) -> tuple[tuple[str, ...], Targets]:
    """Check a training set; give its classes and each picture's position among them."""
    count = count_images(images)
    if count == 0:
        raise InputError("There are no pictures to learn from. Add at least one for each class.")
    if isinstance(labels, str) or not hasattr(labels, "__len__"):
        raise InputError("Expected a list of labels. Give one class name for each picture.")
    if len(labels) != count:
        raise InputError(
            f"There are {count} pictures but {len(labels)} labels. "
            "Give one class name for each picture."
        )
    names = [_class_name(label, number) for number, label in enumerate(labels, 1)]
    classes = class_order(names)
    position = {name: index for index, name in enumerate(classes)}
    return classes, np.array([position[name] for name in names], dtype=np.intp)


def _class_name(label: object, number: int) -> str:
    if label is None or (isinstance(label, float) and np.isnan(label)):
        raise InputError(f"Picture {number} has no label. Give it a class name, or leave it out.")
    return class_name(label)


def describe(
    describer: Describer, images: Images, masks: Masks = None, progress: Progress | None = None
) -> Floats:
    """The features of each picture as float32, (N, D)."""
    pairs = pair_with_masks(images, masks)
    if is_slow := getattr(describer, "uses_network", False):
        weights.require()
    return describe_each(lambda i: describer(*pairs[i]), len(pairs), progress, on_cores=is_slow)


def describe_each(
    describe_one: Callable[[int], Floats],
    count: int,
    progress: Progress | None = None,
    *,
    on_cores: bool = False,
) -> Floats:
    """The rows `describe_one(0)`, `describe_one(1)`... An error says which picture caused it."""
    features = np.empty((0, 0), np.float32)
    rows = (map_on_cores if on_cores else map)(describe_one, range(count))
    for index in range(count):
        try:
            row = next(rows)
        except InputError as error:
            raise InputError(f"Picture {index + 1}: {error}") from error
        if index == 0:
            features = np.empty((count, len(row)), np.float32)
        features[index] = row
        if progress:
            progress((index + 1) / count)
    return features
