"""When to reject an object: thresholds from the training pictures alone."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from visrec.core.classifier import FitMatcher, Matcher
from visrec.core.reject import held_out_scores, reject_threshold
from visrec.core.ridge import shortened
from visrec.core.targets import NO_CLASS, rank_in_class
from visrec.data.arrays import Floats
from visrec.objects.examples import Examples

_CLASS_FOLDS = 6
_PICTURE_FOLDS = 3


def classic_threshold(examples: Examples, fit: FitMatcher, matcher: Matcher) -> float:
    """Reject at least four unknown objects in five, unless that would cost most of the known.

    It never lies far above the best unknown score. Pictures from one sitting, such as the frames
    of a recording, match each other almost perfectly, and no later photo will do as well.
    """
    known, unknown = known_and_unknown_scores(examples.for_calibration(), fit, real_only=True)
    perfect = matcher(examples.features[:1]).max()
    if known.max() <= unknown.min():  # as with flat colors, whose views fall into other bins
        return float((unknown.min() + perfect) / 2)
    highest = float(unknown.max() + 0.15 * max(perfect - unknown.max(), 0))
    return min(reject_threshold(known, unknown, reject=0.8, keep=0.25, balance=True), highest)


def refined_threshold(examples: Examples, fit: FitMatcher) -> float:
    """A little above what an unknown object usually scores, yet below most known ones.

    It rests on the unknown scores because they carry over to new photos, while pictures taken in
    one sitting resemble each other far more than a later one will.
    """
    few = examples.for_calibration()
    known, unknown = known_and_unknown_scores(replace(few, features=shortened(few.features)), fit)
    # Few classes leave more room between known and unknown. A lone class is measured against
    # decoys that it has not been taught to ignore, which already overstates the unknown scores.
    classes = len(examples.classes)
    margin = 0.14 + 0.2 / classes if classes > 1 else 0
    return reject_threshold(known, unknown, reject=0.5, margin=margin, keep=0.5, slack=0.1)


def known_and_unknown_scores(
    examples: Examples, fit: FitMatcher, *, real_only: bool = False
) -> tuple[Floats, Floats]:
    """The best scores of known and of unknown objects, by fitting without some examples.

    `examples` come from `for_calibration`. With `real_only`, no made-up row is learned.
    Known: pictures left out of their class or, where a class has only one, its made-up views.
    Unknown: the pictures of classes left out whole or, where there is only one class, the decoys.
    """
    is_real, targets, pictures = examples.is_real, examples.targets, examples.pictures
    owner, rank = targets[pictures], rank_in_class(targets[is_real])[pictures]
    is_alone = np.bincount(targets[is_real])[owner] == 1

    def scores(left_out: NDArray[np.bool_], tried: NDArray[np.bool_]) -> Floats:
        learned = ~left_out & is_real if real_only else ~left_out
        return held_out_scores(fit, examples.features, targets, learned, tried)

    lone_views = is_alone & ~is_real & (targets != NO_CLASS)
    folds = [~is_alone & (rank % _PICTURE_FOLDS == k) for k in range(_PICTURE_FOLDS)]
    known = [scores(lone_views, lone_views), *(scores(fold, fold & is_real) for fold in folds)]
    if len(examples.classes) == 1:
        unknown = [scores(targets == NO_CLASS, targets == NO_CLASS)]
    else:
        _, alphabetical = np.unique(np.array(examples.classes)[owner], return_inverse=True)
        folds = [alphabetical % _CLASS_FOLDS == k for k in range(_CLASS_FOLDS)]
        unknown = [scores(fold, fold & is_real) for fold in folds]
    return np.concatenate(known), np.concatenate(unknown)
