import numpy as np
import pytest
from numpy.testing import assert_array_equal

from visrec import InputError, read_image, skin
from visrec.data.arrays import shrink
from visrec.data.bundled import SAMPLES


@pytest.fixture(scope="module")
def astronaut():
    return read_image(SAMPLES / "people/astronaut.jpg")


def test_the_astronauts_face_and_not_her_suit_with_its_stages(with_network, astronaut):
    refined = skin.skin_map(astronaut)
    result = skin.skin_map_pretrained(astronaut, refined=refined)
    mask = result.mask(astronaut)
    assert mask[108:135, 195:255].mean() > 0.9
    assert mask[300:, :280].mean() < 0.01
    assert result.mask(astronaut, cut=0.2).sum() > mask.sum()
    assert result.by_network.shape == result.tokens.patches.shape[:2]
    assert_array_equal(result.by_refined, refined.probability)


def test_an_empty_kitchen_has_no_skin(with_network):
    kitchen = shrink(read_image(SAMPLES / "scenes/indoor/kitchen.jpg"), 300)
    assert skin.segment_pretrained(kitchen).mean() < 0.005


def test_no_tone_of_the_line_up_is_left_out(with_network):
    audit = skin.audit_photos(skin.segment_pretrained)
    assert audit.bands.min() > 0.7
    assert audit.non_skin.max() < 0.03


def test_a_thin_strip_gives_a_mask(with_network):
    mask = skin.segment_pretrained(np.full((1, 900, 3), (60, 110, 170), np.uint8))
    assert_array_equal(mask, np.zeros((1, 900), bool))


def test_a_black_and_white_photo_gets_the_message(with_network, astronaut):
    with pytest.raises(InputError, match="black and white"):
        skin.segment_pretrained(astronaut[..., 1])


def test_without_the_weights_it_says_how_to_get_them(astronaut):
    with pytest.raises(InputError, match="visrec download network"):
        skin.segment_pretrained(astronaut)
