"""Where to draw the line between a known face and a stranger's."""

import numpy as np

from visrec.core.reject import calibrate_threshold
from visrec.data.arrays import Floats

FEWEST_REJECTED = 0.9


def stranger_threshold(known: Floats, strangers: Floats) -> float:
    """The score that a face must reach to be named, from held-out scores of both kinds.

    It balances the two errors, but always rejects most strangers: a wrong name is worse than
    none. `known` is empty when there is one picture a person.
    """
    lowest = float(np.quantile(strangers, FEWEST_REJECTED))
    return max(lowest, calibrate_threshold(known, strangers)) if len(known) else lowest
