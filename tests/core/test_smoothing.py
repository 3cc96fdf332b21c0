import numpy as np
import pytest

from visrec.core.smoothing import guided_filter, upsample_mask
from visrec.data.arrays import resize


def disk_photo(height, width):
    rows, columns = np.ogrid[:height, :width]
    disk = np.hypot(rows - height / 2, columns - width / 2) < height / 3
    return np.where(disk[..., None], (200, 60, 40), (40, 120, 160)).astype(np.uint8), disk


def test_guided_filter_equals_a_ridge_regression_in_every_window():
    random = np.random.default_rng(0)
    photo = random.integers(0, 256, (7, 7, 3), dtype=np.uint8)
    values = random.random((7, 7))
    predictions = []
    for row, column in np.ndindex(3, 3):
        window = np.s_[row + 1 : row + 4, column + 1 : column + 4]
        colors, targets = photo[window].reshape(-1, 3) / 255, values[window].ravel()
        centered = colors - colors.mean(axis=0)
        covariance = centered.T @ centered / 9 + 0.1**2 * np.eye(3)
        slope = np.linalg.solve(covariance, centered.T @ targets / 9)
        predictions.append(targets.mean() + slope @ (photo[3, 3] / 255 - colors.mean(axis=0)))
    smoothed = guided_filter(values, photo, radius=1, contrast=0.1)
    assert smoothed[3, 3] == pytest.approx(np.mean(predictions), abs=1e-5)


def test_guided_filter_removes_noise_and_keeps_the_edge():
    photo, disk = disk_photo(60, 80)
    noisy = disk + np.random.default_rng(0).normal(0, 0.3, disk.shape)
    assert ((noisy > 0.5) != disk).sum() > 100
    np.testing.assert_array_equal(guided_filter(noisy, photo) > 0.5, disk)


def test_upsampling_recovers_an_edge_finer_than_the_map():
    photo, disk = disk_photo(600, 900)
    small = resize(disk.astype(np.float32), 50, 75)
    assert ((resize(small, 600, 900) > 0.5) != disk).sum() > 100
    np.testing.assert_array_equal(upsample_mask(small, photo), disk)


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 2, 3), (130, 257, 3)])
@pytest.mark.parametrize("probability", [0.1, 0.9])
def test_a_flat_map_fills_any_picture(shape, probability):
    mask = upsample_mask(np.full((3, 2), probability), np.zeros(shape, np.uint8))
    np.testing.assert_array_equal(mask, np.full(shape[:2], probability > 0.5))
