import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from visrec import InputError, svd
from visrec.svd.two_classes import fisher_ratio

sizes = st.integers(5, 200)
shapes = st.floats(0.2, 3), st.floats(-0.95, 0.95)


@given(st.tuples(sizes, sizes), *shapes)
def test_fisher_is_scikit_learns_direction_and_parallel_to_least_squares(
    sizes, spread, correlation
):
    points, labels = svd.draw_classes(sizes, spread, correlation)
    found = svd.compare(points, labels)
    oracle = LinearDiscriminantAnalysis().fit(points, labels)
    length = np.linalg.norm(oracle.coef_)
    assert_allclose(found.fisher.direction, oracle.coef_[0] / length, atol=1e-8)
    assert_allclose(found.least_squares.direction, found.fisher.direction, atol=1e-8)


def test_the_lda_boundary_is_where_both_classes_are_equally_probable():
    points, labels = svd.draw_classes((30, 120), 1.5, 0.5)
    rule = svd.compare(points, labels).fisher
    clouds = [points[labels == k] for k in (0, 1)]
    pooled = sum(np.cov(cloud.T) * (len(cloud) - 1) for cloud in clouds) / (150 - 2)
    on_boundary = rule.direction * rule.threshold
    first, second = (
        len(c) * multivariate_normal(c.mean(0), pooled).pdf(on_boundary) for c in clouds
    )
    assert first == pytest.approx(second)


@given(sizes, *shapes)
def test_boundaries_part_only_when_sizes_differ(size, spread, correlation):
    assert svd.compare(*svd.draw_classes((size, size), spread, correlation)).boundary_gap < 1e-8
    assert svd.compare(*svd.draw_classes((size, 3 * size), spread, correlation)).boundary_gap > 0.1


def test_whitening_makes_the_classes_round_and_the_problem_standard():
    found = svd.compare(*svd.draw_classes((50, 50), 1.5, 0.8))
    pooled = np.mean([np.cov(found.whitened[found.labels == k].T, bias=True) for k in (0, 1)], 0)
    assert_allclose(pooled, np.eye(2), atol=1e-10)
    u = found.whitened_direction
    assert np.linalg.norm(u) == pytest.approx(1)
    assert_allclose(found.lda.whitened_between @ u, found.lda.eigenvalues[0] * u)


def test_pca_follows_the_long_axis_and_misses_the_classes():
    found = svd.compare(*svd.draw_classes((200, 200), 1.5, 0.85))
    fresh = svd.draw_classes((2000, 2000), 1.5, 0.85, seed=1)
    assert found.pca.angle_to(found.fisher) > 60
    assert found.pca.accuracy(*fresh) < 0.7 < 0.9 < found.fisher.accuracy(*fresh)


def test_impossible_settings():
    with pytest.raises(InputError, match="correlation"):
        svd.draw_classes((5, 5), 1, 1)


def test_no_direction_has_a_larger_ratio_than_fishers():
    found = svd.compare(*svd.draw_classes((50, 80), 1.5, 0.85))
    best = fisher_ratio(found.fisher.direction, found.lda)
    assert best == pytest.approx(found.lda.eigenvalues[0])
    assert all(fisher_ratio(np.array([np.cos(a), np.sin(a)]), found.lda) < best for a in range(20))
