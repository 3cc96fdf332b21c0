"""Ridge regression onto one-hot classes: what the refined recognizers learn by."""

from dataclasses import dataclass

import numpy as np

from visrec.core.targets import Targets, spread_over_classes
from visrec.data.arrays import Floats

MAX_LANDMARKS = 1500

_ROWS_AT_ONCE = 1024


@dataclass(frozen=True, eq=False)
class Ridge:
    """A class's score is a weighted sum of the features: near 1 for its pictures, else near 0."""

    weights: Floats  # (classes, D)

    def __call__(self, features: Floats) -> Floats:
        return features.astype(np.float64) @ self.weights.T.astype(np.float64)


def fit_ridge(features: Floats, targets: Targets, penalty: float) -> Ridge:
    """Minimize |XW - Y|² + penalty |W|² for features X (N, D) and one-hot classes Y.

    The answer is a mix of the rows of X, W = Xᵀ (XXᵀ + penalty I)⁻¹ Y. That N x N kernel grows too
    fast, so beyond MAX_LANDMARKS rows W mixes only some landmarks, though it still fits all rows.
    """
    system: Floats
    if len(features) <= MAX_LANDMARKS:
        landmarks = features
        system = (features @ features.T).astype(np.float64) + penalty * np.eye(len(features))
        wanted = _one_hot(targets, targets.max() + 1)
    else:
        landmarks = features[spread_over_classes(targets, MAX_LANDMARKS)]
        system, wanted = _landmark_equations(features, targets, landmarks, penalty)
    mix = np.linalg.solve(system, wanted)
    return Ridge(mix.T.astype(np.float32) @ landmarks)


def _landmark_equations(
    features: Floats, targets: Targets, landmarks: Floats, penalty: float
) -> tuple[Floats, Floats]:
    """Both sides of (KᵀK + penalty LLᵀ) A = KᵀY, where K = XLᵀ (Williams and Seeger 2001)."""
    among_landmarks = (landmarks @ landmarks.T).astype(np.float64)
    system = penalty * (among_landmarks + 1e-3 * np.eye(len(landmarks)))  # landmarks may be copies
    wanted = np.zeros((len(landmarks), targets.max() + 1))
    for start in range(0, len(features), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        kernel = (features[rows] @ landmarks.T).astype(np.float64)
        system += kernel.T @ kernel
        wanted += kernel.T @ _one_hot(targets[rows], wanted.shape[1])
    return system, wanted


def shortened(features: Floats) -> Floats:
    """Rows (N, N) with the same dot products as `features` (N, D): the same fit, but quicker."""
    kernel = (features @ features.T).astype(np.float64)
    return np.linalg.cholesky(kernel + 1e-3 * np.eye(len(kernel))).astype(np.float32)


def _one_hot(targets: Targets, classes: int) -> Floats:
    return (targets[:, None] == np.arange(classes)).astype(np.float64)
