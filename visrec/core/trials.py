"""Try a classifier's ideas one at a time, each on the same training and test pictures."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from visrec.core.classifier import Describer, FitMatcher, describe, index_labels
from visrec.data.arrays import Floats, Progress
from visrec.data.collection.items import Collection


class Trial(NamedTuple):
    """A way to describe and to match, named for the idea that it adds to the one before."""

    idea: str
    describer: Describer
    fit: FitMatcher


def count_right(
    trials: Sequence[Trial], train: Collection, test: Collection, progress: Progress | None = None
) -> dict[str, int]:
    """For each idea, how many test pictures have their own class as the closest."""
    right: dict[str, int] = {}

    def report(share: float) -> None:
        if progress:
            progress((len(right) + share) / len(trials))

    for describer, alike in groupby(trials, lambda trial: trial.describer):
        features = describe(describer, train.images + test.images, train.masks + test.masks, report)
        right |= {trial.idea: _right(trial.fit, features, train, test) for trial in alike}
    return right


def _right(fit: FitMatcher, features: Floats, train: Collection, test: Collection) -> int:
    """A test picture that has a fold is matched by a model without that fold."""
    classes, targets = index_labels(train.images, train.labels)
    known, asked = np.split(features, [len(train)])
    right = 0
    for fold in {item.fold for item in test.items}:
        learned = np.array([fold is None or item.fold != fold for item in train.items])
        tried = np.array([item.fold == fold for item in test.items])
        closest = fit(known[learned], targets[learned])(asked[tried]).argmax(axis=1)
        right += int((np.array(classes)[closest] == np.array(test.labels)[tried]).sum())
    return right
