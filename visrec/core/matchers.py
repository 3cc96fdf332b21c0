"""Ways to compare descriptions: the nearest view by some measure, and a Gaussian for each class.

The measures here score many pictures at once, by matrix products and by skipping empty bins.
objects/classic.py has them as plain formulas, and a test holds that both agree.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from visrec.core.targets import Targets, class_means
from visrec.data.arguments import check_choice
from visrec.data.arrays import Floats
from visrec.errors import InputError

_QUERIES_AT_ONCE = 512  # so that memory stays small


def squared_distances(queries: Floats, views: Floats) -> Floats:
    """|q - v|² for each query (N, D) and each view (M, D): (N, M)."""
    queries, views = np.asarray(queries, np.float64), np.asarray(views, np.float64)
    query_norms = np.einsum("nd,nd->n", queries, queries)
    view_norms = np.einsum("md,md->m", views, views)
    return np.maximum(query_norms[:, None] - 2 * (queries @ views.T) + view_norms, 0)


def _sum_over_bins(
    term: Callable[[Floats, Floats], Floats], queries: Floats, views: Floats
) -> Floats:
    """Σ term(q, v) for each pair of histograms, skipping the bins that the query leaves empty."""
    by_bin = np.ascontiguousarray(views.T)
    sums = np.empty((len(queries), len(views)))
    for row, query in zip(sums, queries, strict=True):
        filled = np.flatnonzero(query)
        row[:] = term(query[filled, None], by_bin[filled]).sum(axis=0)
    return sums


def intersection(queries: Floats, views: Floats) -> Floats:
    """Σ min(q, v), the share of pixels in common (Swain and Ballard 1991): 0 to 1."""
    return _sum_over_bins(np.minimum, queries, views)


def chi_square(queries: Floats, views: Floats) -> Floats:
    """Minus ½ Σ (q - v)² / (q + v), which is 2 Σ qv / (q + v) - ½ Σ (q + v): -1 to 0."""
    shared = _sum_over_bins(lambda q, v: 2 * q * v / (q + v), queries, views)
    return np.minimum(shared - (queries.sum(axis=1)[:, None] + views.sum(axis=1)) / 2, 0)


def euclidean(queries: Floats, views: Floats) -> Floats:
    """Minus the distance |q - v|."""
    return -np.sqrt(squared_distances(queries, views))


def mean_squared_error(queries: Floats, views: Floats) -> Floats:
    """Minus the mean of (q - v)²."""
    return -squared_distances(queries, views) / max(views.shape[1], 1)


def cosine(queries: Floats, views: Floats) -> Floats:
    """The cosine of the angle between q and v: -1 to 1, and 0 if either is all zeros."""
    return unit_rows(queries) @ unit_rows(views).T


def unit_rows(rows: Floats) -> Floats:
    """Each row scaled to length 1; a row of zeros stays as it is."""
    rows = np.asarray(rows, np.float64)
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)


MEASURES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "intersection": intersection,
    "euclidean": euclidean,
    "chi-square": chi_square,
    "mean squared error": mean_squared_error,
    "cosine": cosine,
}
"""Each takes queries (N, D) and views (M, D) and gives (N, M); higher is closer."""


def best_by_class(view_scores: Floats, targets: Targets) -> Floats:
    """From a score for each view (N, M), the best among each class's views (N, classes)."""
    order = np.argsort(targets, kind="stable")
    starts = np.flatnonzero(np.diff(targets[order], prepend=-1))
    return np.maximum.reduceat(view_scores[:, order], starts, axis=1)


@dataclass(frozen=True, eq=False)
class NearestView:
    """A class scores as well as the closest of its stored views."""

    views: Floats  # (M, D)
    targets: Targets  # the class of each view, (M,)
    measure: str  # a name in MEASURES

    def __post_init__(self) -> None:
        views, targets = self.views, self.targets
        if views.ndim != 2 or targets.shape != views.shape[:1] or targets.dtype.kind != "i":
            raise InputError("Expected a table of views, and a class number for each row.")
        used = np.unique(targets)
        if len(used) == 0 or not np.array_equal(used, np.arange(len(used))):
            raise InputError("Expected at least one view of each class.")
        check_choice(self.measure, "measure", MEASURES)

    def view_scores(self, features: Floats) -> Floats:
        """How close each query is to each view, (N, M)."""
        if features.shape[1] != self.views.shape[1]:
            raise InputError(
                f"Expected {self.views.shape[1]} numbers a picture, but got {features.shape[1]}."
            )
        return MEASURES[self.measure](features, self.views)

    def __call__(self, features: Floats) -> Floats:
        batches = np.array_split(features, 1 + len(features) // _QUERIES_AT_ONCE)
        return np.vstack([best_by_class(self.view_scores(rows), self.targets) for rows in batches])


def log_density(features: Floats, mean: Floats, variance: Floats) -> Floats:
    """log N(x; mean, variance) of each row x (N, D), with its D numbers independent: (N,)."""
    surprise = ((features - mean) ** 2 / variance).sum(axis=1)
    return -0.5 * (surprise + np.log(2 * np.pi * variance).sum())


@dataclass(frozen=True, eq=False)
class GaussianDensities:
    """One Gaussian with a diagonal covariance for each class; a score is its log density."""

    means: Floats  # (classes, D)
    variances: Floats  # (classes, D), all positive

    def __post_init__(self) -> None:
        if self.means.ndim != 2 or self.means.shape != self.variances.shape:
            raise InputError("Expected a mean and a variance for each class and each feature.")
        if not (self.variances > 0).all():
            raise InputError("Expected every variance to be positive.")

    def __call__(self, features: Floats) -> Floats:
        gaussians = zip(self.means, self.variances, strict=True)
        return np.stack([log_density(features, *gaussian) for gaussian in gaussians], axis=1)


def fit_gaussians(features: Floats, targets: Targets) -> GaussianDensities:
    """Estimate each class's mean and variances.

    A few pictures cannot pin down hundreds of variances, so each class's are averaged with those
    of all the pictures, and a floor keeps a bin that was always empty from deciding alone.
    """
    features = features.astype(np.float64)
    means = class_means(features, targets)
    own = class_means((features - means[targets]) ** 2, targets)
    overall = features.var(axis=0)
    floor = max(overall.mean(), 1e-6)
    return GaussianDensities(means, (own + overall) / 2 + floor)
