import csv
import io
import json

import numpy as np
import pytest

from devkit.uploads import Upload, own_photo, part_of, send
from devkit.views import frames_shown, layers_by_key
from tests.pages.helpers import press
from visrec import read_image
from visrec.data.bundled import SAMPLES
from visrec.data.exports import jpeg, png, zip_archive
from visrec.data.images import read_mask
from visrec.ui.labs.sky import views
from visrec.ui.labs.sky.masks import add_masks, add_sky_photos
from visrec.ui.labs.sky.tabs import all_results
from visrec.ui.labs.sky.work import ClassicSky, Labeled
from visrec.ui.pickers.album import Album
from visrec.ui.pickers.canvas import _keep_strokes
from visrec.ui.pickers.photos import Photo, add_photos
from visrec.ui.server.uploads import File

TABS = ["Steps", "Words", "Evaluate", "Download"]
PIXELS = read_image(SAMPLES / "sky/aitzgorri.jpg")[:, ::-1]
SKY = read_mask(SAMPLES / "sky/masks/aitzgorri.png")[:, ::-1]
MINE = Photo("**mine**.png", png(PIXELS))
OTHER = Photo("other.jpg", (SAMPLES / "scenes/buildings/castle.jpg").read_bytes())


@pytest.fixture(autouse=True)
def one_k(monkeypatch, request):
    """Trying every k on each new set of labels would double these tests' time."""
    if "present_k" not in request.node.name:
        monkeypatch.setattr(views, "by_k", views._one_k)


def uploads(*photos, training=(), test=()):
    """Photos, and then masks."""
    sent = [upload for photo in photos for upload in own_photo(photo.name, photo.data)]
    for purpose, masks in {"sky training": training, "sky test": test}.items():
        sent += [Upload(add_masks, (purpose, ""), {mask.name: mask.data}) for mask in masks]
    return sent


def text(app):
    return " ".join(each.value for each in [*app.markdown, *app.caption, *app.info])


def scores(app):
    return {metric.label: metric.value for metric in app.metric}


def test_it_opens_trained_and_the_refined_method_wins_on_unseen_samples(open_page):
    app = open_page("sky", tab="Evaluate")
    assert "Trained on 3 samples" in text(app)
    assert float(scores(app)["Refined IoU"]) > 0.9 > float(scores(app)["Classic IoU"])


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("k", [1, 32])
def test_both_ends_of_k(open_page, tab, k):
    app = open_page("sky", tab=tab, sky_k=k)
    assert (app.slider(key="sky-k").value, len(app.error)) == (k, 0)


def test_the_present_k_is_shown_before_the_others_are_ready(open_page, put_off, monkeypatch):
    app = open_page("sky", uploads(MINE, training=[MASK]), tab="Download", sky_k=3)
    (score,) = layers_by_key(app)["classic-score"][0]["frames"]
    job = put_off[0].job
    job.future.result(120)
    assert len(layers_by_key(app.run())["classic-score"][0]["order"]) == 32
    assert frames_shown(app).startswith(score)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 5000, 3), (200, 100)])
def test_odd_pictures_get_a_result(open_page, tab, shape):
    app = open_page("sky", uploads(Photo("odd.png", png(np.zeros(shape, np.uint8)))), tab=tab)
    assert "No sky" in layers_by_key(app)["refined-score"][0]["frames"][0]
    assert not app.error


def test_a_painted_copy_trains_and_a_named_mask_tests(open_page):
    copy = File("mine_red.jpg", jpeg(np.where(SKY[..., None], (255, 0, 0), PIXELS).astype("u1")))
    truth = File("OTHER-mask.png", (SAMPLES / "sky/masks/castle.png").read_bytes())
    app = open_page("sky", uploads(MINE, OTHER, training=[copy], test=[truth]), tab="Evaluate")
    assert "Trained on your labels on 1 photo." in text(app)
    assert scores(app)["Photos with a mask"] == "1 of 1"
    assert float(scores(app)["Refined IoU"]) > 0.9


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
    classic = ClassicSky((Labeled(MINE, File("mask.png", png(SKY))),), 10)
    words = classic.fit()
    tests = (Labeled(MINE, File("mask.png", png(SKY))), Labeled(OTHER))
    files = dict(all_results([classic], tests, ((255, 0, 0), 0.5)))
    found = read_mask(files["**mine**-classic-mask.png"])
    np.testing.assert_array_equal(found, words.segment(PIXELS))
    mine, other = csv.DictReader(io.StringIO(files["scores.csv"].decode("utf-8-sig")))
    assert float(mine["IoU"]) == pytest.approx((found & SKY).sum() / (found | SKY).sum(), abs=1e-4)
    assert other["IoU"] == ""


HILL = Photo("hill.jpg", (SAMPLES / "scenes/open_landscape/hill.jpg").read_bytes())
FLIPPED = Photo("flipped.png", png(PIXELS[::-1]))
MASK = File("mask.png", png(SKY))
COPY = File("copy.jpg", jpeg(np.where(SKY[..., None], 255, PIXELS).astype("u1")))
UPLOADERS = [(add_sky_photos, ()), (add_masks, ("sky training", ""))]


def together(uploader, *files):
    return [Upload(*uploader, {file.name: file.data for file in files})]


def wrong_strokes(photo):
    strokes = [
        {"tool": "brush", "is_class": y > 0.5, "radius": 0.05, "points": [[0.2, y], [0.8, y]]}
        for y in (0.1, 0.9)
    ]
    use = "sky training", photo.digest
    return [Upload(_keep_strokes, (use,), {"drawing": json.dumps(strokes).encode()})]


def words(app):
    return layers_by_key(app)["words"][0]["frames"]


def masked(app):
    return {photo: mask.name for (_, (photo, _)), mask in part_of(app, Album).masks.items()}


@pytest.mark.parametrize("practice", [HILL, OTHER, MINE], ids=lambda photo: photo.name)
def test_practice_strokes_do_not_reach_homework(open_page, practice):
    homework = uploads(MINE, training=[MASK])
    clean = words(open_page("sky", homework))
    app = open_page("sky", uploads(OTHER, MINE) + wrong_strokes(practice) + homework)
    assert words(app) == clean
    assert "(set aside)" in text(app)
    assert words(app.toggle(key="sky-practice").set_value(True).run()) != clean
    assert "Trained on 3 samples" in text(press(app, "Remove all labels"))


def test_strokes_after_a_mask_correct_it_unless_they_are_on_a_sample(open_page):
    app = open_page("sky", uploads(MINE, OTHER, training=[MASK]))
    clean = words(app)
    assert words(send(app, wrong_strokes(HILL))) == clean
    assert words(send(app, wrong_strokes(OTHER))) != clean


def test_a_mask_goes_to_the_only_photo_of_its_size_and_says_so(open_page):
    app = open_page("sky", uploads(MINE, OTHER, training=[MASK]))
    assert "mask.png on ****mine**.png**" in text(app).replace("\\", "")


def test_a_mask_that_fits_two_photos_waits(open_page):
    app = open_page("sky", uploads(MINE, FLIPPED, training=[MASK]))
    assert "Which photo is it for?" in app.warning[0].value
    assert masked(app) == {}


@pytest.mark.parametrize("uploader", UPLOADERS)
@pytest.mark.parametrize(
    "files",
    [
        (MASK, MINE),
        (COPY, MINE, FLIPPED),
        (File("all.zip", zip_archive([(COPY.name, COPY.data), (MINE.name, MINE.data)])),),
    ],
)
def test_a_photo_trains_with_what_came_with_it(open_page, uploader, files):
    app = open_page("sky", together(uploader, *files))
    assert list(masked(app)) == [MINE.name]
    assert {one.name for one in part_of(app, Album).photos.values()} <= {MINE.name, FLIPPED.name}
    assert not app.error


def test_a_painted_copy_may_come_before_its_photo(open_page):
    app = open_page("sky", together(UPLOADERS[0], COPY) + together(UPLOADERS[0], MINE))
    assert masked(app) == {MINE.name: COPY.name}


@pytest.mark.parametrize("paint", ["red", "white"])
def test_the_courses_zip_and_a_students_copy_of_any_name(open_page, public_data, paint):
    course = File("hw4.zip", (public_data / "archives/cs558s18_hw4.zip").read_bytes())
    copy = File("x.jpg", (public_data / f"sky/painted/sky_train_{paint}.jpg").read_bytes())
    app = open_page("sky", together(UPLOADERS[0], course, copy), tab="Evaluate")
    assert masked(app) == {"sky_train.jpg": "x.jpg"}
    assert "Tested on 4 of your photos" in text(app)


@pytest.mark.parametrize("count", [0, 101])
def test_a_zip_of_too_few_or_too_many_is_refused(open_page, count):
    archive = zip_archive([("notes.txt", b"."), *((f"{n}.png", MASK.data) for n in range(count))])
    app = open_page("sky", [Upload(add_photos, (), {"photos.zip": archive})])
    assert f"holds {count} pictures" in app.error[0].value


def test_a_removed_photo_returns_without_its_labels(open_page):
    app = open_page("sky", uploads(MINE, training=[MASK]) + wrong_strokes(MINE))
    assert "Trained on 3 samples" in text(press(app, "Remove this photo"))
    assert "Trained on 3 samples" in text(send(app, uploads(MINE)))


def test_a_mask_belongs_to_the_photo_it_came_with_even_a_flat_one(open_page):
    flat = Photo(
        "flat.png", png(np.where(SKY[..., None], (90, 150, 240), (60, 200, 40)).astype("u1"))
    )
    app = open_page("sky", uploads(FLIPPED) + together(UPLOADERS[0], flat, MASK))
    assert masked(app) == {flat.name: MASK.name}
