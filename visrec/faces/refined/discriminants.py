"""Regularized discriminants on edges and texture, with a crowd.

Ridge regression onto one indicator a person finds the same directions as shrinkage LDA (Hastie,
Buja and Tibshirani 1995), and needs only one picture each. A bundled crowd of average faces and
non-faces joins in as extra classes, so that a stranger has someone else to resemble. The ways in
which the crowd's descriptions change when a crop slips are bundled too, and taught to mean nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from visrec.core.classifier import Classifier, Images, describe, index_labels
from visrec.core.matchers import unit_rows
from visrec.core.reject import own_and_rival_scores, reject_threshold
from visrec.core.ridge import solve_with_held_out
from visrec.core.speed import one_thread
from visrec.core.targets import Targets
from visrec.data.arrays import Floats, Progress, fitted_shape
from visrec.data.bundled import MODELS
from visrec.errors import InputError
from visrec.faces.eigenfaces import mean_face, usual_shape
from visrec.faces.refined.appearance import SIDE, FaceAppearance

CROWD = MODELS / "face_crowd.npz"
MAX_FACES = 5000
RIDGE = 0.01
CROWD_WEIGHT = 0.1  # of each of its members, where a person's pictures together weigh 1
SLIP_WEIGHT = 9  # of the variance that slips cause
USUAL_PEOPLE = 4  # the usual threshold counts for as much as measuring on this many strangers


@dataclass(frozen=True, eq=False)
class Discriminants:
    """A score is the cosine, −1 to 1, between all the outputs and a person's own indicator."""

    center: Floats  # (D,)
    weights: Floats  # (people + crowd, D)
    people: int

    def __call__(self, features: Floats) -> Floats:
        return unit_rows((features - self.center) @ self.weights.T)[:, : self.people]


def fit(images: Images, labels: Sequence[str], *, progress: Progress | None = None) -> Classifier:
    """Learn to recognize people from one or more faces each.

    Args:
        images: up to 5,000 cropped faces of any sizes, gray or RGB
        labels: a name for each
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
    shape = fitted_shape(usual_shape(images), 2 * SIDE)
    describer = FaceAppearance(mean_face(images, shape))
    features = describe(describer, images, progress=progress)
    with one_thread():
        return Classifier(classes, describer, *fit_discriminants(features, targets))


def fit_discriminants(features: Floats, targets: Targets) -> tuple[Discriminants, float]:
    """Solve W = Xᵀ(XXᵀ + λI)⁻¹Y, with rows weighted so that every person counts the same."""
    counts = np.bincount(targets)
    crowd, slips = load_crowd()
    people, outputs = len(counts), len(counts) + len(crowd)
    rows = np.vstack([features, crowd], dtype=float)
    row_classes = np.r_[targets, people:outputs]
    shares = np.r_[1 / counts[targets], np.ones(len(crowd))]
    center = np.average(rows, axis=0, weights=shares)
    scales = np.sqrt(np.where(row_classes < people, shares, CROWD_WEIGHT))[:, None]

    x = (rows - center) * scales
    y = ((row_classes[:, None] == np.arange(outputs)) - 1 / outputs) * scales
    x = np.vstack([x, np.sqrt(SLIP_WEIGHT) * slips])
    y = np.vstack([y, np.zeros((len(slips), outputs))])
    weights, predict_without = solve_with_held_out(x, y, RIDGE)

    def held_out(groups: Iterable[Targets]) -> tuple[Floats, Floats]:
        """Own and rival scores of each group of faces, as if it had not been learned."""
        predicted = np.empty((len(targets), outputs))
        for group in groups:
            predicted[group] = predict_without(group)
        return own_and_rival_scores(unit_rows(predicted)[:, :people], targets)

    known, _ = held_out(np.arange(len(targets))[:, None])
    _, strangers = held_out(np.flatnonzero(targets == person) for person in range(people))
    matcher = Discriminants(center.astype(np.float32), weights.astype(np.float32), people)
    return matcher, stranger_threshold(known[counts[targets] > 1], strangers, counts)


def stranger_threshold(known: Floats, strangers: Floats, counts: Targets) -> float:
    """With few people there are few to play the stranger, so lean on a usual value.

    That value rises with the pictures a person, as everyone's scores do.
    """
    usual = 0.85 - 0.11 / np.median(counts)
    if len(counts) == 1:
        return float(usual)
    # Near-identical pictures score so well that they would push it far above every stranger.
    measured = min(reject_threshold(known, strangers, reject=0.9, balance=True), strangers.max())
    return float(np.average([measured, usual], weights=[len(counts) - 1, USUAL_PEOPLE]))


@cache
def load_crowd() -> tuple[Floats, Floats]:
    """The members and the slips, D numbers each, that scripts/fit_face_crowd.py wrote."""
    with np.load(CROWD, allow_pickle=False) as stored:
        return stored["members"].astype(float), stored["slips"].astype(float)
