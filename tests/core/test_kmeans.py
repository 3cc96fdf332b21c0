import numpy as np
import pytest
from scipy.cluster.vq import vq
from sklearn.cluster import KMeans

from visrec import read_image
from visrec.core.kmeans import kmeans, kmeans_rounds
from visrec.core.speed import sample_pixels
from visrec.data.bundled import SAMPLES


def test_a_case_worked_on_paper():
    centers = kmeans(np.array([[0], [2], [10], [11], [15]]), 2)
    assert sorted(centers.ravel()) == [1, 12]


def test_it_fits_a_photo_as_well_as_scikit_learn():
    colors = sample_pixels(read_image(SAMPLES / "sky/china.jpg"), 20_000).astype(float)
    _, distances = vq(colors, kmeans(colors, 10))
    assert distances @ distances < 1.03 * KMeans(10, random_state=0).fit(colors).inertia_


def test_too_few_distinct_points_repeat():
    centers = kmeans(np.array([[1, 1], [1, 1], [5, 0]]), 6)
    assert len(centers) == 6
    assert set(map(tuple, centers)) == {(1, 1), (5, 0)}


def test_the_rounds_start_on_points_and_never_raise_the_error():
    points = np.random.default_rng(0).random((500, 3))
    rounds = kmeans_rounds(points, 5)
    errors = [(vq(points, centers)[1] ** 2).sum() for centers in rounds]
    assert vq(rounds[0], points)[1].max() == pytest.approx(0, abs=1e-6)
    assert errors[-1] < errors[0]
    assert (np.diff(errors) <= 1e-9).all()
