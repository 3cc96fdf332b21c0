"""The distances of claims, cached."""

from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.faces.verification import Claims, as_distances, every_claim, split_claims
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
