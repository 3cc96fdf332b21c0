import numpy as np
import pytest
from scipy.stats import norm
from sklearn.metrics import pairwise
from sklearn.neighbors import KNeighborsClassifier

from visrec.core import matchers

RANDOM = np.random.default_rng(0)
VIEWS, QUERIES = (RANDOM.random((n, 12)) * (RANDOM.random((n, 12)) > 0.3) for n in (30, 600))
TARGETS = RANDOM.permutation(30) % 4


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("intersection", np.minimum(QUERIES[:, None], VIEWS).sum(axis=2)),
        ("chi-square", pairwise.additive_chi2_kernel(QUERIES, VIEWS) / 2),
        ("euclidean", -pairwise.euclidean_distances(QUERIES, VIEWS)),
        ("mean squared error", -((QUERIES[:, None] - VIEWS) ** 2).mean(axis=2)),
        ("cosine", pairwise.cosine_similarity(QUERIES, VIEWS)),
    ],
)
def test_each_measure_follows_its_formula(name, expected):
    np.testing.assert_allclose(matchers.MEASURES[name](QUERIES, VIEWS), expected, atol=1e-9)


def test_the_nearest_view_agrees_with_scikit_learn():
    found = matchers.NearestView(VIEWS, TARGETS, "euclidean")(QUERIES).argmax(axis=1)
    assert np.array_equal(found, KNeighborsClassifier(1).fit(VIEWS, TARGETS).predict(QUERIES))


def test_a_gaussian_scores_by_log_density():
    fitted = matchers.fit_gaussians(VIEWS, TARGETS)
    np.testing.assert_allclose(fitted.means[2], VIEWS[TARGETS == 2].mean(axis=0))
    expected = norm.logpdf(QUERIES[:, None], fitted.means, np.sqrt(fitted.variances)).sum(axis=2)
    np.testing.assert_allclose(fitted(QUERIES), expected)
