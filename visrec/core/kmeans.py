"""k-means clustering (Lloyd 1982), started by k-means++ (Arthur and Vassilvitskii 2007)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import vq

from visrec.core.matchers import squared_distances
from visrec.core.speed import one_thread
from visrec.data.arrays import Floats

MAX_ROUNDS = 100
TOLERANCE = 5e-4  # stop once a round removes less than this share of the squared error
WARM_START = 4_000  # points; clustering this many first leaves few rounds to run on all
TRIES = 4  # candidates for each starting center


def kmeans(points: NDArray[Any], k: int) -> Floats:
    """k centers for (N, D) points, the same every time. Too few distinct points repeat."""
    return kmeans_rounds(points, k)[-1]


def kmeans_rounds(points: NDArray[Any], k: int) -> list[Floats]:
    """The centers at the start and after each round: first on some of the points, then on all."""
    points = points.astype(np.float64)
    some = np.random.default_rng(0).choice(points, min(len(points), WARM_START), replace=False)
    with one_thread():
        rounds = [kmeans_plus_plus(some, k)]
        rounds += lloyd(some, rounds[-1])
        rounds += lloyd(points, rounds[-1])
    return rounds


def kmeans_plus_plus(points: Floats, k: int) -> Floats:
    """k-means++: draw each starting center with a chance proportional to D².

    D is a point's distance from the nearest center so far. Of a few draws, the best is kept.
    """
    random = np.random.default_rng(0)
    centers = [random.choice(points)]
    D2 = ((points - centers[0]) ** 2).sum(axis=1)
    for _ in range(k - 1):
        cumulative = np.cumsum(D2)
        draws = points[np.searchsorted(cumulative, random.random(TRIES) * cumulative[-1])]
        D2_with_each = np.minimum(squared_distances(draws, points), D2)
        best = D2_with_each.sum(axis=1).argmin()
        centers.append(draws[best])
        D2 = D2_with_each[best]
    return np.array(centers)


def lloyd(points: Floats, centers: Floats) -> Iterator[Floats]:
    """Lloyd's algorithm: repeat two steps until the squared error stops falling."""
    k, last_error = len(centers), np.inf
    for _ in range(MAX_ROUNDS):
        # Assign each point to its nearest center. vq is SciPy's search by Euclidean distance.
        nearest, distances = vq(points, centers, check_finite=False)

        # Move each center to the mean of its points. One that has none stays.
        counts = np.bincount(nearest, minlength=k)[:, None]
        sums = np.column_stack([np.bincount(nearest, axis, minlength=k) for axis in points.T])
        centers = np.where(counts > 0, sums / np.maximum(counts, 1), centers)
        yield centers

        error = distances @ distances
        if error >= (1 - TOLERANCE) * last_error:
            break
        last_error = error
