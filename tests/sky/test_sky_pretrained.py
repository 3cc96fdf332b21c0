from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from visrec import InputError, sky
from visrec.core.overlap import overlap
from visrec.data.strokes import Stroke, paint


@pytest.fixture(scope="module")
def kept_surveys(sample):
    return cache(lambda stem: (*sample(stem), sky.survey_pretrained(sample(stem)[0])))


@pytest.fixture
def surveyed(with_network, kept_surveys):
    """A bundled photo, its sky and its survey."""
    return kept_surveys


def from_strokes(photo, survey, *strokes):
    mask, known = paint(strokes, photo.shape)
    return sky.fit_pretrained([photo], [mask], known=[known], surveys=[survey]), mask, known


def line(is_sky, *points):
    return Stroke("brush", is_sky, 0.01, points)


def test_one_mask_teaches_the_sky_of_another_photo(with_network, sample):
    (photo, mask), (other, truth) = sample("gravel-desert"), sample("castle")
    assert overlap([sky.fit_pretrained([photo], [mask]).segment(other)], [truth]).iou > 0.93


def test_two_strokes_find_the_sky_and_leave_a_room_blank(surveyed):
    photo, truth, survey = surveyed("china")
    strokes = line(True, (0.5, 0.1), (0.9, 0.2)), line(False, (0.57, 0.7), (0.84, 0.54))
    model, _, _ = from_strokes(photo, survey, *strokes)
    assert overlap([model.segment(photo, surveyed=survey)], [truth]).iou > 0.95
    assert model.log_odds(survey).shape == survey.prior.shape
    kitchen, _, survey = surveyed("kitchen")
    assert not model.segment(kitchen, surveyed=survey).any()
    assert model.probability(survey).max() <= 0.5


@pytest.mark.parametrize(
    ("stem", "yes", "no"),
    [
        ("china", [(0.6, 0.63), (0.7, 0.6)], [(0.2, 0.9), (0.5, 0.9)]),  # the lake is sky
        ("china", [(0.45, 0.3), (0.6, 0.3)], [(0.8, 0.05), (0.95, 0.05)]),  # a corner is not
        ("kitchen", [(0.3, 0.05), (0.6, 0.05)], [(0.3, 0.9), (0.6, 0.9)]),
    ],
)
def test_a_stroke_overrules_the_network(surveyed, stem, yes, no):
    photo, _, survey = surveyed(stem)
    model, mask, known = from_strokes(photo, survey, line(True, *yes), line(False, *no))
    found = model.segment(photo, surveyed=survey)
    assert found[mask & known].mean() > 0.9
    assert found[~mask & known].mean() < 0.1


def test_one_labeled_pixel_a_side_is_enough(surveyed):
    photo, truth, survey = surveyed("china")
    known = np.zeros_like(truth)
    known[[20, -20], -100] = True
    model = sky.fit_pretrained([photo], [truth], known=[known], surveys=[survey])
    assert overlap([model.segment(photo, surveyed=survey)], [truth]).iou > 0.9


def test_a_tiny_photo_gives_a_mask(with_network):
    photo, mask = np.uint8([[(130, 180, 240)], [(60, 110, 40)]]), np.array([[True], [False]])
    assert_array_equal(sky.fit_pretrained([photo], [mask]).segment(photo), mask)


def test_without_the_weights_it_says_how_to_get_them(sample):
    photo, mask = sample("hill")
    with pytest.raises(InputError, match="visrec download network"):
        sky.fit_pretrained([photo], [mask])
