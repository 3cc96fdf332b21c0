"""One-vs-rest logistic regression by Newton's method.

Each class minimizes ½‖w‖² + Σ log(1 + exp(−y (w·x + b))), with y = +1 for its own points and −1
for the rest. That is scikit-learn's `OneVsRestClassifier(LogisticRegression(C=1))`.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dposv
from scipy.special import expit

from visrec.core.speed import one_thread
from visrec.core.targets import Targets
from visrec.data.arrays import Floats
from visrec.errors import InputError

# Newton's method squares its error with each step, so the step that promises to gain less than
# this share of the cost lands very close to the minimum.
TOLERANCE = 1e-4
FLAT = 1e-4  # points with less than this share of the largest curvature stay out of the Hessian
MAX_STEPS = 200
MAX_HALVINGS = 50


@dataclass(frozen=True, eq=False)
class Logistic:
    """A class's score is the log odds w·x + b of "this class" against "any other"."""

    weights: Floats  # (classes, D)
    intercepts: Floats  # (classes,)

    def __call__(self, features: Floats) -> Floats:
        return features @ self.weights.T + self.intercepts


def fit_logistic(features: Floats, targets: Targets) -> Logistic:
    """Fit one regression for each class to (N, D) features."""
    design, signs = _problem(features, targets)
    with one_thread():
        solution = newton(design, signs, np.zeros((len(signs), design.shape[1])))
    return Logistic(solution[:, 1:], solution[:, 0])


def logistic_path(features: Floats, targets: Targets) -> Iterator[Logistic]:
    """The fit to the first r features, for r = 1..D.

    Each starts from the one before, which leaves it only two or three Newton steps to take.
    """
    design, signs = _problem(features, targets)
    solution: Floats = np.zeros((len(signs), 1))
    for columns in range(2, design.shape[1] + 1):
        start = np.column_stack([solution, np.zeros(len(signs))])
        with one_thread():
            solution = newton(design[:, :columns].copy(), signs, start)
        yield Logistic(solution[:, 1:], solution[:, 0])


def _problem(features: Floats, targets: Targets) -> tuple[Floats, Floats]:
    """The features after a column of ones for the intercept, and y as (classes, N)."""
    if targets.max() == 0:
        raise InputError(
            "Logistic regression tells one class from the rest, so it needs at least two. "
            "Add another class, or choose another method."
        )
    design = np.column_stack([np.ones(len(features)), features])
    return design, np.where(targets == np.arange(targets.max() + 1)[:, None], 1.0, -1.0)


def newton(design: Floats, signs: Floats, start: Floats) -> Floats:
    """Minimize every class's cost from `start`, a row (b, w) a class."""
    solution = start.copy()
    penalized = np.r_[0.0, np.ones(design.shape[1] - 1)]
    margins = signs * (solution @ design.T)
    costs = cost(margins, solution)
    unsettled = np.arange(len(signs))
    for _ in range(MAX_STEPS):
        weights, y = solution[unsettled], signs[unsettled]
        wrong = expit(-margins)
        gradients = penalized * weights - (y * wrong) @ design
        curvatures = wrong * (1 - wrong)
        steps = newton_steps(design, curvatures, gradients, penalized)
        is_far = (gradients * steps).sum(axis=1) > TOLERANCE * costs

        # Far from the minimum a full step can overshoot: halve it until the cost falls.
        for _ in range(MAX_HALVINGS):
            margins = y * ((weights - steps) @ design.T)
            new_costs = cost(margins, weights - steps)
            overshot = new_costs > costs * (1 + 1e-12)
            if not overshot.any():
                break
            steps[overshot] /= 2
        solution[unsettled] = weights - steps
        unsettled, margins, costs = unsettled[is_far], margins[is_far], new_costs[is_far]
        if len(unsettled) == 0:
            break
    return solution


def cost(margins: Floats, weights: Floats) -> Floats:
    """½‖w‖² + Σ log(1 + exp(−margin)) for each class, where a margin is y (w·x + b)."""
    losses = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)  # cannot overflow
    return losses.sum(axis=1) + (weights[:, 1:] ** 2).sum(axis=1) / 2


def newton_steps(
    design: Floats, curvatures: Floats, gradients: Floats, penalized: Floats
) -> Floats:
    """H⁻¹g for each class, where H = Xᵀ diag(curvature) X + I.

    Most points lie far from the boundary and add next to nothing to H. Leaving them out changes
    the route but not the minimum, because the gradient still counts them all.
    """
    counted = curvatures > FLAT * curvatures.max(axis=1, keepdims=True)
    scales = np.sqrt(curvatures)
    steps = np.empty_like(gradients)
    for k, points in enumerate(counted):
        rows = design[points] * scales[k, points, None]
        hessian = rows.T @ rows
        hessian.flat[:: len(hessian) + 1] += penalized
        _, steps[k], _ = dposv(hessian.T, gradients[k], lower=True, overwrite_a=True)  # Cholesky
    return steps
