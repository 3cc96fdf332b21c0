"""The classic methods at every number of eigenfaces, with the faces projected only once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from visrec.core.classifier import Images, count_images, index_labels
from visrec.core.logistic import logistic_path
from visrec.core.speed import one_thread
from visrec.core.targets import Targets
from visrec.data.arrays import Floats, Progress
from visrec.errors import InputError
from visrec.faces.classic import ClassicMatcher, ClassicMethod, fit_matcher, unknown_below
from visrec.faces.eigenfaces import fit_eigenfaces


def accuracy_by_rank(
    train_images: Images,
    train_labels: Sequence[str],
    test_images: Images,
    test_labels: Sequence[str],
    max_rank: int = 200,
    *,
    method: ClassicMethod = "logistic",
) -> Floats:
    """The share of test faces named rightly with r eigenfaces, for r = 1..max_rank.

    Args:
        train_images, test_images: cropped faces, gray or RGB
        train_labels, test_labels: a name for each
        max_rank: the largest r
        method: as in `fit_classic`

    Returns: (max_rank,) shares from 0 to 1. Past the rank of the training faces there is no
        eigenface to add, so the curve stays level.

    >>> images = np.random.default_rng(0).integers(0, 256, (3, 8, 8), np.uint8)
    >>> accuracy_by_rank(images, ["a", "b", "c"], images, ["a", "b", "c"], max_rank=4)[1:]
    array([1., 1., 1.])
    """
    if count_images(test_images) == 0:
        raise InputError("There are no test faces to measure the accuracy on. Add some.")
    classes, targets = index_labels(train_images, train_labels)
    test_classes, test_targets = index_labels(test_images, test_labels)
    space = fit_eigenfaces(train_images, max_rank)
    train, test = space.project(train_images), space.project(test_images)
    closest = rankings_by_rank(method, train, targets, test).people[..., 0]
    is_right = np.array(classes)[closest] == np.array(test_classes)[test_targets]
    return np.pad(is_right.mean(axis=1), (0, max_rank - space.rank), mode="edge")


class Rankings(NamedTuple):
    """The few closest people to each of N faces, the closest first, for every r."""

    people: Targets  # (r, N, few)
    scores: Floats  # (r, N, few)
    thresholds: Floats  # (r,): the score under which a face is a stranger's


def rankings_by_rank(
    method: ClassicMethod,
    train: Floats,
    targets: Targets,
    test: Floats,
    few: int = 1,
    progress: Progress | None = None,
) -> Rankings:
    """Fit to the first r coefficients of the training faces and score the others, for every r."""
    ranks = range(1, train.shape[1] + 1)
    matchers: Iterable[ClassicMatcher] = (
        logistic_path(train, targets)
        if method == "logistic"
        else (fit_matcher(method, train[:, :rank], targets) for rank in ranks)
    )
    rows = []
    with one_thread():
        for rank, matcher in zip(ranks, matchers, strict=True):
            scores = matcher(test[:, :rank])
            best = np.argsort(-scores, axis=1, kind="stable")[:, :few].copy()
            rows.append((best, np.take_along_axis(scores, best, axis=1), unknown_below(matcher)))
            if progress:
                progress(rank / len(ranks))
    return Rankings(*map(np.array, zip(*rows, strict=True)))
