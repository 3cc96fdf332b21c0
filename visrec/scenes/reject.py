"""When to reject a scene. Kinds of place blend into each other, so only outliers are."""

import numpy as np

from visrec.core.classifier import Classifier, Describer, FitMatcher
from visrec.core.reject import held_out_scores, reject_threshold
from visrec.core.targets import Targets, spread_over_classes
from visrec.data.arrays import Floats

_PICTURES = 500
_FOLDS = 5
_ROUNDING = 1e-6


def lenient_classifier(
    classes: tuple[str, ...],
    describer: Describer,
    features: Floats,
    targets: Targets,
    fit: FitMatcher,
) -> Classifier:
    """Fit, with a threshold well below the score of nearly every picture when it is left out."""
    matcher = fit(features, targets)
    if len(features) == 1:  # nothing to leave out: go halfway to the score of a blank picture
        blank = describer(np.zeros((8, 8), np.uint8))
        threshold = float(matcher(np.stack([features[0], blank])).mean())
    else:
        few = spread_over_classes(targets, _PICTURES)
        few = few[np.argsort(np.array(classes)[targets[few]], kind="stable")]
        folds = [np.arange(len(few)) % _FOLDS == k for k in range(_FOLDS)]
        left_out = [
            held_out_scores(fit, features, targets, few[~fold], few[fold]) for fold in folds
        ]
        # Two or three pictures say little: never ask for more than the training pictures get.
        learned = held_out_scores(fit, features, targets, few, few)
        threshold = min(
            reject_threshold(np.concatenate(left_out), keep=0.98, slack=0.3),
            reject_threshold(learned, keep=1, slack=0.3),
        )
    return Classifier(classes, describer, matcher, threshold - _ROUNDING)
