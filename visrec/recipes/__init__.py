"""Cuisine from ingredients: three textbook classifiers, and a better one."""

from visrec.recipes.classifier import METHODS, CuisineModel, Explanation, fit
from visrec.recipes.dishes import Dishes
from visrec.recipes.kaggle import kaggle_fit
from visrec.recipes.reader import SAMPLE, read
from visrec.recipes.validation import (
    Validation,
    best_method,
    cross_validate,
    validate,
    validate_all,
)

__all__ = [
    "METHODS",
    "SAMPLE",
    "CuisineModel",
    "Dishes",
    "Explanation",
    "Validation",
    "best_method",
    "cross_validate",
    "fit",
    "kaggle_fit",
    "read",
    "validate",
    "validate_all",
]
