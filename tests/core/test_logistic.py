import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from visrec import InputError
from visrec.core.logistic import fit_logistic, logistic_path


def blobs(scale, apart, count=90, width=12):
    random = np.random.default_rng(0)
    targets = np.arange(count) % 3
    centers = apart * random.normal(size=(3, width))
    return scale * (random.normal(size=(count, width)) + centers[targets]), targets


def oracle(features, targets):
    regression = LogisticRegression(solver="newton-cholesky", tol=1e-12, max_iter=500)
    return OneVsRestClassifier(regression).fit(features, targets).decision_function(features)


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
@pytest.mark.parametrize("apart", [0, 0.5, 5])
def test_agrees_with_scikit_learn(scale, apart):
    features, targets = blobs(scale, apart)
    scores = fit_logistic(features, targets)(features)
    np.testing.assert_allclose(scores, oracle(features, targets), rtol=0.005, atol=0.02)


@pytest.mark.parametrize("scale", [1, 1000])
def test_every_step_of_the_path_is_a_full_fit(scale):
    features, targets = blobs(scale, apart=1)
    path = list(logistic_path(features, targets))
    assert len(path) == 12
    for rank, fit in enumerate(path, 1):
        first = features[:, :rank]
        np.testing.assert_allclose(fit(first), oracle(first, targets), rtol=0.005, atol=0.05)


def test_the_same_point_in_two_classes_has_even_odds():
    fit = fit_logistic(np.full((2, 3), 500.0), np.array([0, 1]))
    np.testing.assert_allclose(fit(np.full((1, 3), 500.0)), 0, atol=1e-9)


def test_one_class_is_refused():
    with pytest.raises(InputError, match="at least two"):
        fit_logistic(np.eye(3), np.zeros(3, int))
