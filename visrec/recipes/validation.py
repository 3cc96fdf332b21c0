"""Cross-validation: every dish is predicted by a model that did not train on it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Floats, Progress
from visrec.errors import InputError
from visrec.recipes.classifier import METHODS, check_trainable, fit
from visrec.recipes.dishes import Dishes


@dataclass(frozen=True, eq=False)
class Validation:
    """The outcome for N dishes."""

    accuracies: Floats  # a fold
    predicted: list[str]  # (N,)

    @property
    def mean(self) -> float:
        return float(self.accuracies.mean())


def cross_validate(dishes: Dishes, method: str = "words", folds: int = 3) -> Floats:
    """Measure a method on dishes that it did not train on.

    Args:
        dishes, method: as for `fit`.
        folds: the number of parts, each of which is tested once.

    Returns: (folds,) float, the accuracy on each fold.

    >>> from visrec import recipes
    >>> cross_validate(recipes.read(recipes.SAMPLE), "bernoulli", folds=4).shape
    (4,)
    """
    return validate(dishes, method, folds=folds).accuracies


def validate(
    dishes: Dishes, method: str = "words", *, folds: int = 3, progress: Progress | None = None
) -> Validation:
    """Train on all folds but one and test on that one, in turn.

    Takes what `cross_validate` does, and returns each fold's accuracy and each dish's answer.
    """
    check_trainable(dishes, method)
    fold_of = assign_folds(dishes, folds)
    cuisines = np.array(dishes.cuisines, object)
    predicted = np.empty(len(dishes), object)
    accuracies = np.empty(folds)
    for fold in range(folds):
        is_test = fold_of == fold
        train, test = dishes.take(~is_test), dishes.take(is_test)
        predicted[is_test] = fit(train, method).predict(test)
        accuracies[fold] = np.mean(predicted[is_test] == cuisines[test.targets])
        if progress:
            progress((fold + 1) / folds)
    return Validation(accuracies, predicted.tolist())


def validate_all(
    dishes: Dishes, *, folds: int = 3, progress: Progress | None = None
) -> dict[str, Validation]:
    """`validate` every method on the same folds. Returns the results by method."""
    validations: dict[str, Validation] = {}

    def report(share: float) -> None:
        if progress:
            progress((len(validations) + share) / len(METHODS))

    for method in METHODS:
        validations[method] = validate(dishes, method, folds=folds, progress=report)
    return validations


def best_method(validations: dict[str, Validation]) -> str:
    """The method with the highest mean accuracy; of equals, the last, which is the refined one."""
    return max(reversed(validations), key=lambda method: validations[method].mean)


def assign_folds(dishes: Dishes, folds: int = 3) -> NDArray[np.intp]:
    """Each dish's fold: consecutive blocks, without shuffling, as in the textbook.

    In a table grouped by cuisine such a block would hold whole cuisines that the model never
    saw, so there the dishes are dealt out to the folds like cards.
    """
    if not isinstance(folds, int | np.integer) or not 2 <= folds <= len(dishes):
        raise InputError(
            f"Cannot split {len(dishes)} dishes into {folds} folds. "
            "Use at least 2 folds, and at least as many dishes as folds."
        )
    dealt = np.arange(len(dishes)) % folds
    return dealt if is_grouped(dishes) else np.sort(dealt)


def is_grouped(dishes: Dishes) -> bool:
    """Whether the cuisine changes from row to row far less often than chance would have it."""
    shares = np.unique(dishes.targets, return_counts=True)[1] / len(dishes)
    by_chance = len(dishes) * (1 - np.sum(shares**2))
    changes = np.count_nonzero(np.diff(dishes.targets))
    return bool(changes < max(len(shares), by_chance / 2))
