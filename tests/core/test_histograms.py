import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from visrec import InputError
from visrec.core.histograms import (
    SPACES,
    equal_share_bins,
    even_bins,
    look_up,
    rgb_histogram,
)
from visrec.objects.classic import color_histogram

IMAGE = np.random.default_rng(0).integers(0, 256, (600, 500, 3), dtype=np.uint8)


@given(st.tuples(*[st.integers(1, 32)] * 3))
def test_the_joint_histogram_agrees_with_numpy(bins):
    colors = IMAGE[:50].reshape(-1, 3)
    expected, _ = np.histogramdd(colors, bins, [(0, 256)] * 3)
    np.testing.assert_allclose(
        color_histogram(IMAGE[:50], even_bins("RGB", bins)), expected.ravel() / 25_000
    )


@pytest.mark.parametrize("space", SPACES)
def test_hidden_pixels_do_not_count(space):
    mask = np.zeros(IMAGE.shape[:2], bool)
    mask[:40] = True
    bins = even_bins(space, 6)
    assert np.array_equal(color_histogram(IMAGE, bins, mask), color_histogram(IMAGE[:40], bins))


@pytest.mark.parametrize("space", SPACES)
def test_equal_share_edges_even_out_each_axis(space):
    dark = IMAGE[:100] // 2
    bins = equal_share_bins(space, 4, dark.reshape(-1, 3))
    first_axis = color_histogram(dark, bins).reshape(4, -1).sum(axis=1)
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
