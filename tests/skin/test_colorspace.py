import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA

from visrec import InputError, skin


def random_photo(seed, height=40, width=50):
    return np.random.default_rng(seed).integers(256, size=(height, width, 3), dtype=np.uint8)


def test_a_case_worked_on_paper():
    model = skin.fit_colorspace([[90, 50, 50], [110, 50, 50], [100, 47, 50], [100, 53, 50]])
    assert_allclose(model.mean, [100, 50, 50])
    assert_allclose(model.gram, np.diag([200, 18, 0]))
    assert_allclose(model.eigenvalues, [200, 18, 0])
    photo = np.array([[[255, 50, 50], [0, 53, 54], [100, 62, 66]]], np.uint8)
    assert_allclose(model.distance(photo), [[0, 5, 20]])
    assert model.segment(photo).tolist() == [[True, True, False]]


@given(st.integers(0, 1000))
def test_axes_are_those_of_scikit_learn(seed):
    colors = random_photo(seed).reshape(-1, 3) * [1, 0.6, 0.3]
    model, oracle = skin.fit_colorspace(colors), PCA().fit(colors)
    assert_allclose(abs(model.transform @ oracle.components_.T), np.eye(3), atol=1e-8)
    assert_allclose(model.variance_explained, oracle.explained_variance_ratio_)


@pytest.mark.parametrize("shape", [(1, 1), (1, 40_000), (300, 211)])
def test_pictures_follow_the_float64_recipe(shape):
    model, photo = skin.textbook(), random_photo(0, *shape)
    p = (photo - model.mean) @ model.transform.T
    distance = np.hypot(p[..., 1], p[..., 2])
    assert_allclose(model.project(photo), p, atol=1e-3)
    assert_allclose(model.distance(photo), distance, atol=1e-3)
    assert_array_equal(model.segment(photo, threshold=35), distance < 35)


def test_gray_and_flipped_photos():
    model, photo = skin.textbook(), random_photo(1)
    assert_array_equal(model.segment(photo[::-1, ::2]), model.segment(photo)[::-1, ::2])
    assert_allclose(model.distance(photo[..., 0]), model.distance(photo[..., [0, 0, 0]]))


@pytest.mark.parametrize(
    ("colors", "cause"),
    [
        ([[1, 2, 3]], "at least two"),
        ([[1, 2, 3]] * 5, "all the same"),
        ([[1, 2], [3, 4]], "shape"),
        ([[1, 2, 300], [4, 5, 6]], "0 to 255"),
        ([[1, 2, np.nan], [4, 5, 6]], "0 to 255"),
    ],
)
def test_bad_colors_name_the_cause(colors, cause):
    with pytest.raises(InputError, match=cause):
        skin.fit_colorspace(colors)


def test_a_threshold_is_any_number_and_nothing_else():
    photo = np.array([[[0, 255, 0]]], np.uint8)
    assert skin.textbook().segment(photo, threshold=1e200).all()
    for threshold in (None, "20", float("nan")):
        with pytest.raises(InputError, match="must be a number"):
            skin.textbook().segment(photo, threshold=threshold)
