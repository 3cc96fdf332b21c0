"""What scikit-learn asks of a Classifier, so that `cross_val_score` can fit it anew on each fold.

A fitting function that wears `@refittable` leaves a Recipe on its model: itself and its options,
but no picture. The recipe is no field of the model, so it is neither saved nor part of a cache key.
"""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from visrec.errors import InputError

TIED_TO_THE_PICTURES = ("masks", "features", "examples", "coefficients", "eigenfaces")

Fitting = TypeVar("Fitting", bound=Callable[..., "Estimator"])


@dataclass(frozen=True)
class Recipe:
    """How a model was fitted."""

    method: Callable[..., Any]
    options: dict[str, Any]
    tied: tuple[str, ...]  # the arguments that were given, but hold for those pictures only


class Estimator(ABC):
    """The base of Classifier. scikit-learn is slow to load, so it is imported only on use."""

    classes: tuple[str, ...]
    _recipe: Recipe | None = None
    _label_of: dict[str, Any] | None = None  # each class name's label, as it was given

    @abstractmethod
    def classify(self, images: Any) -> list[Any]:
        """A match for each picture."""

    def fit(self, images: Any, labels: Any) -> Self:
        """Forget all, and learn from these pictures with the same options.

        As scikit-learn expects, this changes the model itself. Nothing else does.
        """
        recipe = self._usable_recipe()
        vars(self).update(vars(recipe.method(images, labels, **recipe.options)))
        return self

    def predict(self, images: Any) -> NDArray[Any]:
        """Each picture's closest class, with none rejected. Numbers as labels stay numbers."""
        return self._as_given([match.label for match in self.classify(images)])

    def score(self, images: Any, labels: Any) -> float:
        """The accuracy of `predict`."""
        from sklearn.metrics import accuracy_score

        found = [match.label for match in self.classify(images)]
        return float(accuracy_score([class_name(label) for label in labels], found))

    @property
    def classes_(self) -> NDArray[Any]:
        return np.unique(self._as_given(list(self.classes)))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return dict(self._recipe.options) if self._recipe else {}

    def set_params(self, **options: Any) -> Self:
        """Options for the next `fit`."""
        recipe = self._usable_recipe()
        self._recipe = replace(recipe, options=recipe.options | options)
        return self

    def __sklearn_clone__(self) -> Self:
        """The recipe alone: nothing that this model has learned can reach a fold."""
        blank = object.__new__(type(self))
        blank._recipe = self._usable_recipe()
        return blank

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

    def __repr__(self) -> str:
        learned = f"{len(self.classes)} classes" if self.__sklearn_is_fitted__() else "not fitted"
        options = "".join(f", {name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({learned}{options})"

    def _as_given(self, names: list[str]) -> NDArray[Any]:
        return np.array([self._label_of[name] for name in names] if self._label_of else names)

    def _usable_recipe(self) -> Recipe:
        if self._recipe is None:
            raise InputError(
                "This model cannot be fitted anew: it was loaded or put together from parts, and "
                "does not know its options. Use one from `fit`, `fit_classic` or `fit_pretrained`."
            )
        if tied := " and ".join(self._recipe.tied):
            raise InputError(
                f"This model cannot be fitted anew: its {tied} belong to its own pictures, and "
                f"scikit-learn hands a fold only pictures and labels. Fit it without {tied}."
            )
        return self._recipe


def class_name(label: object) -> str:
    return label.decode(errors="replace") if isinstance(label, bytes) else str(label)


def refittable(method: Fitting) -> Fitting:
    """Let the models of `method(images, labels, ...)` remember how they were fitted."""
    names = list(inspect.signature(method).parameters)

    @wraps(method)
    def fit(*arguments: Any, **keywords: Any) -> Estimator:
        model = method(*arguments, **keywords)
        given = dict(zip(names, arguments, strict=False)) | keywords
        tied = tuple(name for name in TIED_TO_THE_PICTURES if given.get(name) is not None)
        left_out = "images", "labels", "progress", *TIED_TO_THE_PICTURES
        options = {name: value for name, value in given.items() if name not in left_out}
        model._recipe = Recipe(fit, options, tied)
        model._label_of = {class_name(label): label for label in given["labels"]}
        return model

    return cast(Fitting, fit)
