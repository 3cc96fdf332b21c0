"""When to reject a scene. Kinds of place blend into each other, so only outliers are."""

from collections.abc import Callable

import numpy as np

from visrec.core.classifier import Describer, Matcher
from visrec.core.targets import Targets, spread_over_classes
from visrec.data.arrays import Floats

_PICTURES = 500
_FOLDS = 5


def lenient_threshold(
    describer: Describer,
    features: Floats,
    targets: Targets,
    fit: Callable[[Floats, Targets], Matcher],
) -> float:
    """Well below the best score of nearly every training picture, when it is left out."""
    if len(features) == 1:  # nothing to leave out: go halfway to the score of a blank picture
        blank = describer(np.zeros((8, 8), np.uint8))
        return float(fit(features, targets)(np.stack([features[0], blank])).mean()) - 1e-6

    def best_scores(kept: Targets, tried: Targets) -> Floats:
        renumbered = np.unique(targets[kept], return_inverse=True)[1]
        return fit(features[kept], renumbered)(features[tried]).max(axis=1)

    few = spread_over_classes(targets, _PICTURES)
    few = few[np.argsort(targets[few], kind="stable")]
    fold_of = np.arange(len(few)) % _FOLDS
    left_out = [best_scores(few[fold_of != k], few[fold_of == k]) for k in np.unique(fold_of)]
    # Two or three pictures say little: never ask for more than the training pictures get.
    low = min(np.quantile(np.concatenate(left_out), 0.02), best_scores(few, few).min())
    return float(low - 0.3 * abs(low) - 1e-6)
