"""The Recognize page."""

import numpy as np
import pytest

from devkit import uploads
from tests.pages.faces.helpers import GRACE, added, figure, words
from tests.pages.helpers import press
from visrec import faces, objects, read_collection, read_image
from visrec.data.bundled import SAMPLES
from visrec.data.exports import png
from visrec.models import model_text
from visrec.ui.labs.faces.people import People
from visrec.ui.pickers.album import Album
from visrec.ui.pickers.photos import Photo


def model_file(model):
    return uploads.own_file("faces model", "m.json", model_text(model).encode())


def test_recognize_shows_the_reference_accuracy(open_page):
    assert "168 of 200 test faces" in words(open_page("recognize", r=10))


def test_one_picture_a_person_explains_fisherfaces_and_keeps_the_default(open_page):
    app = open_page("recognize", pictures=1, classic="Fisherfaces", tab="Evaluate")
    assert "two pictures of someone" in app.error[0].value
    assert list(app.table[0].value["Method"]) == ["Nearest face", "Logistic regression", "Refined"]


def test_a_stranger_is_unknown_until_added_and_again_once_removed(open_page):
    app = open_page("recognize", query="Photo", photo="Grace Hopper", tab="Add yourself")
    assert "Refined: unknown" in words(app)
    app.text_input("added-name").set_value("*Grace*")
    next(button for button in app.button if "hopper" in button.label).click().run()
    assert "Refined: *Grace*" in words(app)
    press(app, "Remove")
    assert "Refined: unknown" in words(app)


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ({}, "s03 ✓ right"),
        ({"r": 20}, "s17 ✗ wrong"),
        ({"picture": "s01/06.png"}, "unknown too far to name"),
        ({"picture": "s10/10.png"}, "unknown ✗ wrong"),
    ],
)
def test_a_right_match_is_never_marked_wrong(open_page, settings, verdict):
    assert f"Classic: {verdict}" in words(open_page("recognize", tab="Download", **settings))


@pytest.mark.parametrize("photo", [{}, {"query": "Photo"}])
def test_the_frame_at_r_says_what_the_model_fitted_at_r_does(open_page, monkeypatch, photo):
    def classic():
        text = words(open_page("recognize", tab="Download", r=7, **photo))
        return text[text.index("Classic:") :]

    live = classic()
    monkeypatch.setattr("visrec.ui.server.waiting.is_ahead", lambda work: False)
    assert classic() == live


def test_a_speck_is_not_added_as_a_face_and_the_count_says_who_was(open_page):
    speck = Photo("speck.png", png(np.zeros((1, 1), np.uint8)))
    text = words(open_page("recognize", added(Dot=speck, Grace=GRACE)))
    assert "41 people, 201 train" in text
    assert "To be recognized too" not in text


def test_a_saved_model_answers_in_place_of_the_default(open_page):
    few = read_collection(SAMPLES / "faces").train
    state = model_file(faces.fit(few.images[:10], ["Ann"] * 5 + ["Bob"] * 5))
    assert "Loaded: Ann" in words(
        open_page("recognize", state, tab="Evaluate", picture="s01/06.png")
    )


def test_a_model_of_objects_is_refused(open_page):
    state = model_file(objects.fit_classic([read_image(GRACE.data)], ["uniform"]))
    app = open_page("recognize", state, tab="Download")
    assert not app.success
    assert "does not recognize faces" in app.error[0].value
    assert "Refined: s03" in words(app)


def test_an_uploaded_set_of_ordinary_photos_is_cropped_to_its_faces(open_page):
    files = {}
    for name, sample in (("Eileen", "astronaut.jpg"), ("Grace", "grace_hopper.jpg")):
        photo = read_image(SAMPLES / "people" / sample)
        versions = {"train": photo, "test": photo[10::2, :30:-2] // 2}
        files |= {f"{side}/{name}/1.png": png(pixels) for side, pixels in versions.items()}
    files["train/Grace/wall.png"] = png(np.zeros((300, 400), np.uint8))
    text = words(open_page("recognize", uploads.own_set("faces", files)))
    assert "Refined: Eileen" in text
    assert "Skipped: 1" in text


def test_a_loaded_model_says_that_strangers_and_added_people_do_not_apply(open_page):
    train = read_collection(SAMPLES / "faces").train
    state = model_file(faces.fit_classic(train.images, train.labels, 5)) + added(Grace=GRACE)
    app = open_page("recognize", state, tab="Evaluate")
    assert "any picture or person that you add" in app.info[0].value
    assert app.table[0].value["Method"].iloc[-1] == "Loaded"
    app.toggle("strangers").set_value(True).run()
    assert "not scored here, because it knows s03" in app.info[1].value
    assert "Loaded" not in list(app.table[0].value["Method"])


def test_a_box_belongs_to_one_use_of_a_photo(open_page):
    app = open_page(
        "recognize", added(Grace=GRACE, Twin=GRACE) + uploads.own_photo(GRACE.name, GRACE.data)
    )
    people = uploads.part_of(app, People)
    assert [face.name for face in people.faces.values()] == ["Grace", "Twin"]
    people.remove("Twin")
    assert "Refined: Grace" in words(app.run())
    uploads.part_of(app, Album).boxes["face asked about", GRACE.digest] = (20, 420, 200, 590)
    assert "Refined: unknown" in words(app.run())  # her training face did not move with it


@pytest.mark.slow
def test_each_refined_step_shows_its_gain_and_can_be_switched_off(open_page):
    app = open_page("recognize")
    assert "**96%** with this idea, and **87%**" in words(app)
    assert "Labeled Faces in the Wild" in words(app)
    scores = {figure(app, "is the best score")}
    for key in "align", "inner", "learned":
        scores.add(figure(app.toggle(key).set_value(False).run(), "is the best score"))
    assert len(scores) == 4
    assert "Whole head, plain cosine" in words(app)
    assert "**68%** with this idea, and **58%**" in words(app)
    press(app, "Switch on: Align")
    assert "Aligned whole head" in words(app)


@pytest.mark.slow
def test_two_faces_of_a_group_are_added_in_turn_and_asked_for_more_photos(open_page):
    pair = np.hstack([read_image(GRACE.data)[:512], read_image(SAMPLES / "people/astronaut.jpg")])
    app = open_page("recognize", uploads.own_photo("pair.png", png(pair)))
    assert "**2 faces:** 0 named, 2 unknown" in words(app)
    for name in "*葛*", "*葛*", "Eileen":
        if name == "Eileen":
            use = "face asked about", Photo("pair.png", png(pair)).digest
            uploads.part_of(app, Album).boxes[use] = (600, 60, 700, 160)
        app.run().text_input("group-name").set_value(name)
        press(app, "Add this face")
    assert r"2 named (\*葛\*\, Eileen), 0 unknown" in words(app)
    assert "42 people, 202 training" in words(app)
    assert "Add more photos of" in app.info[0].value


def test_a_picture_without_a_face_is_not_added_but_a_tight_crop_is(open_page):
    kitchen = read_image(SAMPLES / "scenes/indoor/kitchen.jpg")
    wall = Photo("wall.png", png(kitchen[:120, :100]))
    tight = Photo("tight.png", png(read_image(SAMPLES / "faces/s01/07.png")[35:105, 12:80]))
    app = open_page("recognize", added(Wall=wall, Tight=tight), tab="Add yourself")
    assert "no face was found: wall" in app.warning[0].value
    assert "41 people, 201 training pictures. You added Tight" in words(app)
    next(iter(uploads.part_of(app, People).faces.values())).drawn = (10, 10, 90, 110)
    assert "41 people, 201 training" in words(app.run())
