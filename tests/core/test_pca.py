import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA

from visrec.core.pca import fit_pca


@pytest.mark.parametrize("shape", [(12, 2500), (200, 5), (30, 30)])
@pytest.mark.parametrize("dtype", [np.uint8, float])
@pytest.mark.parametrize("rank", [1, 4])
def test_agrees_with_scikit_learn_signs_included(shape, dtype, rank):
    rows = np.random.default_rng(0).integers(0, 256, shape).astype(dtype)
    ours, theirs = fit_pca(rows, rank), PCA(rank, svd_solver="full").fit(rows.astype(float))
    np.testing.assert_allclose(ours.singular_values, theirs.singular_values_, rtol=1e-12)
    np.testing.assert_allclose(ours.components, theirs.components_, atol=1e-10)
    np.testing.assert_allclose(ours.project(rows), theirs.transform(rows), atol=1e-7)


def test_the_most_extreme_bytes_lose_no_precision():
    rows = np.random.default_rng(0).choice(np.uint8([0, 255]), (6, 5000), p=[0.98, 0.02])
    expected = np.linalg.svd(rows - rows.mean(axis=0), compute_uv=False)[:5]
    np.testing.assert_allclose(fit_pca(rows).singular_values, expected, rtol=1e-12)


@given(st.integers(1, 9), st.integers(1, 9), st.integers(1, 3), st.integers(0, 99))
def test_all_components_rebuild_the_rows_and_copies_add_none(count, width, copies, seed):
    distinct = np.random.default_rng(seed).integers(0, 256, (count, width), dtype=np.uint8)
    rows = np.tile(distinct, (copies, 1))
    pca = fit_pca(rows, 20)
    assert len(pca.components) <= min(count - 1, width)
    np.testing.assert_allclose(pca.reconstruct(pca.project(rows)), rows, atol=1e-6)


@pytest.mark.parametrize("count", [2, 3, 5])
def test_rounding_error_in_long_rows_is_no_component(count):
    for seed in range(10):
        rows = np.random.default_rng(seed).integers(0, 256, (count, 50_000), dtype=np.uint8)
        assert len(fit_pca(rows).components) == count - 1
