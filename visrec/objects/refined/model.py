"""The refined object recognizer: ridge regression on colors, color pairs and patches."""

from collections.abc import Sequence
from functools import partial

from visrec.core.classifier import Classifier, Images, Masks
from visrec.core.patches import shipped_vocabulary
from visrec.core.ridge import fit_ridge
from visrec.data.arrays import Progress
from visrec.objects.examples import describe_examples
from visrec.objects.refined.appearance import ObjectAppearance
from visrec.objects.reject import refined_threshold

_fit_ridge = partial(fit_ridge, penalty=0.03)


def fit(
    images: Images, labels: Sequence[str], masks: Masks = None, *, progress: Progress | None = None
) -> Classifier:
    """Learn objects from one or more pictures of each.

    Made-up views teach it that turning and relighting change nothing, and decoys that the
    surroundings alone are no evidence.

    Args:
        images: N pictures of any sizes, each with its object near the center
        labels: N class names
        masks: for each picture, the pixels that count (H, W), or None for all
        progress: told the share of the work that is done

    Returns: A Classifier that scores near 1 for a picture's class and near 0 for the others.

    >>> import numpy as np
    >>> red, blue = np.uint8([[[200, 30, 30]]]), np.uint8([[[30, 30, 200]]])
    >>> fit([red, blue], ["mug", "pen"]).classify([blue + 9])[0].label
    'pen'
    """
    describer = ObjectAppearance(shipped_vocabulary("objects"))
    examples = describe_examples(describer, images, labels, masks, progress)
    matcher = _fit_ridge(examples.features, examples.targets)
    return Classifier(examples.classes, describer, matcher, refined_threshold(examples, _fit_ridge))
