import csv
import io

import numpy as np
import pytest

from devkit.uploads import Upload, own_photo
from visrec import read_image, sky
from visrec.data.bundled import SAMPLES
from visrec.data.exports import jpeg, png, zip_archive
from visrec.data.images import read_mask
from visrec.ui.labs.sky.inputs import add_masks
from visrec.ui.labs.sky.tabs import all_results
from visrec.ui.labs.sky.work import Labeled
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.uploads import File

TABS = ["Steps", "Words", "Evaluate", "Download"]
PIXELS = read_image(SAMPLES / "sky/aitzgorri.jpg")[:, ::-1]
SKY = read_mask(SAMPLES / "sky/masks/aitzgorri.png")[:, ::-1]
MINE = Photo("**mine**.png", png(PIXELS))
OTHER = Photo("other.jpg", (SAMPLES / "scenes/buildings/castle.jpg").read_bytes())


def uploads(*photos, training=(), test=()):
    """Photos, and then masks while the last photo is in view."""
    sent = [upload for photo in photos for upload in own_photo(photo.name, photo.data)]
    in_view = photos[-1].digest if photos else None
    for purpose, masks in {"sky training": training, "sky test": test}.items():
        sent += [Upload(add_masks, (purpose, in_view), {mask.name: mask.data}) for mask in masks]
    return sent


def text(app):
    return " ".join(each.value for each in [*app.markdown, *app.caption, *app.info])


def scores(app):
    return {metric.label: metric.value for metric in app.metric}


def test_it_opens_trained_and_the_default_wins_on_unseen_samples(open_page):
    app = open_page("sky", tab="Evaluate")
    assert "Trained on 3 samples" in text(app)
    assert float(scores(app)["Default IoU"]) > 0.9 > float(scores(app)["Classic IoU"])


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("k", [1, 32])
def test_both_ends_of_k(open_page, tab, k):
    app = open_page("sky", tab=tab, sky_k=k)
    assert (app.slider(key="sky-k").value, len(app.error)) == (k, 0)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 5000, 3), (200, 100)])
def test_odd_pictures_get_a_result(open_page, tab, shape):
    app = open_page("sky", uploads(Photo("odd.png", png(np.zeros(shape, np.uint8)))), tab=tab)
    assert "**Default** · no sky" in text(app)
    assert not app.error


def test_a_painted_copy_trains_and_a_named_mask_tests(open_page):
    copy = File("mine_red.jpg", jpeg(np.where(SKY[..., None], (255, 0, 0), PIXELS).astype("u1")))
    truth = File("OTHER-mask.png", (SAMPLES / "sky/masks/castle.png").read_bytes())
    app = open_page("sky", uploads(MINE, OTHER, training=[copy], test=[truth]), tab="Evaluate")
    assert "Trained on your labels on 1 photo." in text(app)
    assert scores(app)["Photos with a mask"] == "1 of 1"
    assert float(scores(app)["Default IoU"]) > 0.9


def test_the_downloaded_course_photos_train_and_test(open_page, as_downloaded):
    files = {
        "hw/sky/sky_train.png": MINE.data,
        "hw/sky/sky_test1.jpg": OTHER.data,
        "hw/ImClass/coast_test1.jpg": OTHER.data,
        "__MACOSX/hw/sky/._sky_train.jpg": b"",
    }
    as_downloaded("scenes", zip_archive(files.items()))
    app = open_page("sky", uploads(training=[File("sky_train_mask.png", png(SKY))]), tab="Evaluate")
    offered = [title for title in app.selectbox(key="photo").options if "Course" in title]
    assert offered == ["Course: sky_test1.jpg", "Course: sky_train.png"]
    assert "Trained on your labels on 1 photo." in text(app)
    assert "Tested on 1 sample;" in text(app)


def test_a_mask_of_another_shape_is_refused_and_the_page_goes_on(open_page):
    app = open_page("sky", uploads(MINE, training=[File("mask.png", png(SKY[:100]))]))
    assert "1024 x 100 pixels" in app.error[0].value
    assert "Trained on 3 samples" in text(app)


def test_a_mask_with_one_class_gets_a_message(open_page):
    app = open_page("sky", uploads(MINE, training=[File("mask.png", png(SKY | True))]))
    assert "only one class" in app.info[0].value


def test_the_zip_holds_full_size_masks_and_their_scores():
    words = sky.fit_words([PIXELS], [SKY])
    tests = (Labeled(MINE, File("mask.png", png(SKY))), Labeled(OTHER))
    files = dict(all_results({"classic": words.segment}, tests, ((255, 0, 0), 0.5)))
    found = read_mask(files["**mine**-classic-mask.png"])
    np.testing.assert_array_equal(found, words.segment(PIXELS))
    mine, other = csv.DictReader(io.StringIO(files["scores.csv"].decode("utf-8-sig")))
    assert float(mine["IoU"]) == pytest.approx((found & SKY).sum() / (found | SKY).sum(), abs=1e-4)
    assert other["IoU"] == ""
