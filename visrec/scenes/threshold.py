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
    few = spread_over_classes(targets, _PICTURES)
    few = few[np.argsort(targets[few], kind="stable")]
    fold_of = np.arange(len(few)) % _FOLDS
    scores = []
    for fold in np.unique(fold_of):
        kept, left_out = few[fold_of != fold], few[fold_of == fold]
        matcher = fit(features[kept], np.unique(targets[kept], return_inverse=True)[1])
        scores.append(matcher(features[left_out]).max(axis=1))
    low = np.quantile(np.concatenate(scores), 0.02)
    # Two or three pictures say little: never ask for more than the training pictures get.
    trained = fit(features[few], np.unique(targets[few], return_inverse=True)[1])(features[few])
    low = min(low, trained.max(axis=1).min())
    return float(low - 0.3 * abs(low) - 1e-6)
