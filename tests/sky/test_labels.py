import io
import zipfile

import numpy as np
import PIL.Image
import pytest

from visrec import InputError, read_image, sky
from visrec.core.overlap import overlap
from visrec.data.arrays import shrink
from visrec.data.exports import jpeg, png
from visrec.sky.labels import is_mask, is_painted_copy, owner_of

PHOTO = np.zeros((4, 6, 3), np.uint8)
TOP = np.arange(24).reshape(4, 6) < 12


def paint_over(photo, mask, color):
    return np.where(mask[..., None], color, photo).astype(np.uint8)


@pytest.mark.parametrize("fit", [sky.fit, sky.fit_words])
@pytest.mark.parametrize(
    ("photos", "masks", "known", "message"),
    [
        ([], [], None, "no photo"),
        (None, None, None, "list of pictures"),
        ([PHOTO], None, None, "has no mask"),
        ([PHOTO], TOP, None, "list of masks"),
        ([PHOTO], [TOP, TOP], None, "one for each picture"),
        ([PHOTO], [TOP], [], "one for each picture"),
        (PHOTO, TOP, None, "single picture in a list"),
        ([PHOTO], [TOP.T], None, r"shape \(6, 4\)"),
        ([PHOTO], [TOP | True], None, "Only one class"),
        ([PHOTO], [TOP & False], None, "Only one class"),
        ([PHOTO], [TOP], [TOP], "Only one class"),
    ],
)
def test_bad_training_sets_get_a_message(fit, photos, masks, known, message):
    with pytest.raises(InputError, match=message):
        fit(photos, masks, known=known)


@pytest.mark.parametrize("stem", ["hill", "china", "castle", "sunset"])
@pytest.mark.parametrize("color", [(255, 0, 0), (255,) * 3, (0, 0, 0), (0, 162, 232), (127,) * 3])
@pytest.mark.parametrize("quality", [60, 92])
def test_a_painted_jpeg_copy_gives_the_mask(sample, stem, color, quality):
    photo, truth = sample(stem)
    found = sky.read_labels(jpeg(paint_over(photo, truth, color), quality), photo)
    assert overlap([found], [truth]).iou > 0.96


def test_both_students_copies_give_the_same_mask(public_data):
    with zipfile.ZipFile(public_data / "archives/cs558s18_hw4.zip") as archive:
        photo = read_image(archive.read("cs558s18_hw4/sky/sky_train.jpg"))
    red, white = (sky.read_labels(p, photo) for p in sorted(public_data.glob("sky/painted/*")))
    assert [red.mean(), white.mean()] == pytest.approx([0.53, 0.53], abs=0.015)
    assert overlap([red], [white]).iou > 0.97


def test_masks_as_people_save_them(sample):
    photo, truth = sample("hill")
    red = paint_over(0 * photo, truth, (128, 0, 0))
    files = [png(truth), png(truth.astype(np.uint8)), png(red), png(red, truth), png(photo, ~truth)]
    for file in files:
        np.testing.assert_array_equal(sky.read_labels(file, photo), truth)
    assert overlap([sky.read_labels(jpeg(truth * np.uint8(255), 50), photo)], [truth]).iou > 0.999
    assert not sky.read_labels(png(truth & False), photo).any()


def test_a_reduced_photo_gets_a_reduced_mask(sample):
    photo, truth = sample("hill")
    file = jpeg(paint_over(photo, truth, (255, 255, 0)))
    found = sky.read_labels(file, shrink(photo, 200), size=(480, 360))
    assert overlap([found], [shrink(truth, 200)]).iou > 0.98


def test_wrong_files_get_a_message(sample):
    photo, truth = sample("hill")
    resaved = io.BytesIO()
    PIL.Image.fromarray(photo).save(resaved, "JPEG", quality=70)
    for file, message in [
        (png(truth[1:]), "m.png is 480 x 359 pixels, but its photo is 480 x 360"),
        (png(photo), "same as its photo"),
        (resaved.getvalue(), "same as its photo|neither"),
        (png(sample("castle")[0]), "neither"),
    ]:
        with pytest.raises(InputError, match=message):
            sky.read_labels(file, photo, name="m.png")


@pytest.mark.parametrize(
    ("mask", "owner"),
    [
        ("beach.png", 0),
        ("Mask-BEACH.JPG", 0),
        ("beach_2_gt.png", 1),
        ("beach 20.png", 0),
        ("beaches.png", None),
        ("twin.png", None),
    ],
)
def test_a_mask_finds_its_photo_by_name(mask, owner):
    assert owner_of(mask, ["beach.jpg", "beach 2.jpg", "twin.jpg", "twin.heic"]) == owner


@pytest.mark.parametrize("paint", [(255, 255, 255), (255, 0, 0), (0, 0, 0), (0, 0, 255)])
@pytest.mark.parametrize("stem", ["hill", "china", "aitzgorri", "sunset", "mansion", "boardwalk"])
def test_a_painted_copy_is_told_from_its_photo_and_from_a_mask(sample, stem, paint):
    photo, is_sky = sample(stem)
    copy = read_image(jpeg(np.where(is_sky[..., None], paint, photo).astype("u1")))
    assert (is_mask(copy), is_mask(photo), is_mask(np.dstack([is_sky * np.uint8(255)] * 3))) == (
        False,
        False,
        True,
    )
    copy, photo = shrink(copy, 128), shrink(photo, 128)
    assert is_painted_copy(copy, photo)
    assert not is_painted_copy(photo, copy)
    assert not is_painted_copy(copy, photo[:, ::-1])
