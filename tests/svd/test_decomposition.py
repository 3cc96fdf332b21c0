import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose
from scipy.linalg import hilbert

from visrec import InputError, svd
from visrec.svd.decomposition import smallest_by_both_routes


def check_everything(matrix):
    found = svd.decompose(matrix)
    matrix, rank = found.matrix, found.rank
    expected = np.linalg.svd(matrix, compute_uv=False)
    tiny = 1e-7 * expected[0]
    assert rank == np.linalg.matrix_rank(matrix)
    assert_allclose(found.singular_values, expected[:rank], rtol=1e-6, atol=tiny * 1e-7)
    assert_allclose(found.u * found.singular_values @ found.v.T, matrix, atol=tiny)
    for eigen in found.left, found.right:
        assert_allclose(eigen.vectors.T @ eigen.vectors, np.eye(len(eigen.values)), atol=1e-7)
        assert_allclose(
            eigen.matrix @ eigen.vectors, eigen.vectors * eigen.values, atol=tiny * expected[0]
        )
    measured = [np.linalg.norm(found.residual(k)) for k in range(rank + 1)]
    assert_allclose(found.errors, measured, atol=tiny)
    return found


def test_the_textbook_example():
    found = check_everything(svd.EXAMPLE)
    assert found.right.matrix.tolist() == [[39, 57, 60], [57, 118, 53], [60, 53, 127]]
    assert_allclose(found.right.values, [214.670489, 69.329511, 0], atol=1e-6)
    assert_allclose(found.left.values, [214.670489, 69.329511, 0, 0, 0], atol=1e-6)
    assert_allclose(found.singular_values, [14.651638, 8.326434], atol=1e-6)
    assert found.by_eigenvectors
    assert not found.has_ties


@given(arrays(int, array_shapes(min_dims=2, max_dims=2, max_side=12), elements=st.integers(-9, 9)))
def test_any_small_matrix(matrix):
    assert check_everything(matrix).rank <= min(matrix.shape)


@pytest.mark.parametrize(
    ("matrix", "rank", "ties"),
    [
        (np.zeros((3, 2)), 0, False),
        ([[-4]], 1, False),
        ([[0.1, 0.2], [0.3, 0.6]], 1, False),
        (np.ones((12, 12)), 1, False),
        (np.eye(4), 4, True),
        ([[0, -2], [2, 0], [0, 0]], 2, True),
    ],
)
def test_zero_deficient_and_repeated(matrix, rank, ties):
    found = check_everything(matrix)
    assert (found.rank, found.has_ties, found.by_eigenvectors) == (rank, ties, True)


@pytest.mark.parametrize("matrix", [[[1, 1], [1, 1 + 1e-9]], np.diag([1e6, -1e-3]), hilbert(9)])
def test_small_singular_values_that_the_gram_matrix_would_lose(matrix):
    found = check_everything(matrix)
    assert (found.rank, found.by_eigenvectors) == (len(matrix), False)


@pytest.mark.parametrize(
    ("matrix", "message"),
    [([[1, 2], [3]], "equally long"), ([], "shape"), ([[1, 1e200]], "Row 1, column 2")],
)
def test_bad_matrices(matrix, message):
    with pytest.raises(InputError, match=message):
        svd.decompose(matrix)


def test_the_gram_matrix_loses_a_tiny_singular_value():
    assert smallest_by_both_routes([[3, 0], [0, 4]]) == pytest.approx((3, 3))
    true, by_hand = smallest_by_both_routes([[1, 1], [1, 1 + 1e-9]])
    assert true == pytest.approx(5e-10, rel=1e-5)
    assert abs(by_hand - true) > 0.9 * true
