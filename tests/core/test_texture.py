import numpy as np
import pytest

from visrec.core import texture


@pytest.mark.parametrize(
    ("down", "across", "expected"), [(0, 1, 0), (1, 1, 2), (1, 0, 4), (1, -1, 6)]
)
def test_a_ramp_votes_for_its_direction(down, across, expected):
    rows, columns = np.mgrid[:30, :30]
    middle = texture.orientation_histograms(down * rows + across * columns, (3, 3))[1, 1]
    assert middle[expected] == pytest.approx(100 * 2 * np.hypot(down, across), rel=1e-5)
    assert middle.sum() == pytest.approx(middle[expected], rel=1e-5)


def test_only_signed_directions_tell_dark_to_light_from_light_to_dark():
    ramp = np.tile(np.arange(20.0), (20, 1))
    assert texture.orientation_histograms(-ramp, (1, 1)).argmax() == 0
    assert texture.orientation_histograms(-ramp, (1, 1), signed=True).argmax() == 4


def test_patterns_ignore_any_rising_change_of_gray_levels():
    gray = np.random.default_rng(0).integers(0, 16, (20, 20), dtype=np.uint8)
    assert np.array_equal(texture.binary_patterns(gray), texture.binary_patterns(gray**2 + 9))


def test_a_peak_a_pit_and_a_checkerboard_have_the_textbook_patterns():
    peak = np.pad([[9]], 1)
    assert texture.PATTERNS == 59
    assert texture.binary_patterns(peak)[1, 1] == 0
    assert texture.binary_patterns(-peak)[1, 1] == 57
    assert texture.binary_patterns(np.indices((3, 3)).sum(axis=0) % 2 == 0)[1, 1] == 58


def test_each_cell_counts_its_own_weighted_pixels():
    weights = np.zeros((6, 9))
    weights[:3, 6:] = 2
    counts = texture.pattern_histograms(np.zeros((6, 9), np.uint8), (2, 3), weights=weights)
    assert counts.sum(axis=2).tolist() == [[0, 0, 18], [0, 0, 0]]
