"""The three textbook ways to recognize a face from its eigenface coefficients."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from visrec.core.classifier import Classifier, Images, Matcher, count_images, index_labels
from visrec.core.lda import fit_lda
from visrec.core.logistic import fit_logistic, logistic_path
from visrec.core.matchers import NearestView, best_by_class, unit_rows
from visrec.core.reject import own_and_rival_scores, reject_threshold
from visrec.core.speed import one_thread
from visrec.core.targets import Targets
from visrec.data.arguments import check_choice
from visrec.data.arrays import Floats, Progress
from visrec.errors import InputError
from visrec.faces.eigenfaces import fit_eigenfaces

ClassicMethod = Literal["nearest", "logistic", "fisher"]

JUST_INVERTIBLE = 1e-7  # shrinkage too small to matter, unless repeated pictures make W singular


@dataclass(frozen=True, eq=False)
class Fisherfaces:
    """The nearest face along Fisher's directions (Belhumeur, Hespanha and Kriegman 1997)."""

    directions: Floats  # (at most people − 1, r), in face space
    nearest: NearestView

    def __call__(self, features: Floats) -> Floats:
        return self.nearest(features @ self.directions.T)


def fit_classic(
    images: Images, labels: Sequence[str], rank: int = 10, method: ClassicMethod = "nearest"
) -> Classifier:
    """Recognize faces by their first `rank` eigenface coefficients.

    "nearest" scores a person by minus the mean squared error to their closest training face,
    "fisher" does the same along Fisher's directions, and "logistic" gives one-vs-rest log odds.
    """
    classes, targets = index_labels(images, labels)
    space = fit_eigenfaces(images, rank)
    matcher = fit_matcher(method, space.project(images), targets)
    return Classifier(classes, space, matcher, unknown_below(matcher))


def fit_matcher(method: ClassicMethod, coefficients: Floats, targets: Targets) -> Matcher:
    """One of the three methods, fitted to the training faces' coefficients (N, r)."""
    check_choice(method, "method", get_args(ClassicMethod))
    if method == "nearest":
        return NearestView(coefficients, targets, "mean squared error")
    if method == "logistic":
        return fit_logistic(coefficients, targets)
    return fit_fisherfaces(coefficients, targets)


def unknown_below(matcher: Matcher) -> float:
    """The score under which a face is a stranger's, from how near the training faces lie."""
    nearest = matcher.nearest if isinstance(matcher, Fisherfaces) else matcher
    if not isinstance(nearest, NearestView):
        return 0.0  # even odds: below it, every person's regression says "someone else"
    tried = np.arange(0, len(nearest.views), 1 + len(nearest.views) // 1000)
    view_scores = nearest.view_scores(nearest.views[tried])
    view_scores[np.arange(len(tried)), tried] = -np.inf
    scores = best_by_class(view_scores, nearest.targets)
    own, rival = own_and_rival_scores(scores, nearest.targets[tried])
    if len(rival) == 0:
        return reject_threshold(own, keep=1)
    return reject_threshold(own, rival, reject=0.9, balance=True)  # a wrong name is worse than none


def closest_by_rank(
    method: ClassicMethod,
    train: Floats,
    targets: Targets,
    test: Floats,
    progress: Progress | None = None,
) -> Targets:
    """Each test face's class by a fit to the first r coefficients, for every r: (r, N)."""
    ranks = range(1, train.shape[1] + 1)
    matchers: Iterable[Matcher] = (
        logistic_path(train, targets)
        if method == "logistic"
        else (fit_matcher(method, train[:, :rank], targets) for rank in ranks)
    )
    closest = []
    with one_thread():
        for rank, matcher in zip(ranks, matchers, strict=True):
            closest.append(matcher(test[:, :rank]).argmax(axis=1))
            if progress:
                progress(rank / len(ranks))
    return np.array(closest)


def accuracy_by_rank(
    train_images: Images,
    train_labels: Sequence[str],
    test_images: Images,
    test_labels: Sequence[str],
    max_rank: int = 200,
    method: ClassicMethod = "logistic",
) -> Floats:
    """The share of test faces named rightly with r eigenfaces, for r = 1..max_rank.

    Past the rank of the training faces there is no eigenface to add, so the curve stays level.
    """
    if count_images(test_images) == 0:
        raise InputError("There are no test faces to measure the accuracy on. Add some.")
    classes, targets = index_labels(train_images, train_labels)
    test_classes, test_targets = index_labels(test_images, test_labels)
    space = fit_eigenfaces(train_images, max_rank)
    closest = closest_by_rank(
        method, space.project(train_images), targets, space.project(test_images)
    )
    is_right = np.array(classes)[closest] == np.array(test_classes)[test_targets]
    return np.pad(is_right.mean(axis=1), (0, max_rank - space.rank), mode="edge")


def fit_fisherfaces(coefficients: Floats, targets: Targets) -> Fisherfaces:
    """LDA on at most N − people coefficients: with more, W would be singular."""
    usable = len(targets) - len(np.unique(targets))
    if usable == 0 or targets.max() == 0:
        raise InputError(
            "Fisherfaces compare how faces vary between people and within a person, so they need "
            "two people, and two pictures of someone. Use more pictures, or another method."
        )
    lda = fit_lda(coefficients[:, :usable], targets, JUST_INVERTIBLE)
    unused = max(coefficients.shape[1] - usable, 0)
    directions = np.pad(unit_rows(lda.directions), ((0, 0), (0, unused)))
    nearest = NearestView(coefficients @ directions.T, targets, "mean squared error")
    return Fisherfaces(directions, nearest)
