import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from visrec import InputError, skin
from visrec.skin import fairness, tones


def test_the_textbook_audit_has_the_reference_values():
    audit = skin.audit(skin.textbook().is_skin)
    assert_allclose(audit.bands, [0, 0.01, 0.08, 0.20, 0.35], atol=0.025)
    assert audit.swatches.sum() == 1
    assert audit.non_skin < 0.003


def test_the_default_covers_every_tone_and_little_else():
    audit = skin.audit(skin.is_skin)
    assert audit.bands.min() >= 0.97
    assert audit.swatches.all()
    assert audit.non_skin <= 0.03


def test_accepting_everything_shows_in_the_non_skin_share():
    audit = skin.audit(lambda colors: np.ones(len(colors), bool))
    assert (audit.bands.min(), audit.non_skin) == (1, 1)


def test_the_photo_audit_exposes_a_method_that_wants_light_skin():
    audit = skin.audit_photos(lambda photo: photo[..., 0] > 140)
    assert audit.bands[0] < 0.2 < 0.8 < audit.bands[-1]
    assert np.ptp(audit.non_skin) == 0


def test_retinting_changes_the_skin_alone_and_keeps_its_shading():
    photo = np.uint8([[(200, 160, 140), (220, 175, 150), (230, 185, 160), (10, 90, 200)]])
    darker = tones.retint(photo, np.array([[True, True, True, False]]), np.uint8([96, 65, 52]))[0]
    assert darker[[1, 3]].tolist() == [[96, 65, 52], [10, 90, 200]]
    assert (darker[0] < darker[2]).all()


@given(st.integers(1, 60), st.integers(0, 1000))
def test_adding_tones_equals_refitting_on_both_sets(count, seed):
    colors = np.random.default_rng(seed).integers(256, size=(40 + count, 3), dtype=np.uint8)
    mixed = skin.add_tones(skin.fit_colorspace(colors[:40]), colors[40:], count / len(colors))
    refitted = skin.fit_colorspace(colors)
    assert_allclose(mixed.mean, refitted.mean)
    assert_allclose(mixed.gram / mixed.count, refitted.gram / refitted.count, atol=1e-8)


def test_adding_the_published_tones_closes_the_gap():
    added = tones.simulate_skin(5000, seed=2)
    audits = [skin.audit(skin.add_tones(skin.textbook(), added, s).is_skin) for s in (0, 0.3, 0.8)]
    worst = [audit.bands.min() for audit in audits]
    assert worst[0] < 0.01 < worst[1] < 0.95 < worst[2]
    assert audits[-1].non_skin < 0.01


@pytest.mark.parametrize(("count", "share"), [(0, 0.5), (3, -0.1), (3, 2), (3, np.nan)])
def test_adding_needs_colors_and_a_share(count, share):
    with pytest.raises(InputError, match="share from 0 to 1"):
        skin.add_tones(skin.textbook(), np.zeros((count, 3)), share)


def test_evening_out_gives_every_band_the_same_weight():
    bands = tones.by_band(fairness.even_out(skin.training_colors(5000)))
    assert [len(band) for band in bands] == [fairness.COLORS_PER_BAND] * 5
    assert_array_equal(fairness.even_out([[255, 255, 255]]), [[255, 255, 255]])


def test_the_best_threshold_lies_midway_between_the_classes():
    red_axis = skin.fit_colorspace([[0, 100, 100], [200, 100, 100]])
    near, far = np.uint8([[9, 100, 105], [90, 110, 100]]), np.uint8([[50, 131, 100]])
    assert fairness.best_threshold(red_axis, near, far) == 21


def test_the_tone_figures_are_the_published_ones(public_data):
    def read(name, columns):
        return np.loadtxt(
            public_data / "skin" / name, delimiter=",", skiprows=1, usecols=columns, comments=None
        )

    assert_array_equal(tones.MONK_SWATCHES, read("monk-scale.csv", (2, 3, 4)))
    assert_array_equal(tones.POPULATIONS[:, 0], read("population-lab.csv", (2, 4, 6)))
    assert_array_equal(tones.POPULATIONS[:, 1], read("population-lab.csv", (3, 5, 7)))
