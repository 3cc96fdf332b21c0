"""Ridge regression on the network's features and the refined method's, side by side.

A picture's features are two vectors of length 1: the network's 384 numbers, then the refined
description. Scaled by √share and √(1 − share), their dot product is a blend of two cosines.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from visrec.core.classifier import Classifier, Match, index_labels
from visrec.core.network import WIDTH
from visrec.core.ridge import Ridge, fit_ridge
from visrec.core.targets import Targets, spread_over_classes
from visrec.data.arrays import Floats
from visrec.errors import InputError

_CALIBRATION_PICTURES = 500
_MOST_GAIN = 1.5


@dataclass(frozen=True, eq=False)
class Blend(Ridge):
    """Ridge weights, with the settings that they were fitted with."""

    share: float  # the network's, 0 to 1
    penalty: float
    gains: Floats  # what each class's weights were multiplied by, (classes,)


class Neighbor(NamedTuple):
    """A training picture's position, and its blended cosine with a query."""

    picture: int
    similarity: float


def check_features(
    features: Floats | Sequence[Floats], labels: Sequence[str], size: int
) -> tuple[Floats, tuple[str, ...], Targets]:
    """A training set's features as a table (N, size), its classes, and each picture's class."""
    rows: list[Any] = list(features)
    classes, targets = index_labels(rows, labels)
    if any(np.shape(row) != (size,) or not np.isfinite(row).all() for row in rows):
        raise InputError(f"Expected {size} numbers a picture, from this lab's describe_pretrained.")
    return np.asarray(features, np.float32), classes, targets


def similarity(queries: Floats, views: Floats, share: float) -> Floats:
    """The blended cosine of each query (N, D) and each view (M, D): (N, M)."""
    by_network = queries[:, :WIDTH] @ views[:, :WIDTH].T
    by_refined = queries[:, WIDTH:] @ views[:, WIDTH:].T
    return (share * by_network + (1 - share) * by_refined).astype(np.float64)


def fit_blend(
    features: Floats, targets: Targets, share: float, penalty: float, *, balance: bool = False
) -> Blend:
    """Ridge regression scores a class with fewer pictures lower; `balance` makes up for that."""
    counts = np.bincount(targets)
    gains = np.sqrt(counts.max() / counts).clip(1, _MOST_GAIN if balance else 1).astype("f")
    scale = np.sqrt(np.repeat([share, 1 - share], [WIDTH, features.shape[1] - WIDTH]), dtype="f")
    weights = fit_ridge(features * scale, targets, penalty).weights
    return Blend(gains[:, None] * weights * scale, share, penalty, gains)


def left_out_scores(kernel: Floats, targets: Targets, penalty: float) -> Floats:
    """Each picture's scores (N, classes) by ridge regression on all the others.

    No refit is needed: with G = (kernel + penalty I)⁻¹, picture i gets yᵢ − (G Y)ᵢ / Gᵢᵢ.
    """
    Y = np.eye(targets.max() + 1)[targets]
    G = np.linalg.inv(kernel + penalty * np.eye(len(kernel)))
    return Y - G @ Y / np.diag(G)[:, None]


def for_calibration(features: Floats, targets: Targets) -> tuple[Floats, Targets]:
    """At most a few hundred pictures, from every class alike."""
    few = spread_over_classes(targets, _CALIBRATION_PICTURES)
    return features[few], targets[few]


def has_company(targets: Targets) -> Targets:
    """The positions of the pictures whose class has another, so that they can be left out."""
    return np.flatnonzero(np.bincount(targets)[targets] > 1)


def choose_share(
    features: Floats, targets: Targets, shares: Sequence[float], penalty: float
) -> float:
    """The share with the fewest mistakes on left-out pictures, and then the least squared error.

    If no picture can be left out, it is the first.
    """
    features, targets = for_calibration(features, targets)
    wanted = np.eye(targets.max() + 1)[targets]
    tried = has_company(targets)

    def errors(share: float) -> tuple[int, float]:
        scores = left_out_scores(similarity(features, features, share), targets, penalty)[tried]
        return (scores.argmax(axis=1) != targets[tried]).sum(), (
            (scores - wanted[tried]) ** 2
        ).sum()

    return min(shares, key=errors)


def network_share(model: Classifier) -> float:
    """How much a model from `fit_pretrained` relies on the network, 0 to 1."""
    return _blend_of(model).share


def leave_one_out(
    model: Classifier, features: Floats | Sequence[Floats], labels: Sequence[str]
) -> list[Match]:
    """Classify each training picture by a model fitted on all the others.

    The share and the threshold stay the model's, which all pictures helped to choose. A class's
    only picture cannot be named.

    Args:
        model: from `fit_pretrained`
        features: of its N training pictures, from `describe_pretrained`
        labels: their N class names

    Returns: N matches, for `evaluate_matches`.
    """
    blend = _blend_of(model)
    table, classes, targets = check_features(features, labels, blend.weights.shape[1])
    if classes != model.classes:
        raise InputError("These are not the model's classes. Give the labels it was fitted on.")
    kernel = similarity(table, table, blend.share)
    return model.matches(blend.gains * left_out_scores(kernel, targets, blend.penalty))


def nearest_views(
    model: Classifier, features: Floats | Sequence[Floats], query: Floats, count: int = 5
) -> list[Neighbor]:
    """The training pictures most like a query, as the model compares them, the nearest first.

    Args:
        model: from `fit_pretrained`
        features: of the training pictures (N, D), from `describe_pretrained`
        query: the features of one picture (D,)
        count: how many to give at most
    """
    (row,) = similarity(query[None], np.asarray(features), network_share(model))
    return [Neighbor(int(k), float(row[k])) for k in np.argsort(-row, kind="stable")[:count]]


def _blend_of(model: Classifier) -> Blend:
    if not isinstance(model.matcher, Blend):
        raise InputError("This model does not use the network. Give one from fit_pretrained.")
    return model.matcher
