"""Try a classifier's ideas one at a time, each on the same training and test pictures."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from visrec.core.classifier import Describer, FitMatcher, describe_each, index_labels
from visrec.data.arrays import Floats, Progress
from visrec.data.collection.items import Collection


class Idea(NamedTuple):
    """A way to describe and to match that has one thing more than the one before."""

    name: str
    describe: Describer
    fit: FitMatcher


def count_right(
    ideas: Sequence[Idea], train: Collection, test: Collection, progress: Progress | None = None
) -> dict[str, int]:
    """For each idea, how many test pictures have their own class as the closest.

    A test picture that has a fold is matched by a model without that fold.
    """
    right, last = {}, None
    for done, idea in enumerate(ideas):
        if idea.describe != last:
            features = _described(idea.describe, train, test, progress, done, len(ideas))
            last = idea.describe
        right[idea.name] = _right(idea.fit, features, train, test)
    return right


def _described(
    describe: Describer,
    train: Collection,
    test: Collection,
    progress: Progress | None,
    done: int,
    ideas: int,
) -> Floats:
    items = train.items + test.items
    report = (lambda share: progress((done + share) / ideas)) if progress else None
    return describe_each(lambda i: describe(items[i].image, items[i].mask), len(items), report)


def _right(fit: FitMatcher, features: Floats, train: Collection, test: Collection) -> int:
    classes, targets = index_labels(train.images, train.labels)
    known, asked = np.split(features, [len(train)])
    right = 0
    for fold in {item.fold for item in test.items}:
        learned = np.array([fold is None or item.fold != fold for item in train.items])
        tried = np.array([item.fold == fold for item in test.items])
        closest = fit(known[learned], targets[learned])(asked[tried]).argmax(axis=1)
        right += int((np.array(classes)[closest] == np.array(test.labels)[tried]).sum())
    return right
