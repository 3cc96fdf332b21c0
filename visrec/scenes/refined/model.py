"""The refined scene recognizer: ridge regression on textures, edges, patches and colors."""

from collections.abc import Sequence
from functools import partial

from visrec.core.classifier import Classifier, Images, describe, index_labels
from visrec.core.patches import shipped_vocabulary
from visrec.core.ridge import fit_ridge
from visrec.data.arrays import Progress
from visrec.scenes.refined.layout import SceneLayout
from visrec.scenes.reject import lenient_classifier

_PENALTY = 0.03


def fit(images: Images, labels: Sequence[str], *, progress: Progress | None = None) -> Classifier:
    """Learn kinds of place from a few pictures of each, or from thousands.

    Args:
        images: N upright pictures of any sizes
        labels: N class names
        progress: told the share of the work that is done

    Returns: A Classifier that scores near 1 for a picture's class and near 0 for the others.

    >>> import numpy as np
    >>> trunks = np.tile(np.uint8([0, 255]), (16, 8))
    >>> fit([trunks, trunks.T], ["forest", "sea"]).classify([trunks // 2])[0].label
    'forest'
    """
    classes, targets = index_labels(images, labels)
    describer = SceneLayout(shipped_vocabulary("scenes"))
    features = describe(describer, images, progress=progress)
    fit_matcher = partial(fit_ridge, penalty=_PENALTY)
    return lenient_classifier(classes, describer, features, targets, fit_matcher)
