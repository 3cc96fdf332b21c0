"""The distances of claims, cached."""

from contextlib import suppress

import numpy as np

from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.refined.rates import THRESHOLDS
from visrec.faces.verification import Claims, as_distances, every_claim, split_claims
from visrec.ui.labs.faces.measured import ordinary_rates
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.server.cache import cached


def distances(method: Recognizer, pictures: Collection) -> Floats:
    return as_distances(method.model(), method.scores(pictures))


def distance(method: Recognizer, face: Collection, claimed: str) -> float:
    return float(distances(method, face)[0, method.model().classes.index(claimed)])


@cached("Trying every claim")
def claims(method: Recognizer, test: Collection) -> Claims:
    return every_claim(distances(method, test), test.labels, method.model().classes)


@cached("Trying every claim")
def halves(method: Recognizer, test: Collection) -> tuple[Claims, Claims]:
    return split_claims(distances(method, test), test.labels, method.model().classes)


def usual_threshold(method: Recognizer, test: Collection) -> tuple[float, str]:
    """Where the threshold starts, and why. The classic one is tuned if there are faces to do so."""
    if method.method != "refined":
        with suppress(InputError):
            return halves(method, test)[0].fewest_errors_threshold, "fewest errors"
    return float(as_distances(method.model(), method.model().threshold)), "Recognize's line"


def ordinary_claims(method: Recognizer, claimed: str) -> Claims:
    """Distances that are spread like those measured on ordinary photos, for a histogram."""
    accepts, rejects, _ = ordinary_rates(method, claimed, THRESHOLDS)
    shares = np.linspace(0, 1, 2002)[1:-1]
    return Claims(*(1 - np.interp(shares, below, THRESHOLDS) for below in (rejects, 1 - accepts)))
