"""A Classifier in the form that scikit-learn's model selection takes."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from visrec.core.classifier import Classifier, Images, index_labels


class Estimator(ClassifierMixin, BaseEstimator):
    """For `cross_val_score` and `GridSearchCV`, which must fit anew on each fold.

    Args:
        method: a function that fits a Classifier, such as `scenes.fit_classic`.
        options: its keywords, such as `bins=4`.

    `predict` gives the closest class and never rejects. The fitted Classifier is `.model_`.
    """

    def __init__(self, method: Callable[..., Classifier], **options: Any) -> None:
        self.method, self.options = method, options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"method": self.method, **self.options}

    def set_params(self, **params: Any) -> Self:
        self.method = params.pop("method", self.method)
        self.options = self.options | params
        return self

    def fit(self, images: Images, labels: ArrayLike) -> Self:
        given = np.asarray(labels)
        self.model_ = self.method(images, given.tolist(), **self.options)
        self.classes_ = np.unique(given)
        names, targets = index_labels(images, given.tolist())
        self._label_of = {
            names[target]: label for target, label in zip(targets, given, strict=True)
        }
        return self

    def predict(self, images: Images) -> NDArray[Any]:
        """Labels of the kind that `fit` was given: numbers stay numbers."""
        return np.array([self._label_of[match.label] for match in self.model_.classify(images)])
