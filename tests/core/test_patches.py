import numpy as np

from visrec.core import patches


def test_patches_are_windows_of_blocks():
    cells = np.arange(144.0).reshape(12, 12, 1)
    fine, coarse = patches.patches_of(cells, side=2)
    assert (fine.shape, coarse.shape) == ((81, 4, 1), (9, 4, 1))
    assert fine[0, :, 0].tolist() == [
        cells[r : r + 2, c : c + 2].mean() for r in (0, 2) for c in (0, 2)
    ]


def test_pooling_sums_the_directions_from_the_nearest_words():
    vocabulary = patches.Vocabulary(np.zeros(2), np.eye(2), np.array([[0.0, 0], [10, 0]]))
    points = np.array([[0, 2], [7, 0], [9, 0], [10, 4.0]])
    pooled = vocabulary.pool(points, np.array([1, 0.5, 0.5, 0]))
    np.testing.assert_allclose(pooled, np.array([0, 1, -1, 0]) / np.sqrt(2), atol=1e-5)
