import numpy as np
import pytest

from devkit.datasets import iou, read_split
from scripts.sky_prior.variations import behind_bare_trees
from visrec import read_image, sky
from visrec.core.overlap import overlap
from visrec.data.arrays import as_gray, resize
from visrec.data.bundled import SAMPLES
from visrec.data.strokes import Stroke, paint


@pytest.fixture(scope="module")
def model(sample):
    return sky.fit(*zip(*map(sample, ["aitzgorri", "gravel-desert", "wooden-house"]), strict=True))


def line(is_sky, *points):
    return Stroke("brush", is_sky, 0.01, points)


def test_it_finds_the_sky_of_other_photos(model, sample):
    stems = ["hill", "boardwalk", "city-with-water2", "mansion", "castle", "sunset", "route66"]
    assert iou(model, *zip(*map(sample, stems), strict=True)) > 0.92


@pytest.mark.parametrize("stem", ["kitchen", "clothing-store", "flower-bed", "water-and-rocks"])
def test_it_marks_nothing_in_a_photo_with_no_sky(model, stem):
    assert not model.segment(read_image(next(SAMPLES.rglob(f"{stem}.jpg")))).any()


@pytest.mark.parametrize("color", [(0, 0, 0), (40, 140, 50), (120, 80, 40), (220, 20, 20)])
def test_a_plain_dark_or_earthy_picture_is_not_sky(model, color):
    assert not model.segment(np.full((60, 80, 3), color, np.uint8)).any()


def test_it_finds_blue_sky_behind_bare_trees(model, sample):
    photo, truth = behind_bare_trees(*sample("mansion"), np.random.default_rng(0))
    assert overlap([model.segment(photo)], [truth]).recall > 0.8


def test_the_resolution_does_not_change_the_answer(model, sample):
    photo, _ = sample("mansion")
    mask = model.segment(photo)
    for height, width in [(120, 160), (1800, 2400)]:
        other = model.segment(resize(photo, height, width))
        assert overlap([resize(other, *mask.shape)], [mask]).iou > 0.93


def test_strokes_take_a_lake_out_of_the_sky(sample):
    photo, truth = sample("china")
    strokes = [
        line(True, (0.5, 0.1), (0.9, 0.2)),
        line(False, (0.57, 0.7), (0.7, 0.6), (0.84, 0.54)),
    ]
    mask, known = paint(strokes, photo.shape)
    assert known.mean() < 0.03
    assert iou(sky.fit([photo], [mask], known=[known]), [photo], [truth]) > 0.95


def test_labels_overrule_the_prior(sample):
    photos, skies = zip(*map(sample, ["gravel-desert", "wooden-house", "mansion"]), strict=True)
    grounds = [~mask for mask in skies]
    model = sky.fit(photos[:2], grounds[:2])
    assert iou(model, photos[:2], grounds[:2]) > 0.95
    assert iou(model, photos[2:], grounds[2:]) > 0.8


def test_it_learns_a_sky_that_the_prior_never_saw():
    def scene(horizon, seed):
        above = np.indices((90, 120))[0] < horizon
        noise = np.random.default_rng(seed).integers(-8, 9, (90, 120, 3))
        return (np.where(above[..., None], (40, 200, 60), (70, 110, 230)) + noise).astype(
            "u1"
        ), above

    (photo, mask), (other, truth) = scene(45, 0), scene(25, 1)
    assert iou(sky.fit([photo], [mask]), [other], [truth]) > 0.95


def test_kept_surveys_and_stacked_arrays_give_the_same_model(sample):
    photo, truth = sample("hill")
    kept = sky.fit([photo], [truth], surveys=[sky.survey(photo)])
    np.testing.assert_array_equal(kept.weights, sky.fit(photo[None], truth[None]).weights)


def test_one_labeled_pixel_a_side_is_enough(sample):
    photo, truth = sample("mansion")
    known = np.zeros_like(truth)
    known[[20, 330], 200] = True
    assert iou(sky.fit([photo], [truth], known=[known]), [photo], [truth]) > 0.9


@pytest.mark.parametrize("shape", [(1, 1, 3), (1, 2), (2, 9000, 3), (9000, 1), (17, 13, 3)])
def test_any_shape_gives_a_mask(model, shape):
    photo = np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8)
    mask = model.segment(photo)
    assert (mask.shape, mask.dtype) == (shape[:2], bool)
    if mask.size > 1:
        stripes = np.arange(mask.size).reshape(mask.shape) % 2 == 0
        assert np.isfinite(sky.fit([photo], [stripes]).weights).all()


def test_gray_photos_work(sample):
    photo, truth = sample("castle")
    assert iou(sky.fit([as_gray(photo)], [truth]), [as_gray(photo)], [truth]) > 0.95


@pytest.mark.parametrize(("name", "target"), [("mixed", 0.78), ("planes", 0.90)])
@pytest.mark.slow
def test_the_accuracy_targets(public_data, name, target):
    model = sky.fit(*read_split(public_data / "sky" / name / "train"))
    assert iou(model, *read_split(public_data / "sky" / name / "test")) >= target


def test_a_dab_counts_beside_a_large_lasso(sample):
    photo, _ = sample("china")
    lasso = Stroke("lasso", True, 0, ((0.55, 0), (1, 0), (1, 0.3), (0.55, 0.3)))
    mask, known = paint([lasso, line(False, (0.62, 0.63))], photo.shape)
    found = sky.fit([photo], [mask], known=[known]).segment(photo)
    np.testing.assert_array_equal(found[known], mask[known])


def test_it_finds_blue_sky_behind_dense_twigs_and_spares_the_wood(model, public_data):
    photo = read_image(public_data / "scenes/eight/train/forest/natu396.jpg")
    found, top = model.segment(photo), np.s_[: len(photo) // 2]
    assert found[top][photo[top][..., 2] > 200].mean() > 0.7
    assert found[top][photo[top].max(axis=-1) < 50].mean() < 0.3
    assert not found[2 * len(photo) // 3 :].any()
