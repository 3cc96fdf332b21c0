"""Every method on all the test faces, and the classic ones at every r."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from visrec.core.classifier import index_labels
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.classic import ClassicMethod
from visrec.faces.sweep import Rankings, rankings_by_rank
from visrec.plots.ranking import RANKS
from visrec.ui.kit.model_panel import misfit
from visrec.ui.labs.faces.work import METHODS, Recognizer, coefficients
from visrec.ui.server.cache import cached, report_progress

QUICK_SWEEP = 30_000  # people × training faces, up to which all three curves are drawn unasked


def all_methods(
    refined: Recognizer, classic: Recognizer, test: Collection
) -> dict[str, Recognizer]:
    """Each classic method that these faces allow, the chosen one first, and then the refined."""
    if refined.file and misfit(refined.file, refined.train, test):
        refined = replace(refined, file=None)
    methods = {}
    for name, method in sorted(METHODS.items(), key=lambda pair: pair[1] != classic.method):
        candidate = replace(classic, method=method)
        with suppress(InputError):
            candidate.model()
            methods[name] = candidate
    return methods | {refined.title: refined}


def accuracy_curves(classic: Recognizer, test: Collection) -> dict[str, Floats]:
    train, curves = classic.train, {}
    is_quick = len(train.classes) * len(train) <= QUICK_SWEEP
    for name, method in METHODS.items():
        if is_quick or method == classic.method:
            with suppress(InputError):  # the result above says why, once the method is chosen
                curves[name] = accuracy(replace(classic, method=method), test)
    return curves


def accuracy(classic: Recognizer, test: Collection) -> Floats:
    return (names_by_rank(classic, test) == test.labels).mean(axis=1)


def names_by_rank(classic: Recognizer, test: Collection) -> NDArray[np.str_]:
    """The name that each test face gets with each number of eigenfaces, (r, N)."""
    return np.array(classic.train.classes)[rankings(classic, test).people[..., 0]]


def rankings(classic: Recognizer, pictures: Collection) -> Rankings:
    return _rankings(classic.train, pictures, METHODS[classic.title])


def distances_by_rank(train: Collection, face: Collection) -> Floats:
    """The squared distance from one face to each training face, at each r: (r, N)."""
    return np.cumsum((coefficients(train, train) - coefficients(train, face)) ** 2, axis=1).T


@cached("Trying every r")
def _rankings(train: Collection, pictures: Collection, method: ClassicMethod) -> Rankings:
    _, targets = index_labels(train.images, train.labels)
    known, asked = coefficients(train, train), coefficients(train, pictures)
    return rankings_by_rank(method, known, targets, asked, RANKS, report_progress)
