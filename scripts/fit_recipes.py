"""Refit the shipped cuisine classifiers, and cross-validate them, on Kaggle's What's Cooking.

python scripts/fit_recipes.py path/to/train.json.zip
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec import recipes
from visrec.recipes import insight, kaggle
from visrec.recipes.refined import fit_tf_idf
from visrec.recipes.validation import assign_folds

ROUNDED = ("logistic", "words")  # naive Bayes has few distinct weights, which compress as they are


def fit(dishes: recipes.Dishes) -> dict[str, Any]:
    """The arrays of the model file."""
    counts, tf_idf = insight.count(dishes), fit_tf_idf(dishes)
    arrays: dict[str, Any] = {
        "cuisines": lines(dishes.cuisines),
        "ingredients": lines(dishes.ingredients),
        "terms": lines(tf_idf.terms),
        "idf": tf_idf.idf,
        "counts": counts.counts.astype(np.int32),
        "sizes": counts.sizes,
    }
    for method in recipes.METHODS:
        model = recipes.fit(dishes, method)
        precision = np.float16 if method in ROUNDED else np.float64
        arrays[f"{method}_weights"] = model.weights.astype(precision)
        arrays[f"{method}_bias"] = model.bias
    return arrays | {f"confusions_{folds}": confusions(dishes, folds) for folds in kaggle.FOLDS}


def confusions(dishes: recipes.Dishes, folds: int) -> NDArray[np.intp]:
    """A confusion matrix for each method and fold."""
    size = len(dishes.cuisines)
    matrices = np.zeros((len(recipes.METHODS), folds, size, size), np.intp)
    for each, found in zip(
        matrices, recipes.validate_all(dishes, folds=folds).values(), strict=True
    ):
        answers = np.array([dishes.cuisines.index(cuisine) for cuisine in found.predicted])
        np.add.at(each, (assign_folds(dishes, folds), dishes.targets, answers), 1)
    return matrices


def lines(names: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    np.savez_compressed(kaggle.FILE, **fit(recipes.read(parser.parse_args().table)))
    print(f"{kaggle.FILE}: {kaggle.FILE.stat().st_size:,} bytes")
