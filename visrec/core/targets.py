"""Class numbers: average by class, and draw from every class alike."""

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Floats

Targets = NDArray[np.intp]
"""For each picture, the position of its label among the classes."""

NO_CLASS = -1
"""The target of an example for which every class should score 0."""


def class_means(features: Floats, targets: Targets) -> Floats:
    """The average features of each class, (classes, D)."""
    return np.stack([features[targets == target].mean(axis=0) for target in np.unique(targets)])


def rank_in_class(targets: Targets) -> Targets:
    """For each example, how many of its class come before it."""
    order = np.argsort(targets, kind="stable")
    ranks = np.empty(len(targets), np.intp)
    ranks[order] = np.arange(len(targets)) - np.searchsorted(targets[order], targets[order])
    return ranks


def spread_over_classes(targets: Targets, count: int) -> Targets:
    """The positions, ascending, of at most `count` examples drawn from each class in turn."""
    shuffled = np.random.default_rng(0).permutation(len(targets))
    in_turn = np.argsort(rank_in_class(targets[shuffled]), kind="stable")
    return np.sort(shuffled[in_turn[:count]])
