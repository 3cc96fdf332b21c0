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
from visrec.faces.sweep import rankings_by_rank
from visrec.ui.kit.model_panel import misfit
from visrec.ui.labs.faces.work import METHODS, Recognizer, coefficients
from visrec.ui.server.cache import cached, report_progress

QUICK_SWEEP = 30_000  # people × training faces, up to which all three curves are drawn unasked


def all_methods(
    refined: Recognizer, classic: Recognizer, test: Collection
) -> dict[str, Recognizer]:
    """The refined method, then each classic method that these faces allow, the chosen one first."""
    if refined.file and misfit(refined.file, refined.train, test):
        refined = replace(refined, file=None)
    methods = {refined.title: refined}
    for name, method in sorted(METHODS.items(), key=lambda pair: pair[1] != classic.method):
        candidate = replace(classic, method=method)
        with suppress(InputError):
            candidate.model()
            methods[name] = candidate
    return methods


def accuracy_curves(classic: Recognizer, test: Collection) -> dict[str, Floats]:
    train, curves = classic.train, {}
    is_quick = len(train.classes) * len(train) <= QUICK_SWEEP
    for name, method in METHODS.items():
        if is_quick or method == classic.method:
            with suppress(InputError):  # the result above says why, once the method is chosen
                curves[name] = (names_by_rank(train, test, method) == test.labels).mean(axis=1)
    return curves


@cached("Fitting every r")
def names_by_rank(train: Collection, test: Collection, method: ClassicMethod) -> NDArray[np.str_]:
    """The name that each test face gets with each number of eigenfaces, (r, N)."""
    classes, targets = index_labels(train.images, train.labels)
    rankings = rankings_by_rank(
        method, coefficients(train, train), targets, coefficients(train, test), 1, report_progress
    )
    return np.array(classes)[rankings.people[..., 0]]
