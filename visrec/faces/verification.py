"""Is this the person they claim to be? Accept the claim when the distance is small enough."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visrec.core.classifier import Classifier
from visrec.core.reject import trade_off
from visrec.data.arrays import Floats
from visrec.errors import InputError
from visrec.faces.refined.recognizer import Gallery
from visrec.faces.refined.version_1 import Discriminants


class Errors(NamedTuple):
    """The wrong decisions at one threshold."""

    false_accepts: int
    impostors: int
    false_rejects: int
    genuine: int

    @property
    def false_accept_rate(self) -> float:
        return self.false_accepts / self.impostors

    @property
    def false_reject_rate(self) -> float:
        return self.false_rejects / self.genuine


class ErrorCurve(NamedTuple):
    """Both error rates at every threshold, ascending. The ROC plots one against the other."""

    thresholds: Floats
    false_accept_rates: Floats
    false_reject_rates: Floats


@dataclass(frozen=True, eq=False)
class Claims:
    """The distances of true claims and of false ones."""

    genuine: Floats
    impostor: Floats

    def __post_init__(self) -> None:
        if len(self.genuine) == 0 or len(self.impostor) == 0:
            raise InputError(
                "Measuring verification needs true and false claims: at least two people, and "
                "two test pictures of people who also have a training picture. Add more pictures."
            )

    def errors(self, threshold: float) -> Errors:
        """What goes wrong if every claim with a distance up to `threshold` is accepted."""
        false_accepts = int((self.impostor <= threshold).sum())
        false_rejects = int((self.genuine > threshold).sum())
        return Errors(false_accepts, len(self.impostor), false_rejects, len(self.genuine))

    @cached_property
    def curve(self) -> ErrorCurve:
        scores, accepted, rejected = trade_off(-self.genuine, -self.impostor)
        return ErrorCurve(-scores[::-1], 1 - rejected[::-1], 1 - accepted[::-1])

    @property
    def equal_error_rate(self) -> float:
        """The rate where the two curves cross, interpolated between the nearest thresholds."""
        _, false_accepts, false_rejects = self.curve
        return float(np.interp(0, false_accepts - false_rejects, false_accepts))

    @property
    def fewest_errors_threshold(self) -> float:
        """The threshold with the fewest wrong decisions; of several, the middle one."""
        thresholds, false_accepts, false_rejects = self.curve
        wrong = false_accepts * len(self.impostor) + false_rejects * len(self.genuine)
        best = thresholds[wrong.round() == wrong.round().min()]
        return float(best[len(best) // 2])


def as_distances(model: Classifier, scores: Floats | float) -> Floats:
    """Turn scores around, so that lower is closer.

    Args:
        model: from `fit` or `fit_classic`
        scores: of any shape, such as `model.scores(images)` or `model.threshold`

    Returns: Distances of the same shape: 1 − score for a model from `fit`, and minus the score
        otherwise.
    """
    best_possible = 1.0 if isinstance(model.matcher, Gallery | Discriminants) else 0.0
    return best_possible - np.asarray(scores, float)


def every_claim(distances: Floats, labels: Sequence[str], classes: Sequence[str]) -> Claims:
    """Let each face claim to be each person.

    Args:
        distances: (N, classes), from `as_distances`
        labels: who each of the N faces really is
        classes: the person of each column

    Returns: Claims, with `.errors(threshold)`, `.curve` and `.equal_error_rate`.

    >>> claims = every_claim(np.array([[1.0, 5.0], [2.0, 3.0]]), ["Ann", "Bob"], ["Ann", "Bob"])
    >>> claims.errors(2.5)
    Errors(false_accepts=1, impostors=2, false_rejects=1, genuine=2)
    """
    is_true = np.array(labels, str)[:, None] == np.array(classes, str)
    return Claims(distances[is_true], distances[~is_true])


def split_claims(
    distances: Floats, labels: Sequence[str], classes: Sequence[str]
) -> tuple[Claims, Claims]:
    """The claims of two halves of the faces: one to choose a threshold on, one to score it on.

    Each person's faces are dealt out in turn, so no face is in both.
    """
    names = np.array(labels, str)
    by_person = np.lexsort((names, np.isin(names, classes)))
    first, second = by_person[::2], by_person[1::2]
    return (
        every_claim(distances[first], names[first].tolist(), classes),
        every_claim(distances[second], names[second].tolist(), classes),
    )
