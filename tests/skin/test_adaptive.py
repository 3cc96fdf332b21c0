import io

import numpy as np
import PIL.Image
import PIL.ImageOps
import pytest
from numpy.testing import assert_array_equal

from scripts import make_line_up
from visrec import InputError, read_image, skin
from visrec.core.color import relight
from visrec.core.overlap import overlap
from visrec.data.arrays import resize
from visrec.data.bundled import SAMPLES
from visrec.data.images import read_mask
from visrec.faces.finder.boxes import Box
from visrec.skin.refined.adaptive import weigh_evidence
from visrec.skin.refined.monochrome import is_monochrome
from visrec.skin.tones import MONK_SWATCHES

BLUE, DARK_SKIN, PINE = (60, 110, 170), (96, 65, 52), (222, 170, 125)


def scene(ground, *patches):
    """A 200 x 300 photo with sensor noise, from (color, rows and columns) patches."""
    photo = np.full((200, 300, 3), ground, float)
    for color, place in patches:
        photo[place] = color
    noise = np.random.default_rng(0).normal(0, 2, photo.shape)
    return (photo + noise).clip(0, 255).astype(np.uint8)


@pytest.fixture(scope="module")
def astronaut():
    return read_image(SAMPLES / "people/astronaut.jpg")


@pytest.mark.parametrize("tone", range(10))
def test_every_tone_is_found_without_a_face(tone):
    arm = np.s_[80:130, :200]
    truth = np.zeros((200, 300), bool)
    truth[arm] = True
    assert overlap([skin.segment(scene(BLUE, (MONK_SWATCHES[tone], arm)))], [truth]).iou > 0.95


def test_skin_that_fills_the_frame_is_found():
    assert skin.segment(scene(DARK_SKIN)).all()


def test_a_face_teaches_that_the_hand_is_skin_and_the_wall_is_not():
    face, hand = np.s_[30:80, 130:170], np.s_[140:170, 60:90]
    photo = scene(PINE, (DARK_SKIN, face), (DARK_SKIN, hand))
    result = weigh_evidence(photo, [Box(125, 30, 175, 80, 1.0)])
    mask = result.mask(photo)
    assert result.by_color[:, 200:].mean() > 0.5
    assert not mask[:, 200:].any()
    assert mask[hand].mean() > 0.95


def test_someone_of_another_tone_whose_face_is_missed_is_still_found():
    face, other = np.s_[30:80, 60:100], np.s_[40:80, 220:250]
    photo = scene(BLUE, ((235, 190, 170), face), (DARK_SKIN, other))
    assert weigh_evidence(photo, [Box(55, 30, 105, 80, 1.0)]).mask(photo)[other].mean() > 0.9


@pytest.mark.parametrize("box", [Box(10, 10, 50, 50, 1.0), Box(110, 90, 140, 120, 0.6)])
def test_a_blue_or_doubtful_face_is_ignored(box):
    photo = scene(BLUE, (DARK_SKIN, np.s_[80:130, 100:200]))
    assert weigh_evidence(photo, [box]).faces == ()


@pytest.mark.parametrize("side", [200, 512, 2500])
def test_the_astronauts_face_and_not_her_orange_suit_at_any_size(astronaut, side):
    mask = skin.segment(resize(astronaut, side, side))
    assert (mask.shape, mask.dtype) == ((side, side), bool)
    mask = resize(mask, 512, 512)
    assert mask[108:135, 195:255].mean() > 0.9
    assert mask[300:, :280].mean() < 0.05


def test_a_lower_cut_marks_more_and_runs_agree(astronaut):
    astronaut = resize(astronaut, 200, 200)
    result = skin.skin_map(astronaut)
    assert result.mask(astronaut, cut=0.2).sum() > result.mask(astronaut, cut=0.8).sum()
    assert_array_equal(result.mask(astronaut), skin.segment(astronaut))


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 2), (3, 3)])
@pytest.mark.parametrize(("color", "is_skin"), [(DARK_SKIN, True), (BLUE, False)])
def test_odd_shapes(shape, color, is_skin):
    assert_array_equal(skin.segment(np.full((*shape, 3), color, np.uint8)), np.full(shape, is_skin))


def test_black_and_white_photos_get_a_message(astronaut):
    gray, file = astronaut[..., 1], io.BytesIO()
    PIL.Image.fromarray(gray).convert("RGB").save(file, "WEBP", quality=50)
    for photo in (gray, read_image(file.getvalue()), np.zeros((1, 1, 3), np.uint8)):
        with pytest.raises(InputError, match="black and white"):
            skin.segment(photo)


@pytest.mark.parametrize(
    "inks", [("#20100a", "#fff0d0", "#a07040"), ("#704214", "white"), ("#001040", "white")]
)
def test_a_toned_photo_gets_the_same_message(astronaut, inks):
    file = io.BytesIO()
    PIL.ImageOps.colorize(PIL.Image.fromarray(astronaut).convert("L"), *inks).save(file, "JPEG")
    with pytest.raises(InputError, match="black and white"):
        skin.segment(read_image(file.getvalue()))


def test_warm_close_ups_are_not_taken_for_sepia(astronaut):
    hopper = resize(read_image(SAMPLES / "people/grace_hopper.jpg"), 600, 512)
    for face in astronaut[80:170, 185:265], astronaut[110:135, 195:255], hopper[150:320, 190:340]:
        assert not is_monochrome(face)
        assert not is_monochrome(relight(face, stops=-1, warmth=0.7))


@pytest.mark.parametrize("stem", ["kitchen", "hall", "clothing-store"])
def test_little_of_an_empty_room_is_marked(stem):
    room = resize(read_image(SAMPLES / f"scenes/indoor/{stem}.jpg"), 240, 320)
    assert skin.segment(room).mean() < 0.05


def test_the_line_up_is_reproduced_and_its_darkest_skin_is_found():
    photo = read_image(SAMPLES / "people/line-up.webp")
    truth = read_mask(SAMPLES / "people/masks/line-up.png")
    picture, mask = make_line_up.line_up()
    assert_array_equal(mask, truth)
    assert np.abs(np.asarray(picture, float) - photo).mean() < 2

    darkest = np.s_[312:, 680:]
    default, classic = skin.segment(photo), skin.textbook().segment(photo)
    assert overlap([default[darkest]], [truth[darkest]]).recall > 0.8
    assert overlap([classic[darkest]], [truth[darkest]]).recall < 0.1


@pytest.mark.parametrize(("name", "target"), [("people", 0.80), ("hands", 0.88)])
@pytest.mark.slow
def test_f1_on_public_photos(public_data, name, target):
    paths = sorted((public_data / "skin" / name / "images").iterdir())
    masks = [skin.segment(read_image(path)) for path in paths]
    truths = [read_mask(path.parents[1] / "masks" / f"{path.stem}.png") for path in paths]
    assert overlap(masks, truths).f1 >= target
