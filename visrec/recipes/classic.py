"""The textbook's three classifiers of binary ingredient vectors.

Each takes sparse (N, V) vectors and (N,) targets that use every number from 0 to K − 1. Each
returns (V, K) weights and a (K,) bias, and a dish x then scores `x @ weights + bias`.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from visrec.core.targets import Targets
from visrec.data.arrays import Floats
from visrec.recipes.dishes import binary_vectors

Linear = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class BinaryFeatures:
    """The textbook's features: a 1 for each ingredient."""

    terms: tuple[str, ...]

    def terms_in(self, ingredients: Sequence[str]) -> csr_array:
        """(ingredients, T): the term that each ingredient is, if any."""
        return binary_vectors(([name] for name in ingredients), self.terms)

    def __call__(self, vectors: csr_array, ingredients: Sequence[str]) -> csr_array:
        """(N, T) features of dishes given as binary vectors over `ingredients`."""
        return vectors if ingredients is self.terms else vectors @ self.terms_in(ingredients)


def count_by_cuisine(vectors: csr_array, targets: Targets) -> tuple[Floats, Floats]:
    """Each cuisine's dishes with each ingredient, (T, K), and its dishes in all, (K,)."""
    dishes = np.arange(len(targets))
    membership = csr_array((np.ones(len(targets)), (targets, dishes)))
    return (membership @ vectors).toarray().T, np.bincount(targets).astype(float)


def bernoulli_chances(counts: Floats, sizes: Floats) -> Floats:
    """The chance of each ingredient in each cuisine, by Laplace's rule of succession."""
    return (counts + 1) / (sizes + 2)


def bernoulli_log_probability(x: float, p: Floats | float) -> Floats:
    """The logarithm of pˣ (1 − p)¹⁻ˣ."""
    return x * np.log(p) + (1 - x) * np.log(1 - p)


def bernoulli_naive_bayes(vectors: csr_array, targets: Targets) -> Linear:
    """Each ingredient is a coin toss."""
    counts, sizes = count_by_cuisine(vectors, targets)
    p = bernoulli_chances(counts, sizes)
    absent, present = bernoulli_log_probability(0, p), bernoulli_log_probability(1, p)
    return naive_bayes(absent, present, sizes)


def gaussian_parameters(counts: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """The mean and variance of each ingredient in each cuisine.

    A 0/1 feature with mean m has variance m(1 − m). Like scikit-learn, add a billionth of the
    largest variance over all dishes, so that none is zero.
    """
    mean = counts / sizes
    overall = counts.sum(axis=1) / sizes.sum()
    largest = np.max(overall * (1 - overall)) or 1.0
    return mean, mean * (1 - mean) + 1e-9 * largest


def gaussian_log_density(x: Floats | float, m: Floats | float, v: Floats | float) -> Floats:
    """The logarithm of the bell with mean m and variance v."""
    return -((x - m) ** 2) / (2 * v) - np.log(np.sqrt(2 * np.pi * v))


def gaussian_naive_bayes(vectors: csr_array, targets: Targets) -> Linear:
    """Each ingredient is drawn from a bell."""
    counts, sizes = count_by_cuisine(vectors, targets)
    m, v = gaussian_parameters(counts, sizes)
    absent, present = gaussian_log_density(0, m, v), gaussian_log_density(1, m, v)
    return naive_bayes(absent, present, sizes)


def naive_bayes(absent: Floats, present: Floats, sizes: Floats) -> Linear:
    """log p(k) + Σ log p(xᵢ | k), given each log p(xᵢ | k) at xᵢ = 0 and at xᵢ = 1.

    The bias is the score of an empty dish. Each ingredient swaps its absent for its present.
    """
    prior = sizes / sizes.sum()
    return present - absent, np.log(prior) + absent.sum(axis=0)


def logistic_regression(vectors: csr_array, targets: Targets) -> Linear:
    """Softmax regression, with a penalty of ½‖W‖² on the summed log loss (C = 1)."""
    from sklearn.linear_model import LogisticRegression

    return fit_linear(LogisticRegression(C=1, max_iter=1000), vectors, targets)


def fit_linear(estimator: Any, features: csr_array, targets: Targets) -> Linear:
    """Train one of scikit-learn's linear classifiers, and take its weights and bias."""
    # With a dish or two a cuisine, scikit-learn suspects that the targets are measurements.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        estimator.fit(features, targets)
    weights, bias = estimator.coef_.T, estimator.intercept_
    if len(bias) == 1:  # of two classes, scikit-learn keeps only the difference in score
        return weights * [-0.5, 0.5], bias * [-0.5, 0.5]
    return weights, bias
