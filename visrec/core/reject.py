"""Where to reject: thresholds from the held-out scores of known and of unknown pictures."""

from typing import NamedTuple

import numpy as np

from visrec.core.targets import Targets
from visrec.data.arrays import Floats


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


def calibrate_threshold(known: Floats, unknown: Floats) -> float:
    """The threshold that accepts known scores as often as it rejects unknown ones.

    Where the two do not overlap it lies halfway between them.
    """
    thresholds, accepted, rejected = trade_off(known, unknown)
    worse_share = np.minimum(accepted, rejected)
    return float(np.median(thresholds[worse_share == worse_share.max()]))
