"""The default scene recognizer: ridge regression on textures, edges, patches and colors."""

from collections.abc import Sequence
from functools import partial

from visrec.core.classifier import Classifier, Images, describe, index_labels
from visrec.core.patches import shipped_vocabulary
from visrec.core.ridge import fit_ridge
from visrec.data.arrays import Progress
from visrec.scenes.layout import Layout
from visrec.scenes.reject import lenient_classifier

_PENALTY = 0.03


def fit(images: Images, labels: Sequence[str], *, progress: Progress | None = None) -> Classifier:
    """Learn kinds of place from a few pictures of each, or from thousands."""
    classes, targets = index_labels(images, labels)
    describer = Layout(shipped_vocabulary("scenes"))
    features = describe(describer, images, progress=progress)
    fit_matcher = partial(fit_ridge, penalty=_PENALTY)
    return lenient_classifier(classes, describer, features, targets, fit_matcher)
