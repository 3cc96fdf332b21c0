import numpy as np
import pytest

from visrec import InputError, svd


@pytest.mark.parametrize("shape", [(20, 30, 3), (30, 20, 3), (15, 15), (1, 1, 3), (1, 400)])
def test_matches_numpy_at_every_rank(shape):
    photo = np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8)
    compression = svd.compress(photo)
    channels = np.moveaxis(np.atleast_3d(photo), -1, 0).astype(float)
    u, sigma, v_rows = np.linalg.svd(channels, full_matrices=False)
    for k in range(compression.max_rank + 1):
        exact = (u[..., :k] * sigma[:, None, :k]) @ v_rows[:, :k]
        expected = np.moveaxis(exact, 0, -1).reshape(shape).clip(0, 255)
        assert np.abs(compression.approximation(k) - expected).max() <= 0.501
        error = np.linalg.norm(exact - channels) / np.linalg.norm(channels)
        assert compression.errors[k] == pytest.approx(error, abs=1e-6)
    assert np.array_equal(compression.approximation(10_000), photo)


def test_storage_counts_both_vectors_and_the_singular_value():
    assert svd.compress(np.zeros((10, 19), np.uint8)).storage[2] == 2 * 30 / 190


def test_black_has_no_error_and_a_negative_rank_is_refused():
    compression = svd.compress(np.zeros((4, 5, 3), np.uint8))
    assert not compression.errors.any()
    assert not compression.approximation(2).any()
    with pytest.raises(InputError, match="0 or more"):
        compression.approximation(-1)
