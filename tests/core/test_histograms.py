import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from visrec import InputError
from visrec.core.histograms import (
    SPACES,
    channel_histograms,
    equal_share_bins,
    even_bins,
    look_up,
    rgb_histogram,
)

IMAGE = np.random.default_rng(0).integers(0, 256, (600, 500, 3), dtype=np.uint8)


@given(st.integers(1, 256))
def test_channel_histograms_follow_the_formula(bins):
    codes = IMAGE.astype(int) * bins // 256
    expected = [np.bincount(codes[..., channel].ravel(), minlength=bins) for channel in range(3)]
    assert np.array_equal(channel_histograms(IMAGE, bins), expected)


def test_gray_and_strided_pictures_are_counted_too():
    view = IMAGE[::-2, ::3, ::-1]
    assert np.array_equal(channel_histograms(view), channel_histograms(view.copy()))
    assert channel_histograms(np.array([[255]], np.uint8), 2).tolist() == [[0, 1]] * 3


@given(st.tuples(*[st.integers(1, 32)] * 3))
def test_the_joint_histogram_agrees_with_numpy(bins):
    colors = IMAGE[:50].reshape(-1, 3)
    expected, _ = np.histogramdd(colors, bins, [(0, 256)] * 3)
    np.testing.assert_allclose(
        even_bins("RGB", bins).histogram(IMAGE[:50]), expected.ravel() / 25_000
    )


@pytest.mark.parametrize("space", SPACES)
def test_hidden_pixels_do_not_count(space):
    mask = np.zeros(IMAGE.shape[:2], bool)
    mask[:40] = True
    bins = even_bins(space, 6)
    assert np.array_equal(bins.histogram(IMAGE, mask), bins.histogram(IMAGE[:40]))


@pytest.mark.parametrize("space", SPACES)
def test_equal_share_edges_even_out_each_axis(space):
    dark = IMAGE[:100] // 2
    bins = equal_share_bins(space, 4, dark.reshape(-1, 3))
    first_axis = bins.histogram(dark).reshape(4, -1).sum(axis=1)
    np.testing.assert_allclose(first_axis, 0.25, atol=0.02)


@pytest.mark.parametrize("bins", [0, 33, 2.5, "8", None, (8, 8), (8, 8, -1)])
def test_impossible_bins_are_refused(bins):
    with pytest.raises(InputError, match="bins"):
        even_bins("RGB", bins)


@pytest.mark.parametrize("bins", [1, 32, 64])
def test_the_rgb_cube_agrees_with_numpy(bins):
    colors, weights = IMAGE[0], np.linspace(0, 1, 500)
    expected, _ = np.histogramdd(colors, bins, [(0, 256)] * 3, weights=weights)
    np.testing.assert_allclose(rgb_histogram(colors, bins, weights), expected)
    cells = tuple(colors.T.astype(int) * bins // 256)
    assert np.array_equal(look_up(expected, colors), expected[cells])
