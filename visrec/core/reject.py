"""Where to reject: thresholds from the held-out scores of known and of unknown pictures."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visrec.core.classifier import FitMatcher
from visrec.core.matchers import NearestView, best_by_class
from visrec.core.targets import NO_CLASS, Targets
from visrec.data.arrays import Floats

Rows = NDArray[np.bool_] | NDArray[np.intp]


def reject_threshold(
    known: Floats,
    unknown: Floats | None = None,
    *,
    reject: float | None = None,
    margin: float = 0,
    keep: float | None = None,
    slack: float = 0,
    balance: bool = False,
) -> float:
    """The score that a match must reach, from held-out scores of known and unknown pictures.

    It is high enough to `reject` that share of the unknown, plus a `margin` of the way from there
    to a score of 1. But it stays low enough to `keep` that share of the known, less a `slack` in
    shares of that score. With `balance` it never falls below the equal error threshold.

    >>> known, unknown = np.array([0.5, 0.8, 0.9]), np.array([0.1, 0.2, 0.6])
    >>> reject_threshold(known, unknown, reject=1)
    0.6
    >>> reject_threshold(known, unknown, reject=1, keep=1)
    0.5
    """
    threshold = np.inf
    if unknown is not None and reject is not None:
        above_unknown = float(np.quantile(unknown, reject))
        threshold = above_unknown + margin * (1 - above_unknown)
    if keep is not None:
        below_known = float(np.quantile(known, 1 - keep))
        threshold = min(threshold, below_known - slack * abs(below_known))
    if balance and unknown is not None and len(known):
        threshold = max(threshold, equal_error_threshold(known, unknown))
    return threshold


def held_out_scores(
    fit: FitMatcher, features: Floats, targets: Targets, learned: Rows, tried: Rows
) -> Floats:
    """The best score of each `tried` row, by a matcher fitted on the `learned` rows alone."""
    if len(features[tried]) == 0:
        return np.empty(0)
    some = targets[learned]
    renumbered = np.searchsorted(np.unique(some[some != NO_CLASS]), some)
    matcher = fit(features[learned], np.where(some == NO_CLASS, NO_CLASS, renumbered))
    return matcher(features[tried]).max(axis=1)


def own_and_rival_scores(scores: Floats, targets: Targets) -> tuple[Floats, Floats]:
    """Split held-out scores (N, classes) into each picture's own and its best other class's.

    The second is what the picture would score if its class had no model. Scores of minus
    infinity, which stand for "nothing to compare with", are left out.
    """
    is_own = np.arange(scores.shape[1]) == targets[:, None]
    own, rival = scores[is_own], np.where(is_own, -np.inf, scores).max(axis=1)
    return own[np.isfinite(own)], rival[np.isfinite(rival)]


class TradeOff(NamedTuple):
    """At each threshold, ascending, the shares of known pictures accepted and unknown rejected."""

    thresholds: Floats
    accepted: Floats
    rejected: Floats


def trade_off(known: Floats, unknown: Floats) -> TradeOff:
    """What each threshold does to the scores of known and of unknown pictures (neither empty)."""
    levels = np.unique(np.concatenate([known, unknown])).astype(np.float64)
    between = (levels[:-1] + levels[1:]) / 2
    thresholds = np.concatenate([levels[:1], between, np.nextafter(levels[-1:], np.inf)])
    accepted = 1 - np.searchsorted(np.sort(known), thresholds) / len(known)
    rejected = np.searchsorted(np.sort(unknown), thresholds) / len(unknown)
    return TradeOff(thresholds, accepted, rejected)


def equal_error_threshold(known: Floats, unknown: Floats) -> float:
    """The threshold that accepts known scores as often as it rejects unknown ones.

    Where the two do not overlap it lies halfway between them.
    """
    thresholds, accepted, rejected = trade_off(known, unknown)
    worse_share = np.minimum(accepted, rejected)
    return float(np.median(thresholds[worse_share == worse_share.max()]))


def nearest_face_threshold(nearest: NearestView) -> float:
    """The score under which a face is a stranger's, from how near the training faces lie."""
    tried = np.arange(0, len(nearest.views), 1 + len(nearest.views) // 1000)
    view_scores = nearest.view_scores(nearest.views[tried])
    view_scores[np.arange(len(tried)), tried] = -np.inf
    scores = best_by_class(view_scores, nearest.targets)
    own, rival = own_and_rival_scores(scores, nearest.targets[tried])
    if len(rival) == 0:
        return reject_threshold(own, keep=1)
    return reject_threshold(own, rival, reject=0.9, balance=True)  # a wrong name is worse than none
