"""What ships of Kaggle's What's Cooking table: counts, fitted models and results, but no dish.

`scripts/fit_recipes.py` makes the file.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec.data.bundled import MODELS
from visrec.recipes.classic import BinaryFeatures
from visrec.recipes.classifier import METHODS, CuisineModel
from visrec.recipes.insight import Counts
from visrec.recipes.refined import TfIdf
from visrec.recipes.validation import Validation

FILE = MODELS / "recipes-kaggle.npz"
FOLDS = range(2, 6)


@dataclass(frozen=True, eq=False)
class Fitted:
    """All four classifiers, trained on one table of K cuisines and cross-validated on it."""

    counts: Counts
    models: dict[str, CuisineModel]  # by method
    confusions: dict[int, NDArray[np.intp]]  # by number of folds: (methods, folds, K, K)

    @property
    def labels(self) -> list[str]:
        """Each dish's cuisine, with the dishes sorted by it. Their order in the table is lost."""
        return np.repeat(self.counts.cuisines, self.counts.sizes.astype(int)).tolist()

    def validations(self, folds: int = 3) -> dict[str, Validation]:
        """What `validate_all` found, with the answers in the order of `labels`."""
        columns = np.array(self.counts.cuisines * len(self.counts.cuisines), object)
        return {
            method: Validation(
                accuracies=matrices.trace(axis1=1, axis2=2) / matrices.sum(axis=(1, 2)),
                predicted=columns.repeat(matrices.sum(axis=0).ravel()).tolist(),
            )
            for method, matrices in zip(METHODS, self.confusions[folds], strict=True)
        }


@cache
def kaggle_fit() -> Fitted:
    """The shipped fit to the 39,774 dishes of Kaggle's train.json.

    Returns: Fitted, with `.models[method]`, `.validations(folds)` for 2 to 5 folds and `.counts`.

    >>> next(iter(kaggle_fit().models["words"].explain("feta, olives, oregano").ranking))
    'greek'
    """
    with np.load(FILE) as file:
        return from_arrays(dict(file))


def from_arrays(arrays: dict[str, Any]) -> Fitted:
    cuisines, ingredients, terms = (
        tuple(arrays[name].tobytes().decode().split("\n"))
        for name in ("cuisines", "ingredients", "terms")
    )
    models = {
        method: CuisineModel(
            method,
            cuisines,
            TfIdf(terms, arrays["idf"]) if method == "words" else BinaryFeatures(ingredients),
            arrays[f"{method}_weights"].astype(float),
            arrays[f"{method}_bias"],
            ingredients,
        )
        for method in METHODS
    }
    counts = Counts(cuisines, ingredients, arrays["counts"].astype(float), arrays["sizes"])
    return Fitted(counts, models, {folds: arrays[f"confusions_{folds}"] for folds in FOLDS})
