"""The default object recognizer: ridge regression on colors, color pairs and patches."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from visrec.core.classifier import Classifier, Images, Masks, count_images
from visrec.core.patches import shipped_vocabulary
from visrec.core.reject import reject_threshold
from visrec.core.ridge import fit_ridge, shortened
from visrec.data.arrays import Progress
from visrec.objects.appearance import Appearance
from visrec.objects.examples import Examples, describe_examples, known_and_unknown_scores

_fit_ridge = partial(fit_ridge, penalty=0.03)
_EXAMPLES = 1200  # made-up views fill a small collection up to about this many pictures
_FEWEST_VIEWS = 100


def fit(
    images: Images, labels: Sequence[str], masks: Masks = None, *, progress: Progress | None = None
) -> Classifier:
    """Learn objects from one or more pictures of each; `masks` says which pixels count.

    Made-up views teach it that turning and relighting change nothing, and decoys that the
    surroundings alone are no evidence.
    """
    describer = Appearance(shipped_vocabulary("objects"))
    views = max(_EXAMPLES - count_images(images), _FEWEST_VIEWS)
    examples = describe_examples(describer, images, labels, masks, views, progress)
    return Classifier(
        examples.classes,
        describer,
        _fit_ridge(examples.features, examples.targets),
        _threshold(examples),
    )


def _threshold(examples: Examples) -> float:
    """A little above what an unknown object usually scores, yet below most known ones.

    It rests on the unknown scores because they carry over to new photos, while pictures taken in
    one sitting resemble each other far more than a later one will.
    """
    few = examples.for_calibration()
    known, unknown = known_and_unknown_scores(
        replace(few, features=shortened(few.features)), _fit_ridge
    )
    # Few classes leave more room between known and unknown. A lone class is measured against
    # decoys that it has not been taught to ignore, which already overstates the unknown scores.
    classes = len(examples.classes)
    margin = 0.14 + 0.2 / classes if classes > 1 else 0
    return reject_threshold(known, unknown, reject=0.5, margin=margin, keep=0.5, slack=0.1)
