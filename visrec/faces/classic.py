"""The three textbook ways to recognize a face from its r eigenface coefficients w.

    nearest    a person scores −min ‖w − wᵢ‖² / r over their training faces wᵢ
    logistic   a person scores βᵀw + b, the log odds of "them" against "anyone else"
    fisher     as nearest, after projecting w onto the directions a that maximize aᵀBa / aᵀWa

Face space itself is in eigenfaces.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from visrec.core.classifier import Classifier, Images, index_labels
from visrec.core.estimator import refittable
from visrec.core.lda import fit_lda
from visrec.core.logistic import Logistic, fit_logistic
from visrec.core.matchers import NearestView, unit_rows
from visrec.core.reject import nearest_face_threshold
from visrec.core.targets import Targets
from visrec.data.arguments import check_choice
from visrec.data.arrays import Floats
from visrec.errors import InputError
from visrec.faces.eigenfaces import Eigenfaces, fit_eigenfaces

ClassicMethod = Literal["nearest", "logistic", "fisher"]

JUST_INVERTIBLE = 1e-7  # shrinkage too small to matter, unless repeated pictures make W singular


@dataclass(frozen=True, eq=False)
class Fisherfaces:
    """The nearest face along Fisher's directions (Belhumeur, Hespanha and Kriegman 1997)."""

    directions: Floats  # (at most people − 1, r), in face space
    nearest: NearestView

    def __call__(self, features: Floats) -> Floats:
        return self.nearest(features @ self.directions.T)


ClassicMatcher = NearestView | Logistic | Fisherfaces


def fit_nearest_face(coefficients: Floats, targets: Targets) -> NearestView:
    """There is nothing to learn: keep every training face."""
    return NearestView(coefficients, targets, "mean squared error")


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
    return Fisherfaces(directions, fit_nearest_face(coefficients @ directions.T, targets))


def fit_matcher(method: ClassicMethod, coefficients: Floats, targets: Targets) -> ClassicMatcher:
    """One of the three methods, fitted to the training faces' coefficients (N, r)."""
    check_choice(method, "method", get_args(ClassicMethod))
    if method == "nearest":
        return fit_nearest_face(coefficients, targets)
    if method == "logistic":
        return fit_logistic(coefficients, targets)
    return fit_fisherfaces(coefficients, targets)


def unknown_below(matcher: ClassicMatcher) -> float:
    """The score under which a face is a stranger's."""
    if isinstance(matcher, Logistic):
        return 0.0  # even odds: below it, every person's regression says "someone else"
    return nearest_face_threshold(matcher.nearest if isinstance(matcher, Fisherfaces) else matcher)


@refittable
def fit_classic(
    images: Images,
    labels: Sequence[str],
    rank: int = 10,
    method: ClassicMethod = "nearest",
    *,
    eigenfaces: Eigenfaces | None = None,
    coefficients: Floats | None = None,
) -> Classifier:
    """Learn to recognize faces by their first `rank` eigenface coefficients.

    Args:
        images: N cropped faces, gray or RGB
        labels: a name for each
        rank: r, the number of eigenfaces
        method: "nearest", "logistic" or "fisher"
        eigenfaces: a face space to use the first r of, if one is already fitted
        coefficients: (N, r or more), `eigenfaces.project(images)` if that is already computed

    Returns: A Classifier whose describer is the face space.

    >>> images = np.random.default_rng(0).integers(0, 256, (3, 8, 8), np.uint8)
    >>> fit_classic(images, ["Ann", "Bob", "Cy"], rank=2).classify(images)[1].label
    'Bob'
    """
    classes, targets = index_labels(images, labels)
    space = fit_eigenfaces(images, rank) if eigenfaces is None else eigenfaces.first(rank)
    if coefficients is None:
        coefficients = space.project(images)
    matcher = fit_matcher(method, coefficients[:, : space.rank], targets)
    return Classifier(classes, space, matcher, unknown_below(matcher))
