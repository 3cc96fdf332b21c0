"""The distances of claims, cached."""

from contextlib import suppress

import numpy as np

from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.refined.rates import THRESHOLDS
from visrec.faces.verification import Claims, as_distances, every_claim, split_claims
from visrec.ui.kit.classifying import Learner
from visrec.ui.labs.faces.measured import ordinary_rates
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.server.cache import cached

STOPS, REFINED_REACH = 150, 1.5


def distances(method: Learner, pictures: Collection) -> Floats:
    return as_distances(method.model(), method.scores(pictures))


def distance(method: Recognizer, face: Collection, claimed: str) -> float:
    return float(distances(method, face)[0, method.model().classes.index(claimed)])


@cached("Trying every claim")
def claims(method: Learner, test: Collection) -> Claims:
    return every_claim(distances(method, test), test.labels, method.model().classes)


@cached("Trying every claim")
def halves(method: Recognizer, test: Collection) -> tuple[Claims, Claims]:
    return split_claims(distances(method, test), test.labels, method.model().classes)


def usual_threshold(method: Recognizer, test: Collection) -> float:
    """Where the threshold starts: Recognize's, but the classic one is tuned if faces allow it."""
    if method.method != "refined":
        with suppress(InputError):
            return halves(method, test)[0].fewest_errors_threshold
    return float(as_distances(method.model(), method.model().threshold))


def reach(claims: Claims) -> float:
    """A distance beyond every true claim and most false ones."""
    return 1.05 * float(max(claims.genuine.max(), np.quantile(claims.impostor, 0.97), 1e-6))


@cached("Trying every claim")
def thresholds(method: Recognizer, test: Collection) -> tuple[float, ...]:
    """The slider's stops: round numbers evenly spaced, but for the usual threshold."""
    usual, end = usual_threshold(method, test), REFINED_REACH
    if method.method != "refined":
        end = 3 * usual
        with suppress(InputError):
            end = reach(claims(method, test))
    end = max(end, usual, 1)
    step = float(f"{end / STOPS:.1g}")
    stops = (step * np.arange(np.ceil(end / step) + 1)).round(6)
    stops[round(usual / step)] = usual
    return tuple(stops.tolist())


def hardest(method: Recognizer, test: Collection) -> list[tuple[int, str]]:
    """The test face and the person of the furthest true claim, and of the nearest false one."""
    table, people = distances(method, test), method.model().classes
    is_true = np.array(test.labels)[:, None] == people
    places = np.where(is_true, table, -np.inf).argmax(), np.where(is_true, np.inf, table).argmin()
    return [(int(place // len(people)), people[place % len(people)]) for place in places]


def ordinary_claims(method: Recognizer, claimed: str) -> Claims:
    """Distances that are spread like those measured on ordinary photos, for a histogram."""
    accepts, rejects, _ = ordinary_rates(method, claimed, THRESHOLDS)
    shares = np.linspace(0, 1, 2002)[1:-1]
    return Claims(*(1 - np.interp(shares, below, THRESHOLDS) for below in (rejects, 1 - accepts)))
