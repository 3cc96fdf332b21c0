"""Know the people who were added, and nobody else.

A person is the mean direction of their pictures, and a face scores its cosine with that. Strangers
from ordinary photos score near 0, whoever is enrolled, so a measured curve sets the threshold.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from visrec.core.classifier import Classifier, Images, describe, index_labels
from visrec.core.estimator import refittable
from visrec.core.matchers import cosine, unit_rows
from visrec.core.speed import one_thread
from visrec.core.targets import Targets, class_means
from visrec.data.arrays import Floats, Progress, fitted_shape
from visrec.errors import InputError
from visrec.faces.eigenfaces import mean_face, usual_shape
from visrec.faces.refined.rates import THRESHOLDS, error_rates
from visrec.faces.refined.similarity import AlignedFace, FaceSteps

MAX_FACES = 5000
FRAME_SIDE = 256  # pixels, at most, of the faces that crop_faces makes
FALSE_ACCEPTS = 0.006  # at most, of false claims
STRANGERS_NAMED = 0.045  # at most, as anyone at all

# In ordinary photos, a person's cosine with their nearest others and among their own pictures.
RIVALS, USUAL_RIVALRY, USUAL_SAMENESS = 6, 0.07, 0.35
RIVALRY_WEIGHT, SAMENESS_WEIGHT = 1.8, 0.75
ONE_PICTURE = 0.47  # the sameness assumed where there is no second picture to show it
LEAST_RIVALRY, MOST_SAMENESS = 0.035, 0.6  # these keep a handicap from shutting a person out
RIDGE = 2
NAMESAKE = 0.3  # a rival counts for no more, since it may be the same person under another name


@dataclass(frozen=True, eq=False)
class Gallery:
    """A score is the cosine with a person's mean direction, less their handicap: at most 1."""

    means: Floats  # (people, D)
    handicaps: Floats  # (people,)

    def __call__(self, features: Floats) -> Floats:
        return cosine(features, self.means) - self.handicaps


@refittable
def fit(
    images: Images,
    labels: Sequence[str],
    *,
    align: bool = True,
    inner: bool = True,
    learned: bool = True,
    features: Floats | None = None,
    progress: Progress | None = None,
) -> Classifier:
    """Learn to recognize people from one or more faces each.

    Args:
        images: up to 5,000 crops of one face each, tight or loose, of any sizes, gray or RGB
        labels: a name for each
        align: set each face straight by its eyes, nose and mouth
        inner: describe the face from brows to chin, without hair or background
        learned: compare in the space that was learned from other people
        features: `model.features(images)` of any model with the same steps, if already computed
        progress: called with the share of the work that is done

    Returns: A Classifier with scores of at most 1. A face that resembles nobody enough is not
        `accepted`.

    >>> from visrec import read_image
    >>> from visrec.data.bundled import SAMPLES
    >>> names = "s01/01", "s02/01", "s02/02"
    >>> ann, bob, bob_again = (read_image(SAMPLES / f"faces/{name}.png") for name in names)
    >>> fit([ann, bob], ["Ann", "Bob"]).classify([bob_again])[0].label
    'Bob'
    """
    classes, targets = index_labels(images, labels)
    if len(targets) > MAX_FACES:
        raise InputError(f"There are {len(targets):,} faces. Use at most {MAX_FACES:,}.")
    if features is not None and len(features) != len(targets):
        raise InputError("Expected a row of features for each picture. Use model.features(images).")
    steps = FaceSteps(bool(align), bool(inner), bool(learned))
    describer = AlignedFace(mean_face(images, fitted_shape(usual_shape(images), FRAME_SIDE)), steps)
    with one_thread():
        if features is None:
            features = describe(describer, images, progress=progress)
        means = class_means(features, targets).astype(np.float32)
        gallery = Gallery(means, np.zeros(len(means)))
        if learned:
            gallery = Gallery(without_shared(means), sitting_handicaps(means, targets))
    return Classifier(classes, describer, gallery, stranger_threshold(gallery, steps))


def without_shared(means: Floats) -> Floats:
    """Shrink the directions that several people share, such as a camera's: (MMᵀ + λI)⁻¹ M.

    People in ordinary photos are nearly at right angles, and hardly move.
    """
    M = unit_rows(means)
    return np.linalg.solve(M @ M.T + RIDGE * np.eye(len(M)), M).astype(np.float32)


def sitting_handicaps(means: Floats, targets: Targets) -> Floats:
    """What the pictures of one sitting add to the score of anyone else photographed there.

    One camera and one light make all faces more alike. It shows in how close a person is to
    their nearest others, or their own pictures to each other. Ordinary photos get about 0.
    """
    likeness = (means @ unit_rows(means).T).clip(0, NAMESAKE)
    np.fill_diagonal(likeness, 0)
    rivalry = np.sort(likeness, axis=0)[-RIVALS:].sum(axis=0) / RIVALS
    counts = np.bincount(targets)
    own_cosine = (counts * (means**2).sum(axis=1) - 1) / np.maximum(counts - 1, 1)
    sameness = np.where(counts > 1, own_cosine.clip(max=MOST_SAMENESS), ONE_PICTURE)
    by_rivals = np.minimum(RIVALRY_WEIGHT * (rivalry - USUAL_RIVALRY), rivalry - LEAST_RIVALRY)
    by_own = SAMENESS_WEIGHT * (sameness - USUAL_SAMENESS)
    return np.maximum(by_rivals, by_own).clip(0)


def stranger_threshold(gallery: Gallery, steps: FaceSteps) -> float:
    """The lowest score at which a false claim rarely passes, and a stranger is rarely named.

    Each person enrolled is one more chance for a stranger, so it rises with their number.
    """
    claims = error_rates(THRESHOLDS, steps=steps).false_accepts
    named = sum(np.interp(THRESHOLDS + each, THRESHOLDS, claims) for each in gallery.handicaps)
    is_safe = (claims <= FALSE_ACCEPTS) & (named <= STRANGERS_NAMED)
    return round(float(THRESHOLDS[is_safe.argmax()]), 3)
