"""From Gaussian naive Bayes to the refined method, one idea at a time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from visrec.recipes.classifier import METHODS, CuisineModel, Explanation
from visrec.recipes.validation import Validation


class CuisineStop(NamedTuple):
    answer: Explanation  # for one dish
    accuracy: float  # by cross-validation


def ladder(
    models: Mapping[str, CuisineModel], validations: Mapping[str, Validation], dish: Sequence[str]
) -> dict[str, CuisineStop]:
    """Bells, then coin tosses, then weights that are learned together, then words."""
    return {
        method: CuisineStop(models[method].explain(dish), validations[method].mean)
        for method in METHODS
    }


def one_by_one(model: CuisineModel, dish: Sequence[str]) -> list[Explanation]:
    """The answer after the dish's first ingredient, after its first two, and so on."""
    return [model.explain(dish[:count]) for count in range(1, len(dish) + 1)]
