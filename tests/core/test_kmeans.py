import numpy as np
from scipy.cluster.vq import vq
from sklearn.cluster import KMeans

from visrec import read_image
from visrec.core.kmeans import kmeans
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
