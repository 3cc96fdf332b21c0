import copy
import gc
import json
import weakref

import numpy as np
import pytest
import streamlit as st

from devkit.snapshots import snapshot
from devkit.uploads import Upload, own_photo, own_set, part_of, send
from visrec import objects
from visrec.classroom.posts import (
    CleanPicture,
    Contestant,
    Participant,
    Post,
    SharedPicture,
    as_collection_of,
)
from visrec.data import exports
from visrec.data.bundled import SAMPLES
from visrec.ui.kit import together
from visrec.ui.labs.classroom import review
from visrec.ui.labs.faces.people import People, add_faces
from visrec.ui.pickers.album import Album
from visrec.ui.pickers.canvas import _keep_strokes
from visrec.ui.pickers.photos import WallPhoto
from visrec.ui.server import cache, hosting, uploads, workspace
from visrec.ui.server.downloads import Offers
from visrec.ui.server.lending import room
from visrec.ui.server.store import Job

TEACHER, ANA = Participant("teacher", is_teacher=True), Participant("ana")
MARKUP = "<img src=x> **b** :red[c]"


@pytest.fixture(autouse=True)
def _in_a_classroom(monkeypatch):
    monkeypatch.setenv(hosting.CLASSROOM_SETTING, "http://classroom.test:{port}")
    monkeypatch.setattr(hosting, "proves_ownership", lambda _: "is teacher" in st.session_state)
    yield
    room.clear(TEACHER)


@pytest.fixture
def teach(open_page):
    def run(path, uploads=(), **query):
        app = open_page(path, uploads, **query)
        app.session_state["is teacher"] = True
        del app.session_state["address"]
        app.query_params.update({key.replace("_", "-"): text for key, text in query.items()})
        return app.run()

    return run


def post(data, label, decide=room.accept):
    number = room.share(ANA, SharedPicture(name=label, picture=CleanPicture.of(data, "photo")))
    decide(TEACHER, number)
    return number


def fill_wall(count=3):
    return [post(snapshot(thing, k), thing) for thing in ("apple", "leaf") for k in range(count)]


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def fill(app, label, text):
    next(field for field in app.text_input if field.label.startswith(label)).set_value(text)


def all_sent(app):
    """Everything in the page that the browser gets."""
    return "\n".join(str(node.proto) for node in app.main if getattr(node, "proto", None))


def test_a_picture_is_shared_reviewed_shown_and_withdrawn(open_page, teach):
    student = open_page("class", own_photo("my-secret-name.jpg", snapshot("apple", 0)))
    assert "everyone who can open this site sees it" in all_sent(student)
    assert room.waiting(TEACHER, Post) == []
    press(student, "Share this picture")
    assert "label" in student.error[0].value
    fill(student, "Label", "aple")
    press(student, "Share this picture")
    assert "Waiting for the teacher" in all_sent(student)
    for other in open_page("class"), open_page("class", tab="Wall"), teach("class"):
        assert "aple" not in all_sent(other)

    teacher = teach("class", tab="Review")
    assert "my-secret-name" not in all_sent(teacher)
    fill(teacher, "Label", "apple")
    press(teacher, "Accept")
    other = open_page("class", tab="Wall")
    assert "apple" in all_sent(other)
    press(student.run(), "Withdraw")
    assert "apple" not in all_sent(other.run())


def test_a_student_cannot_review_or_hold_back(open_page):
    post(snapshot("apple", 0), "waiting apple", decide=lambda *_: None)
    files = {"a.jpg": snapshot("cup", 0)}
    student = open_page("class", [Upload(review.hold_back_own, (), files, ("cup",))], tab="Review")
    assert "Review" not in [tab.label for tab in student.tabs]
    assert "waiting apple" not in all_sent(student)
    assert "Only the teacher" in student.error[0].value
    assert room.for_scoring() == []


def test_the_teacher_holds_back_their_own_and_clears(teach):
    fill_wall(1)
    teacher = teach("class", tab="Review")
    send(teacher, [Upload(review.hold_back_own, (), {"a.jpg": snapshot("cup", 0)}, ("cup",))])
    ((_, make),) = part_of(teacher, Offers).makers.values()
    assert [name.rpartition("/")[0] for name, _ in make()] == [
        "test/cup",
        "train/apple",
        "train/leaf",
    ]
    press(teacher, "Delete everything")
    assert room.accepted(Post) == room.for_scoring() == []
    assert part_of(teacher, Offers).makers == {}


def test_our_class_is_fitted_once_and_holds_only_what_was_accepted(open_page, monkeypatch):
    fill_wall()
    post(snapshot("cup", 0), "held cup", room.hold_back)
    post(snapshot("cup", 1), "waiting cup", lambda *_: None)
    fits, fit = [], objects.fit
    monkeypatch.setattr(objects, "fit", lambda *a, **k: fits.append(set(a[1])) or fit(*a, **k))
    first = open_page("objects", objects_set="Our class", tab="Evaluate")
    assert {"apple", "leaf"} in fits
    fits.clear()
    second = open_page("objects", objects_set="Our class", tab="Evaluate")
    assert fits == []
    for app in first, second, open_page("scenes", scenes_set="Our class", tab="Evaluate"):
        assert "2 classes" in all_sent(app)
        assert "held cup" not in all_sent(app)
        assert "waiting cup" not in all_sent(app)


def test_every_label_of_the_class_gets_a_model(open_page):
    for k in range(8):
        post(snapshot("cup", k), f"cup {k % 4}")
    assert open_page("objects", objects_set="Our class").slider("unmodeled").value == 0


def test_the_face_labs_take_the_pictures_that_have_a_face(open_page):
    post(exports.jpeg(np.full((400, 400, 3), 90, np.uint8)), "no face")
    for name in "astronaut", "grace_hopper":
        post((SAMPLES / f"people/{name}.jpg").read_bytes(), name)
    for lab in "eigenfaces", "recognize":
        assert "2 people" in all_sent(open_page(lab, faces_set="Our class"))


def test_only_the_teacher_can_download_what_was_made_of_the_class(open_page, teach):
    number = fill_wall()[0]
    for lab, query in [
        ("objects", {"objects_set": "Our class"}),
        ("skin", {"photo": f"Class {number}: apple"}),
    ]:
        student = open_page(lab, tab="Download", **query)
        assert part_of(student, Offers).makers == {}
        assert "teacher only" in all_sent(student)
        assert part_of(teach(lab, tab="Download", **query), Offers).makers
    student.selectbox("photo").select_index(0).run()
    assert part_of(student, Offers).makers


def test_a_picture_of_the_class_cannot_be_kept(open_page):
    student = open_page("class")
    visitor = workspace.find(student.session_state["secret"])
    photo = WallPhoto("our-class-1.jpg", (SAMPLES / "people/astronaut.jpg").read_bytes())
    token = workspace.serving.set(visitor)
    uploads.post(uploads.destination(add_faces), [photo], "Mine")
    workspace.serving.reset(token)
    assert "cannot be added" in student.run().error[0].value
    assert visitor.part(People).faces == {}


def test_a_withdrawal_leaves_the_picture_nowhere(open_page, teach):
    number, *_ = fill_wall()
    post(snapshot("apple", 9), "apple", room.hold_back)
    known = set(cache._shared._jobs)
    title = f"Class {number}: apple"
    pages = [
        open_page("skin", photo=title),
        open_page("objects", objects_set="Our class", tab="Evaluate"),
        open_page("class", tab="Face-off"),
        teach("scenes", scenes_set="Our class", tab="Download"),
    ]
    clean = room.accepted(SharedPicture)[0].picture
    pixels, marked = weakref.ref(clean.item.image), WallPhoto(f"our-class-{number}.jpg", clean.file)
    part_of(pages[0], Album).boxes["face", marked.digest] = 0, 0, 9, 9
    visitors = [workspace.find(app.session_state["secret"]) for app in pages]
    assert all(each.class_cache._jobs for each in visitors)
    assert "our-class" not in repr(set(cache._shared._jobs) - known)
    del clean

    room.remove(ANA, number)
    for each in visitors:
        assert each.cache._jobs == each.class_cache._jobs == each.part(Offers).makers == {}
    for app in pages:
        assert not app.run().exception
        assert title not in all_sent(app)
    assert part_of(pages[0], Album).boxes == {}
    gc.collect()
    assert pixels() is None


def test_strokes_on_a_picture_of_the_class_train_until_it_is_withdrawn(open_page):
    number = post((SAMPLES / "sky/china.jpg").read_bytes(), "pagoda")
    (shared,) = room.accepted(SharedPicture)
    use = "sky training", WallPhoto(shared.file_name, shared.picture.file).digest
    strokes = [
        {"tool": "brush", "is_class": y < 0.5, "radius": 0.05, "points": [[0.8, y]]}
        for y in (0.1, 0.9)
    ]
    painting = [Upload(_keep_strokes, (use,), {"drawing": json.dumps(strokes).encode()})]
    student = open_page("sky", painting, tab="Download")  # with a sample in view
    assert "your labels on 1 photo" in all_sent(student)
    assert part_of(student, Offers).makers == {}
    room.remove(ANA, number)
    assert "your labels on 1 photo" not in all_sent(student.run())
    assert part_of(student, Offers).makers


def test_work_that_is_under_way_does_not_bring_it_back(open_page):
    number, *_ = fill_wall()
    page = open_page("objects", objects_set="Our class")
    visitor = workspace.find(page.session_state["secret"])
    under_way = cache.context_for(visitor, Job())
    pictures = as_collection_of(room.accepted(SharedPicture))
    room.remove(ANA, number)
    page.run()
    under_way.run(cache.cached("")(copy.copy), pictures)
    stores = cache._shared, visitor.cache, visitor.class_cache
    assert pictures.digest not in repr([list(store._jobs) for store in stores])


def test_the_face_off_scores_accepted_entries_and_shows_no_picture(open_page):
    fill_wall()
    for k in range(2):
        post(snapshot("apple", 10 + k), "apple", room.hold_back)
        post(snapshot("leaf", 10 + k), "leaf", room.hold_back)
    post(snapshot("cup", 0), "secret cup", room.hold_back)
    mine = {
        f"{thing}/{k}.jpg": snapshot(thing, 20 + k) for thing in ("cup", "leaf") for k in (0, 1)
    }
    for nickname, uploaded, strictness in (
        ("Never", own_set("objects", mine), 1),
        ("Always", (), -1),
    ):
        student = open_page("objects", uploaded, strictness=strictness)
        press(student, "Enter the face-off")
        fill(student, "Nickname", nickname)
        press(student, "Enter these settings")
    entries = room.waiting(TEACHER, Contestant)
    assert [len(entry.settings.method.train) for entry in entries] == [0, 0]
    assert "Always" not in all_sent(open_page("class", tab="Face-off"))

    for entry in entries:
        room.accept(TEACHER, entry.number)
    board = open_page("class", tab="Face-off")
    assert board.subheader[0].value == "Always: 4 of 5 right"
    assert "secret cup" not in all_sent(board)
    assert "data:image" not in all_sent(board)
    assert "visrec/wall" not in all_sent(board)
    chosen = open_page("class", tab="Face-off", entry=entries[0].number)
    assert chosen.subheader[0].value == "Never: 1 of 5 right"


def test_a_lab_shares_its_result_but_no_file_name(open_page):
    student = open_page("scenes", own_photo("home.jpg", snapshot("leaf", 0)), query="Photo", x="y")
    press(student, "Share")
    press(student, "Share this picture")
    (sent,) = room.waiting(TEACHER, SharedPicture)
    assert sent.result.startswith("Scenes: Refined says ")
    assert sent.screen.path == "scenes"
    assert "home" not in repr(sent.screen)
    assert "x" not in sent.screen.query


def test_follow_me_carries_settings_but_no_file_key_or_review(open_page, teach, monkeypatch):
    teach(
        "scenes", own_photo("private.jpg", snapshot("cup", 0)), tab="Evaluate", k=hosting.OWNER_KEY
    )
    teach("class", tab="Review")
    open_page("skin")
    screen = room.teachers_screen
    assert (screen.path, screen.query["tab"]) == ("scenes", "Evaluate")
    assert "private" not in repr(screen)
    assert hosting.OWNER_KEY not in repr(screen)

    monkeypatch.setattr(together.st, "switch_page", lambda *_, **__: st.rerun())
    mine = {f"{thing}/{k}.jpg": snapshot(thing, k) for thing in ("cup", "leaf") for k in (0, 1)}
    student = open_page("scenes", own_set("scenes", mine))
    assert student.selectbox("scenes-set").value.startswith("Yours")
    press(student, "Follow me")
    assert student.selectbox("scenes-set").value == screen.settings["scenes-set"]


def test_names_stay_text(open_page, teach):
    fill_wall(2)
    post(snapshot("cup", 0), MARKUP)
    post(snapshot("apple", 9), "apple", room.hold_back)
    student = open_page("objects")
    press(student, "Enter the face-off")
    fill(student, "Nickname", MARKUP)
    press(student, "Enter these settings")
    press(teach("class", tab="Review"), "Accept")
    for tab in "Wall", "Face-off":
        sent = all_sent(open_page("class", tab=tab))
        assert "&lt;img src=x" in sent
        assert "<img src=x" not in sent


def test_without_classroom_mode_there_is_none_of_this(open_page, monkeypatch):
    monkeypatch.delenv(hosting.CLASSROOM_SETTING)
    assert "--classroom" in open_page("class").info[0].value
    labels = {
        each.label for each in open_page("skin", own_photo("a.jpg", snapshot("cup", 0))).button
    }
    assert not labels & {"Share", "Follow me"}
