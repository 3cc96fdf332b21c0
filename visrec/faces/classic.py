"""The three textbook ways to recognize a face from its eigenface coefficients."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from visrec.core.classifier import (
    Classifier,
    Images,
    Matcher,
    Targets,
    index_labels,
    own_and_rival_scores,
)
from visrec.core.lda import fit_lda
from visrec.core.logistic import fit_logistic, logistic_path
from visrec.core.matchers import NearestView, best_by_class, unit_rows
from visrec.core.model_file import storable
from visrec.data.arrays import Floats, Progress
from visrec.errors import InputError
from visrec.faces.eigenfaces import Eigenfaces, fit_eigenfaces
from visrec.faces.strangers import stranger_threshold

Method = Literal["nearest", "logistic", "fisher"]

JUST_INVERTIBLE = 1e-7  # shrinkage too small to matter, unless repeated pictures make W singular


@storable("fisherfaces")
@dataclass(frozen=True, eq=False)
class Fisherfaces:
    """The nearest face along Fisher's directions (Belhumeur, Hespanha and Kriegman 1997)."""

    directions: Floats  # (at most people − 1, r), in face space
    nearest: NearestView

    def __call__(self, features: Floats) -> Floats:
        return self.nearest(features @ self.directions.T)


def fit_classic(
    images: Images, labels: Sequence[str], rank: int = 10, method: Method = "nearest"
) -> Classifier:
    """Recognize faces by their first `rank` eigenface coefficients.

    "nearest" scores a person by minus the mean squared error to their closest training face,
    "fisher" does the same along Fisher's directions, and "logistic" gives one-vs-rest log odds.
    """
    index_labels(images, labels)
    return fit_in_face_space(fit_eigenfaces(images, rank), images, labels, method)


def fit_in_face_space(
    space: Eigenfaces, images: Images, labels: Sequence[str], method: Method
) -> Classifier:
    """`fit_classic` with eigenfaces that are already at hand."""
    classes, targets = index_labels(images, labels)
    matcher = _fit_matcher(method, space.project(images), targets)
    if isinstance(matcher, Fisherfaces):
        threshold = _nearest_threshold(matcher.nearest)
    elif isinstance(matcher, NearestView):
        threshold = _nearest_threshold(matcher)
    else:
        threshold = 0.0  # even odds: below it, every person's regression says "someone else"
    return Classifier(classes, space, matcher, threshold)


def predictions_by_rank(
    space: Eigenfaces,
    train_images: Images,
    train_labels: Sequence[str],
    test_images: Images,
    method: Method,
    progress: Progress | None = None,
) -> NDArray[np.str_]:
    """The name given to each test face by a fit to the first r eigenfaces: (every r, N)."""
    classes, targets = index_labels(train_images, train_labels)
    test = space.project(test_images)
    closest = np.empty((space.rank, len(test)), np.intp)
    for rank, matcher in enumerate(_matchers(method, space.project(train_images), targets), 1):
        closest[rank - 1] = matcher(test[:, :rank]).argmax(axis=1)
        if progress:
            progress(rank / space.rank)
    return np.array(classes)[closest]


def accuracy_by_rank(
    train_images: Images,
    train_labels: Sequence[str],
    test_images: Images,
    test_labels: Sequence[str],
    max_rank: int = 200,
    method: Method = "logistic",
) -> Floats:
    """The share of test faces named rightly with r eigenfaces, for r = 1..max_rank.

    Past the rank of the training faces there is no eigenface to add, so the curve stays level.
    """
    if len(test_images) == 0:
        raise InputError("There are no test faces to measure the accuracy on. Add some.")
    classes, targets = index_labels(test_images, test_labels)
    space = fit_eigenfaces(train_images, max_rank)
    predicted = predictions_by_rank(space, train_images, train_labels, test_images, method)
    accuracy = (predicted == np.array(classes)[targets]).mean(axis=1)
    return np.pad(accuracy, (0, max_rank - space.rank), mode="edge")


def _matchers(method: Method, coefficients: Floats, targets: Targets) -> Iterator[Matcher]:
    """A matcher fitted to the first r coefficients, for every r."""
    if method == "logistic":
        return logistic_path(coefficients, targets)
    ranks = range(1, coefficients.shape[1] + 1)
    return (_fit_matcher(method, coefficients[:, :rank], targets) for rank in ranks)


def _fit_matcher(method: Method, coefficients: Floats, targets: Targets) -> Matcher:
    if method == "nearest":
        return NearestView(coefficients, targets, "mean squared error")
    if method == "logistic":
        return fit_logistic(coefficients, targets)
    if method == "fisher":
        return _fit_fisherfaces(coefficients, targets)
    raise InputError(f"Unknown method {method!r}. Use one of: {', '.join(get_args(Method))}.")


def _fit_fisherfaces(coefficients: Floats, targets: Targets) -> Fisherfaces:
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


def _nearest_threshold(nearest: NearestView) -> float:
    """Set "unknown" from how near each training face is to the other training faces."""
    view_scores = nearest.view_scores(nearest.views)
    np.fill_diagonal(view_scores, -np.inf)
    own, rival = own_and_rival_scores(best_by_class(view_scores, nearest.targets), nearest.targets)
    return stranger_threshold(own, rival) if len(rival) else float(own.min())
