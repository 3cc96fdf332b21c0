import numpy as np
from skimage import color as oracle

from visrec.core import color

RANDOM = np.random.default_rng(0).integers(0, 256, (2000, 3), dtype=np.uint8)
COLORS = np.concatenate([RANDOM, RANDOM // 128 * 255])


def test_lab_agrees_with_scikit_image_and_comes_back():
    lab = color.rgb_to_lab(COLORS)
    np.testing.assert_allclose(lab, oracle.rgb2lab(COLORS), atol=0.01)
    assert np.array_equal(color.lab_to_rgb(lab), COLORS)


def test_hsv_agrees_with_scikit_image():
    expected = oracle.rgb2hsv(COLORS) * [360, 1, 1]
    np.testing.assert_allclose(color.rgb_to_hsv(COLORS), expected, atol=1e-3)


def test_chromaticity_ignores_brightness_and_calls_black_gray():
    shares = color.rgb_to_chromaticity(np.array([[100, 60, 40], [200, 120, 80], [0, 0, 0]], "u1"))
    np.testing.assert_allclose(shares, [[0.5, 0.3, 0.2], [0.5, 0.3, 0.2], [1 / 3] * 3], rtol=1e-6)


def test_a_stop_halves_the_light_and_warmth_trades_blue_for_red():
    white, gray = np.full((1, 1, 3), 255, np.uint8), np.full((1, 1, 3), 128, np.uint8)
    assert np.array_equal(color.relight(COLORS[None]), COLORS[None])
    assert color.relight(white, -1).tolist() == [[[188, 188, 188]]]
    red, green, blue = color.relight(gray, warmth=1)[0, 0]
    assert red > green == 128 > blue
