"""Put a recognizer to the test: unknown objects, another threshold, another light."""

from dataclasses import replace

import numpy as np

from visrec.core.classifier import Classifier
from visrec.core.color import relight
from visrec.core.histograms import ColorBins
from visrec.core.reject import TradeOff, trade_off
from visrec.data.arrays import Floats, Image, Mask
from visrec.data.collection.items import Collection
from visrec.objects.classic import color_histogram

STOPS = (-3, -2, -1, -0.5, 0, 0.5, 1, 2)
"""Changes of light to try: each stop doubles or halves it."""


def without_models(collection: Collection, count: int) -> Collection:
    """Move every picture of the last `count` training classes to the test side."""
    classes = collection.train.classes
    left_out = set(classes[max(len(classes) - count, 1) :])
    return collection.with_items(
        replace(item, is_test=True) if item.label in left_out else item for item in collection.items
    )


def with_strictness(model: Classifier, scores: Floats, strictness: float) -> Classifier:
    """Move the threshold: -1 accepts every row of `scores`, 0 changes nothing, 1 accepts none."""
    best = np.append(scores.max(axis=1), model.threshold)
    margin = 0.05 * (np.ptp(best) or 1)
    levels = best.min() - margin, model.threshold, best.max() + margin
    return replace(model, threshold=float(np.interp(strictness, (-1, 0, 1), levels)))


def reject_curve(model: Classifier, scores: Floats, labels: list[str]) -> TradeOff | None:
    """The trade-off on scored test pictures, or None unless some have a model and some do not."""
    is_known, best = np.isin(labels, model.classes), scores.max(axis=1)
    if is_known.all() or not is_known.any():
        return None
    return trade_off(best[is_known], best[~is_known])


def unchanged_by_light(
    bins: ColorBins, image: Image, mask: Mask | None, stops: float, warmth: float = 0
) -> float:
    """The share of a picture's histogram that is still the same under another light."""
    before = color_histogram(image, bins, mask)
    after = color_histogram(relight(image, stops, warmth), bins, mask)
    return float(np.minimum(before, after).sum())


def accuracy_by_light(model: Classifier, pictures: Collection, warmth: float = 0) -> Floats:
    """The share of the pictures whose closest class is right, at each of STOPS."""
    accuracies = []
    for stops in STOPS:
        lit = [relight(image, stops, warmth) for image in pictures.images]
        found = [match.label for match in model.classify(lit, pictures.masks)]
        accuracies.append(np.mean(np.array(found) == pictures.labels))
    return np.array(accuracies)
