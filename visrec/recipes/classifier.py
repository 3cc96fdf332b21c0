"""A fitted cuisine classifier, and the reasons for its answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from visrec.data.arguments import check_choice
from visrec.data.arrays import Floats
from visrec.data.display import table_html
from visrec.data.tables import split_items
from visrec.errors import InputError
from visrec.recipes import classic, refined
from visrec.recipes.dishes import Dishes, fold

METHODS = {
    "gaussian": "Gaussian naive Bayes",
    "bernoulli": "Bernoulli naive Bayes",
    "logistic": "Logistic regression",
    "words": "Words + linear SVM",
}
CLASSIFIERS = {
    "gaussian": classic.gaussian_naive_bayes,
    "bernoulli": classic.bernoulli_naive_bayes,
    "logistic": classic.logistic_regression,
    "words": refined.linear_svm,
}
MAX_CUISINES = 100
MAX_WEIGHTS = 2_000_000  # ingredients × cuisines


@dataclass(frozen=True)
class Explanation:
    """What a model makes of one list of ingredients."""

    ranking: dict[str, float]  # cuisine: score, best first; empty if no ingredient is known
    drivers: dict[str, float]  # ingredient: what it adds to the winner's lead over the average
    unknown: list[str]  # ignored
    partly_known: list[str]  # new as a whole, but counted by their words

    def _repr_html_(self) -> str:
        return table_html("The closest cuisines", list(self.ranking.items())[:5]) + table_html(
            "Each ingredient's push toward the first", self.drivers.items()
        )


@dataclass(frozen=True, eq=False)
class CuisineModel:
    """A linear classifier over T terms and K cuisines."""

    method: str
    cuisines: tuple[str, ...]
    features: classic.BinaryFeatures | refined.TfIdf
    weights: Floats  # (T, K)
    bias: Floats  # (K,)
    ingredients: tuple[str, ...]  # the vocabulary of the training dishes

    def scores(self, dishes: Dishes) -> Floats:
        """(N, K), higher is closer."""
        return self.features(dishes.vectors, dishes.ingredients) @ self.weights + self.bias

    def predict(self, dishes: Dishes) -> list[str]:
        """Each dish's cuisine."""
        return [self.cuisines[best] for best in self.scores(dishes).argmax(axis=1).tolist()]

    def submission(self, dishes: Dishes) -> list[tuple[str, str]]:
        """The rows of Kaggle's id,cuisine file, header first."""
        return [("id", "cuisine"), *zip(dishes.ids, self.predict(dishes), strict=True)]

    def strongest(self, cuisine: str, *, top: int = 8) -> dict[str, float]:
        """The terms with the largest weights for one cuisine."""
        weights = self.weights[:, self.cuisines.index(cuisine)]
        return {self.features.terms[t]: float(weights[t]) for t in np.argsort(-weights)[:top]}

    def terms(self, ingredients: Sequence[str], *, top: int = 20) -> dict[str, float]:
        """One dish's largest features."""
        dish = self._features_of(ingredients)
        order = np.argsort(-dish, kind="stable")[: min(top, np.count_nonzero(dish))]
        return {self.features.terms[t]: float(dish[t]) for t in order}

    def explain(self, ingredients: str | Sequence[str]) -> Explanation:
        """Rank the cuisines for one dish, given as a list or as typed text.

        Scores are probabilities, except for "words", whose SVM gives margins.
        """
        names = self.spelled(ingredients)
        terms = self.features.terms_in(names)
        is_known = dict(zip(names, terms.sum(axis=1) > 0, strict=True))
        unknown = [name for name in names if not is_known[name]]
        if len(unknown) == len(names):
            return Explanation({}, {}, unknown, [])

        dish = self._features_of(names)
        scores = dish @ self.weights + self.bias
        lead = dish * (self.weights[:, scores.argmax()] - self.weights.mean(axis=1))
        pushes = terms @ (lead / np.maximum(terms.sum(axis=0), 1))  # a shared word is split
        shown = scores if self.method == "words" else softmax(scores)
        return Explanation(
            ranking={self.cuisines[k]: float(shown[k]) for k in np.argsort(-scores, kind="stable")},
            drivers={names[i]: float(pushes[i]) for i in np.argsort(-pushes) if is_known[names[i]]},
            unknown=unknown,
            partly_known=[
                name for name in names if is_known[name] and fold(name) not in self._spellings
            ],
        )

    def spelled(self, ingredients: str | Sequence[str]) -> list[str]:
        """A dish's ingredients, once each, as the training dishes spell them."""
        typed = split_items(ingredients) if isinstance(ingredients, str) else ingredients
        return list(dict.fromkeys(self._spellings.get(fold(name), fold(name)) for name in typed))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {fold(name): name for name in self.ingredients}

    def _features_of(self, ingredients: Sequence[str]) -> Floats:
        has_all = csr_array(np.ones((1, len(ingredients))))
        return self.features(has_all, ingredients).toarray()[0]


def fit(dishes: Dishes, method: str = "words") -> CuisineModel:
    """Train a classifier of cuisines.

    Args:
        dishes: labeled dishes, from `read`.
        method: "gaussian" or "bernoulli" naive Bayes, "logistic", or "words", the refined one.

    Returns: CuisineModel

    >>> from visrec import recipes
    >>> model = fit(recipes.read(recipes.SAMPLE), "bernoulli")
    >>> next(iter(model.explain("soy sauce, mirin, dashi").ranking))
    'japanese'
    """
    check_trainable(dishes, method)
    present, targets = np.unique(dishes.targets, return_inverse=True)
    binary = classic.BinaryFeatures(dishes.ingredients)
    features = refined.fit_tf_idf(dishes) if method == "words" else binary
    if len(present) > 1:
        weights, bias = CLASSIFIERS[method](features(dishes.vectors, dishes.ingredients), targets)
    else:  # a fold of a tiny table
        weights, bias = np.zeros((len(features.terms), 1)), np.zeros(1)
    cuisines = tuple(dishes.cuisines[k] for k in present)
    return CuisineModel(method, cuisines, features, weights, bias, dishes.ingredients)


def check_trainable(dishes: Dishes, method: str = "words") -> None:
    """Raise InputError unless the method exists and the dishes can train it."""
    if not isinstance(dishes, Dishes):
        raise InputError(f"Expected dishes from recipes.read, but got {type(dishes).__name__}.")
    check_choice(method, "method", CLASSIFIERS)
    cuisines, ingredients = len(dishes.cuisines), len(dishes.ingredients)
    if cuisines == 0:
        raise InputError(
            'These dishes have no "cuisine", so there is nothing to learn from. '
            "Train on a file that has it, such as Kaggle's train.json."
        )
    if cuisines == 1:
        raise InputError("These dishes are all of one cuisine. Add dishes of another.")
    if cuisines > MAX_CUISINES or cuisines * ingredients > MAX_WEIGHTS:
        raise InputError(
            f"{cuisines:,} cuisines and {ingredients:,} ingredients are too many: the limits are "
            f"{MAX_CUISINES} cuisines and {MAX_WEIGHTS:,} for the two multiplied. Use fewer."
        )
