"""Four classifiers that all come down to `scores = x @ weights + bias`.

Each takes a sparse (N, T) matrix and (N,) targets that use every number from 0 to K − 1, and
returns (T, K) weights and a (K,) bias. None of them builds the dense matrix.
"""

import warnings
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from visrec.core.targets import Targets
from visrec.data.arrays import Floats

Linear = tuple[Floats, Floats]


def count_by_cuisine(vectors: csr_array, targets: Targets) -> tuple[Floats, Floats]:
    """Each cuisine's dishes with each ingredient, (T, K), and its dishes in all, (K,)."""
    dishes = np.arange(len(targets))
    membership = csr_array((np.ones(len(targets)), (targets, dishes)))
    return (membership @ vectors).toarray().T, np.bincount(targets).astype(float)


def gaussian_parameters(counts: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """The mean and variance of each ingredient in each cuisine.

    A 0/1 feature with mean m has variance m(1 − m). Like scikit-learn, add a billionth of the
    largest variance over all dishes, so that none is zero.
    """
    mean = counts / sizes
    overall = counts.sum(axis=1) / sizes.sum()
    largest = np.max(overall * (1 - overall)) or 1.0
    return mean, mean * (1 - mean) + 1e-9 * largest


def bernoulli_chances(counts: Floats, sizes: Floats) -> Floats:
    """The chance of each ingredient in each cuisine, by Laplace's rule of succession."""
    return (counts + 1) / (sizes + 2)


def gaussian_naive_bayes(vectors: csr_array, targets: Targets) -> Linear:
    """log p(x | k) = Σ −(x − m)² / 2v − ½ log 2πv.

    For x of 0 or 1, x² = x, so (x − m)² = x(1 − 2m) + m²: the score is linear in x.
    """
    counts, sizes = count_by_cuisine(vectors, targets)
    mean, variance = gaussian_parameters(counts, sizes)
    weights = -(1 - 2 * mean) / (2 * variance)
    all_absent = -(mean**2) / (2 * variance) - np.log(2 * np.pi * variance) / 2
    return weights, np.log(sizes / sizes.sum()) + all_absent.sum(axis=0)


def bernoulli_naive_bayes(vectors: csr_array, targets: Targets) -> Linear:
    """log p(x | k) = Σ x log p + (1 − x) log(1 − p)."""
    counts, sizes = count_by_cuisine(vectors, targets)
    chance = bernoulli_chances(counts, sizes)
    weights = np.log(chance) - np.log(1 - chance)
    return weights, np.log(sizes / sizes.sum()) + np.log(1 - chance).sum(axis=0)


def logistic_regression(vectors: csr_array, targets: Targets) -> Linear:
    """Softmax regression, with a penalty of ½‖W‖² on the summed log loss (C = 1)."""
    from sklearn.linear_model import LogisticRegression

    return _train(LogisticRegression(C=1, max_iter=1000), vectors, targets)


def linear_svm(features: csr_array, targets: Targets) -> Linear:
    """One support vector machine a cuisine, against all the others (C = 0.5)."""
    from sklearn.svm import LinearSVC

    return _train(LinearSVC(C=0.5, dual=True, tol=0.01, random_state=0), features, targets)


def _train(estimator: Any, features: csr_array, targets: Targets) -> Linear:
    # With a dish or two a cuisine, scikit-learn suspects that the targets are measurements.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        estimator.fit(features, targets)
    weights, bias = estimator.coef_.T, estimator.intercept_
    if len(bias) == 1:  # of two classes, scikit-learn keeps only the difference in score
        return weights * [-0.5, 0.5], bias * [-0.5, 0.5]
    return weights, bias


CLASSIFIERS = {
    "gaussian": gaussian_naive_bayes,
    "bernoulli": bernoulli_naive_bayes,
    "logistic": logistic_regression,
    "words": linear_svm,
}
METHODS = {
    "gaussian": "Gaussian naive Bayes",
    "bernoulli": "Bernoulli naive Bayes",
    "logistic": "Logistic regression",
    "words": "Words + linear SVM",
}
