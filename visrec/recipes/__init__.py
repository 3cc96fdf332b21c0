"""Cuisine from ingredients: three textbook classifiers, and a better one."""

from visrec.data.dish_files import SAMPLE, read
from visrec.data.dishes import Dishes
from visrec.recipes.classifiers import METHODS
from visrec.recipes.model import Answer, Model, fit
from visrec.recipes.validation import Validation, cross_validate, validate

__all__ = [
    "METHODS",
    "SAMPLE",
    "Answer",
    "Dishes",
    "Model",
    "Validation",
    "cross_validate",
    "fit",
    "read",
    "validate",
]
