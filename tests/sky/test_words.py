import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy.spatial.distance import cdist

from visrec import InputError, sky

PHOTO = np.array([[(0, 0, 200), (0, 20, 240)], [(0, 100, 0), (40, 120, 0)]], np.uint8)
TOP = np.array([[True, True], [False, False]])


def test_one_word_a_side_is_the_mean_color_and_sky_comes_first():
    words = sky.fit_words([PHOTO], [TOP], k=1)
    np.testing.assert_array_equal(words.words, [(0, 10, 220), (20, 110, 0)])
    np.testing.assert_array_equal(words.segment(PHOTO), TOP)
    np.testing.assert_array_equal(words.redraw(PHOTO)[:, 0], words.words)


def test_unlabeled_pixels_are_left_out():
    left = np.array([[True, False], [True, False]])
    words = sky.fit_words([PHOTO], [TOP], k=1, known=[left])
    np.testing.assert_array_equal(words.words, PHOTO[:, 0])


def test_photos_are_pooled_and_each_may_have_one_class():
    words = sky.fit_words((PHOTO[:1], PHOTO[1:]), (TOP[:1], TOP[1:]))
    assert words.words.shape == (20, 3)
    np.testing.assert_array_equal(words.segment(PHOTO), TOP)


@given(some.integers(0, 1000), some.integers(1, 40))
def test_every_result_equals_brute_force(seed, k):
    random = np.random.default_rng(seed)
    words = sky.Words(random.uniform(0, 255, (2 * k, 3)))
    photo = random.integers(0, 256, (30, 40, 3), dtype=np.uint8)
    distances = cdist(photo.reshape(-1, 3), words.words).reshape(30, 40, -1)
    np.testing.assert_array_equal(words.nearest(photo), distances.argmin(axis=-1))
    np.testing.assert_array_equal(words.segment(photo), distances.argmin(axis=-1) < k)
    margin = distances[..., k:].min(axis=-1) - distances[..., :k].min(axis=-1)
    np.testing.assert_allclose(words.margin(photo), margin, atol=1e-3)


def test_errors_are_charged_to_the_word_that_made_them():
    words = sky.fit_words([PHOTO], [TOP], k=2)
    lake = np.array([[True, False], [False, False]])
    assert words.errors(PHOTO, lake).tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize("k", [0, -1, 2.5, 1000, None])
def test_an_impossible_k_is_refused(k):
    with pytest.raises(InputError, match="k must be"):
        sky.fit_words([PHOTO], [TOP], k)
