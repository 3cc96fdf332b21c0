import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from devkit.datasets import read_groups
from visrec import InputError, faces, read_image
from visrec.data.arrays import as_gray, resize
from visrec.data.bundled import SAMPLES
from visrec.faces.finder.boxes import average_precision, hits, precision_recall
from visrec.faces.finder.planting import plant_faces
from visrec.faces.finder.refined.cascade import WEIGHTS
from visrec.faces.finder.refined.tilted import search

ASTRONAUT = read_image(SAMPLES / "people/astronaut.jpg")
HER_FACE = np.array([[170, 65, 282, 180]], float)


@pytest.fixture(scope="module")
def portraits():
    return [read_image(path) for path in sorted(SAMPLES.glob("faces/*/01.png"))]


@pytest.fixture(scope="module")
def scenes():
    return [read_image(path) for path in sorted(SAMPLES.glob("scenes/open_landscape/*"))]


def test_a_portrait_gives_one_confident_box_of_plain_numbers():
    (box,) = faces.find(ASTRONAUT)
    assert hits([box], HER_FACE) == [True]
    assert [type(value) for value in box] == [int, int, int, int, float]
    assert 0.5 <= box.score <= 1
    assert box.crop(ASTRONAUT).shape == (box.bottom - box.top, box.right - box.left, 3)


def test_finds_every_face_of_the_collage_whatever_its_skin_tone():
    assert len(faces.find(read_image(SAMPLES / "people/collage.jpg"))) == 10


def test_finds_a_face_that_fills_the_frame(portraits):
    for portrait in portraits:
        assert hits(faces.find(portrait), np.array([[0, 10, 92, 112]])) == [True]


def test_finds_a_small_face_in_a_12_megapixel_photo():
    photo = resize(read_image(SAMPLES / "sky/sunset.jpg"), 3000, 4000).copy()
    photo[2000:2150, 3000:3150] = resize(ASTRONAUT, 150, 150)
    truth = HER_FACE * 150 / 512 + (3000, 2000, 3000, 2000)
    assert hits(faces.find(photo), truth) == [True]


@pytest.mark.parametrize("hardship", [{"height": 30}, {"light": 0.15}, {"tilt": 20}])
def test_finds_small_dim_and_tilted_faces(portraits, scenes, hardship):
    photos, truths = plant_faces(portraits, scenes, **hardship)
    precision, recall = precision_recall([faces.find(photo) for photo in photos], truths)
    assert min(precision[-1], recall[-1]) >= 0.9


@pytest.mark.parametrize("tilt", [20, -45, 60, -90])
def test_a_tilted_portrait_gives_one_box_and_its_tilt(tilt):
    photo = np.asarray(PIL.Image.fromarray(ASTRONAUT).rotate(tilt, PIL.Image.Resampling.BICUBIC))
    (box,) = faces.find(photo)
    assert faces.find_landmarks(photo, box).tilt == pytest.approx(tilt, abs=8)


def test_finds_a_group_that_lies_on_its_side():
    assert len(faces.find(np.rot90(read_image(SAMPLES / "people/collage.jpg")))) == 10


def test_finds_nothing_in_landscapes(scenes):
    assert [faces.find(scene) for scene in scenes] == [[]] * len(scenes)


@pytest.mark.parametrize("count", [0, 1, 5, 10])
def test_a_count_gives_that_many_best_first(count):
    boxes = faces.find(ASTRONAUT, count)
    assert len(boxes) == count
    assert boxes[:1] == faces.find(ASTRONAUT)[:count]
    assert boxes == sorted(boxes, key=lambda box: -box.score)


def test_candidates_that_are_already_computed_give_the_same_boxes():
    _, passed = search(as_gray(ASTRONAUT))
    assert faces.find(ASTRONAUT, 3, candidates=passed) == faces.find(ASTRONAUT, 3)


def test_a_large_count_is_filled_with_weaker_boxes():
    boxes = faces.find(ASTRONAUT, 40)
    assert hits(boxes, HER_FACE) == [True] + 39 * [False]


@given(
    st.sampled_from([1, 2, 11, 12, 23, 64, 700]), st.integers(1, 70), st.booleans(), st.booleans()
)
def test_any_shape_gives_boxes_inside_the_photo(height, width, turned, black):
    photo = np.random.default_rng(0).integers(1 if black else 256, size=(height, width), dtype="u1")
    photo = photo.T if turned else photo
    assert faces.find(photo) == []
    for box in faces.find(photo, 3):
        assert 0 <= box.left < box.right <= photo.shape[1]
        assert 0 <= box.top < box.bottom <= photo.shape[0]
        assert 0 <= box.score < 0.5


@pytest.mark.parametrize("arguments", [(ASTRONAUT / 255,), (ASTRONAUT, -1), (ASTRONAUT, 1.5)])
def test_bad_input_is_refused(arguments):
    with pytest.raises(InputError):
        faces.find(*arguments)


def test_the_weights_are_under_a_megabyte():
    assert WEIGHTS.stat().st_size < 1_000_000


@pytest.mark.slow
def test_average_precision_on_real_group_photos(public_data):
    photos, truths = read_groups(public_data / "faces/groups")
    assert average_precision([faces.find(photo, 100) for photo in photos], truths) >= 0.97
