"""From the classic object recognizer to the refined one, an idea at a time."""

from functools import partial

import numpy as np

from visrec.core.histograms import even_bins, rgb_histogram
from visrec.core.matchers import NearestView, unit_rows
from visrec.core.patches import shipped_vocabulary
from visrec.core.trials import Trial, count_right
from visrec.data.arrays import Floats, Image, Mask, Progress
from visrec.data.collection.folds import fair_training
from visrec.data.collection.items import Collection
from visrec.objects import refined
from visrec.objects.classic import ColorHistogram

textbook = ColorHistogram(even_bins("RGB", 8))


def balanced(image: Image, mask: Mask | None = None) -> Floats:
    """The classic histogram, of the picture as under white light."""
    look = refined.look_at(image, mask)
    return textbook(look.picture, look.weights > 0)


def centered(image: Image, mask: Mask | None = None) -> Floats:
    """The same, but a pixel counts less the farther it is from the center."""
    look = refined.look_at(image, mask)
    return rgb_histogram(look.picture, 8, look.weights).ravel() / look.weights.sum()


def detailed(image: Image, mask: Mask | None = None) -> Floats:
    return refined.colors(refined.look_at(image, mask))


def with_pairs(image: Image, mask: Mask | None = None) -> Floats:
    look = refined.look_at(image, mask)
    return unit_rows(np.concatenate([0.8 * refined.colors(look), refined.color_pairs(look)]))


def with_patches(image: Image, mask: Mask | None = None) -> Floats:
    return refined.ObjectAppearance(shipped_vocabulary("objects"))(image, mask)


by_intersection = partial(NearestView, measure="intersection")
by_cosine = partial(NearestView, measure="cosine")

TRIALS = (
    Trial("Color histogram", textbook, by_intersection),
    Trial("Undo the light", balanced, by_intersection),
    Trial("Favor the center", centered, by_intersection),
    Trial("Favor detail", detailed, by_cosine),
    Trial("Color pairs", with_pairs, by_cosine),
    Trial("Patches", with_patches, by_cosine),
    Trial("Ridge regression", with_patches, refined.fit_matcher),
)
LAST_IDEA = "Made-up views"
"""It changes what is learned from, so it takes all of `refined.fit`."""


def climb(
    train: Collection,
    test: Collection,
    *,
    refined_right: int | None = None,
    progress: Progress | None = None,
) -> dict[str, int]:
    """For each idea, how many test pictures have their own class as the closest.

    `refined_right` is the last count, to spare fitting the refined method again.
    """
    if refined_right is None:
        refined_right = _refined_right(train, test)
    return count_right(TRIALS, train, test, progress) | {LAST_IDEA: refined_right}


def _refined_right(train: Collection, test: Collection) -> int:
    right = 0
    for fold in {item.fold for item in test.items}:
        tried = Collection(tuple(item for item in test.items if item.fold == fold))
        learned = fair_training(train, tried.items[0])
        model = refined.fit(learned.images, learned.labels, learned.masks)
        matches = model.classify(tried.images, tried.masks)
        right += sum(m.label == label for m, label in zip(matches, tried.labels, strict=True))
    return right
