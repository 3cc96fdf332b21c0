"""k-means clustering (Lloyd 1982), started by k-means++ (Arthur and Vassilvitskii 2007)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import vq

from visrec.core.matchers import squared_distances
from visrec.core.speed import one_thread
from visrec.data.arrays import Floats

MAX_ROUNDS = 100
TOLERANCE = 5e-4  # stop once a round removes less than this share of the squared error
REHEARSAL = 4_000  # points; settling on this many first leaves few rounds to run on all


def kmeans(points: NDArray[Any], k: int) -> Floats:
    """k centers for (N, D) points, the same every time. Too few distinct points repeat."""
    points = points.astype(np.float64)
    random = np.random.default_rng(0)
    some = random.choice(points, min(len(points), REHEARSAL), replace=False)
    with one_thread():
        return settle(settle(spread_out(some, k), some), points)


def spread_out(points: Floats, k: int) -> Floats:
    """Choose k points, each likelier the farther it lies from those before; best of a few tries."""
    random = np.random.default_rng(0)
    centers = [random.choice(points)]
    to_nearest = ((points - centers[0]) ** 2).sum(axis=1)
    for _ in range(k - 1):
        reach = np.cumsum(to_nearest)
        tries = points[np.searchsorted(reach, random.random(4) * reach[-1])]
        outcomes = np.minimum(squared_distances(tries, points), to_nearest)
        best = outcomes.sum(axis=1).argmin()
        centers.append(tries[best])
        to_nearest = outcomes[best]
    return np.array(centers)


def settle(centers: Floats, points: Floats) -> Floats:
    """Give each point to its nearest center, move each center to its points' mean, and repeat."""
    last_error = np.inf
    for _ in range(MAX_ROUNDS):
        nearest, distances = vq(points, centers, check_finite=False)
        counts = np.bincount(nearest, minlength=len(centers))[:, None]
        sums = np.column_stack([np.bincount(nearest, axis, len(centers)) for axis in points.T])
        centers = np.where(counts > 0, sums / np.maximum(counts, 1), centers)
        error = distances @ distances
        if error >= (1 - TOLERANCE) * last_error:
            break
        last_error = error
    return centers
