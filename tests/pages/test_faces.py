import html
import re

import numpy as np
import pytest

from devkit import uploads
from devkit.views import frames_shown
from visrec import faces, objects, read_collection, read_image
from visrec.data.bundled import SAMPLES
from visrec.data.exports import png
from visrec.models import model_text
from visrec.ui.labs.faces.people import People, add_faces
from visrec.ui.pickers.album import Album
from visrec.ui.pickers.photos import Photo

TABS = {
    "eigenfaces": ["Steps", "Walk", "Face space", "Evaluate", "Download"],
    "recognize": ["Steps", "Add yourself", "Accuracy by r", "Evaluate", "Download"],
    "verify": ["Steps", "Evaluate", "Download"],
}
EVERY_TAB = [(path, tab) for path, tabs in TABS.items() for tab in tabs]
GRACE = Photo("grace.jpg", (SAMPLES / "people/grace_hopper.jpg").read_bytes())


def words(app):
    """The page's Markdown, and the text of its HTML and of its viewers' present frames."""
    tags = re.sub(r"<style>.*?</style>", "", page_html(app) + frames_shown(app), flags=re.DOTALL)
    text = html.unescape(" ".join(re.sub(r"<[^>]+>", " ", tags).split()))
    return " ".join([*(each.value for each in [*app.markdown, *app.caption, *app.subheader]), text])


def page_html(app):
    return " ".join(element.proto.body for element in app.get("html"))


def figure(app, caption):
    return float(re.search(rf"(\S+) {caption}", words(app))[1])


def own_set(*pictures):
    """These (file name, sample face) pairs as the chosen set."""
    files = {name: (SAMPLES / f"faces/{face}.png").read_bytes() for name, face in pictures}
    return uploads.own_set("faces", files)


def model_file(model):
    return uploads.own_file("faces model", "m.json", model_text(model).encode())


def added(**people):
    return [
        uploads.Upload(add_faces, (), {photo.name: photo.data}, (name,))
        for name, photo in people.items()
    ]


@pytest.mark.parametrize(("path", "tab"), EVERY_TAB)
@pytest.mark.slow
def test_every_tab_opens_on_the_samples_with_the_notice(open_page, path, tab):
    app = open_page(path, tab=tab)
    assert not app.error
    assert "teaching tool" in words(app)


@pytest.mark.parametrize(
    "pictures",
    [
        [("a/1.png", "s01/01")],
        [("a/1.png", "s01/01"), ("a/2.png", "s01/02"), ("a/3.png", "s01/03")],
        [("a/1.png", "s01/01"), ("b/1.png", "s02/01")],
        [(f"{side}/{name}/1.png", "s01/01") for side in ("train", "test") for name in "ab"],
    ],
    ids=["one picture", "one person", "one picture each", "identical pictures"],
)
@pytest.mark.slow
def test_tiny_sets_get_an_answer_or_a_message_on_every_tab(open_page, pictures):
    for path, tab in EVERY_TAB:
        app = open_page(path, own_set(*pictures), tab=tab)
        if path == "eigenfaces":
            assert "numbers" in words(app) or "not identical" in app.error[0].value
        else:
            assert "Refined:" in words(app) or "The distance" in words(app)


def test_every_eigenface_rebuilds_a_training_face_exactly(open_page):
    assert "0.0 gray levels of error" in words(open_page("eigenfaces", r=199))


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
    next(button for button in app.button if button.label == "Remove").click().run()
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
    monkeypatch.setattr("visrec.ui.server.cache.is_done", lambda work: False)
    assert classic() == live


@pytest.mark.parametrize(
    ("path", "scores"),
    [("recognize", "88.5%.*▲ 92.0%.*▼ 79.5%.*▲ 100.0%"), ("verify", "93.4%.*▼ 90.5%.*▲ 99.6%")],
)
def test_the_ladder_also_shows_where_it_gets_worse(open_page, path, scores):
    assert re.search(scores, frames_shown(open_page(path), ladder=4))


def test_a_speck_is_not_added_as_a_face_and_the_count_says_who_was(open_page):
    speck = Photo("speck.png", png(np.zeros((1, 1), np.uint8)))
    text = words(open_page("recognize", added(Dot=speck, Grace=GRACE)))
    assert "41 people, 201 train" in text
    assert "To be recognized too" not in text


def test_an_added_person_can_be_claimed_but_not_by_another(open_page):
    for photo, verdict in {"Grace Hopper": "Accepted", "Astronaut": "Rejected"}.items():
        app = open_page("verify", added(Grace=GRACE), query="Photo", photo=photo, claim="Grace")
        assert verdict in words(app)


@pytest.mark.parametrize("shape", [(1, 1), (300, 400), (2, 5000)])
@pytest.mark.parametrize("path", TABS)
def test_a_photo_without_a_face_says_so(open_page, path, shape):
    photo = Photo("black.png", png(np.zeros(shape, np.uint8)))
    app = open_page(path, uploads.own_photo(photo.name, photo.data))
    assert "No face was found" in app.warning[0].value
    assert not app.error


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


@pytest.mark.parametrize("method", ["Refined", "Classic"])
def test_the_thresholds_ends_reject_and_accept_everyone(open_page, method):
    app = open_page("verify", verifier=method, threshold=0.0)
    assert "False rejects: 100 of 100" in words(app)
    assert "a false reject" in words(app)
    end = float(app.select_slider("threshold").options[-1].replace(",", ""))
    text = words(app.select_slider("threshold").set_value(end).run())
    assert re.search("False accepts: 3,[89]\\d\\d of 3,900.*False rejects: 0 of 100", text)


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
    assert "no picture or person that you add" in app.info[0].value
    assert app.table[0].value["Method"].iloc[-1] == "Loaded"
    app.toggle("strangers").set_value(True).run()
    assert "not scored here, because it knows s03" in app.info[1].value
    assert "Loaded" not in list(app.table[0].value["Method"])


@pytest.mark.parametrize("path", ["recognize", "verify"])
def test_added_people_are_named_beside_the_result_and_cleared_there(open_page, path):
    app = open_page(path, added(Grace=GRACE))
    assert "You added Grace" in words(app)
    next(button for button in app.button if button.label == "Remove those added").click().run()
    assert "You added" not in words(app)
    assert "40 people, 200 training" in words(app)


@pytest.mark.parametrize(
    ("path", "settings"),
    [
        ("recognize", {"r": 3, "pictures": 1, "picture": "s02/07.png"}),
        ("verify", {"r": 3, "claim": "s04", "picture": "s02/07.png"}),
        ("eigenfaces", {"r": 3, "people": 1, "tab": "Face space"}),
    ],
)
def test_a_link_keeps_a_sets_settings_and_another_set_drops_them(open_page, path, settings):
    app = open_page(path, added(Grace=GRACE), **settings)
    assert set(app.query_params) >= set(settings)
    names = [f"s0{person}/0{n}" for person in (1, 2) for n in range(3, 9)]
    uploads.send(app, own_set(*((f"{name}.png", name) for name in names)))
    assert set(app.query_params) <= {"tab"}
    assert app.slider(key="r").value == app.slider(key="r").max > 3
    app.selectbox(key="faces-set").select("AT&T faces").run()
    assert app.slider(key="r").value == 40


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
    next(button for button in app.button if button.label == "Switch on: Align").click().run()
    assert "Aligned whole head" in words(app)


@pytest.mark.parametrize("switches", [{}, {"learned": "false"}])
def test_verify_starts_at_the_line_of_recognize(open_page, switches):
    line = figure(open_page("recognize", added(Grace=GRACE), **switches), "is the threshold")
    text = words(open_page("verify", added(Grace=GRACE), verifier="Refined", **switches))
    assert f"threshold, {1 - line:.3f}." in text


def test_verify_takes_a_typed_mean_squared_error(open_page):
    app = open_page("verify", verifier="Classic", nearest_threshold="1,000,000")
    assert "within the threshold, 1,000,000." in words(app)
    assert "above the threshold, 0.500." in words(app.text_input[0].set_value(".5").run())
    for nonsense in "0,5", "-1", "nan":
        assert "Type a number" in app.text_input[0].set_value(nonsense).run().warning[0].value


@pytest.mark.parametrize("path", ["recognize", "verify"])
def test_error_rates_are_those_for_the_kind_of_photo(open_page, path):
    assert "test faces" in words(open_page(path, tab="Download"))
    text = words(open_page(path, query="Photo", tab="Download"))
    assert "test faces" not in text
    assert re.search(r"0\.[1-6]\d%(\*\* of the time| False accepts)", text)
    assert "news photos" in text
    classic = words(open_page("verify", query="Photo", verifier="Classic", tab="Download"))
    assert "not measured on ordinary photos" in classic


@pytest.mark.parametrize("path", ["recognize", "verify", "find-faces"])
def test_the_figures_by_skin_lightness_say_how_crude_they_are(open_page, path):
    app = open_page(path, tab="Evaluate")
    assert "Darkest tenth" in page_html(app)
    assert "This is crude" in words(app)


def test_two_faces_of_a_group_are_added_in_turn_and_asked_for_more_photos(open_page):
    pair = np.hstack([read_image(GRACE.data)[:512], read_image(SAMPLES / "people/astronaut.jpg")])
    app = open_page("recognize", uploads.own_photo("pair.png", png(pair)))
    assert "**2 faces:** 0 named, 2 unknown" in words(app)
    for name in "*葛*", "*葛*", "Eileen":
        if name == "Eileen":
            use = "face asked about", Photo("pair.png", png(pair)).digest
            uploads.part_of(app, Album).boxes[use] = (600, 60, 700, 160)
        app.run().text_input("group-name").set_value(name)
        next(button for button in app.button if button.label == "Add this face").click().run()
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
