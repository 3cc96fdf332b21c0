"""Sharing, reviewing, the face-off and Follow me."""

import streamlit as st

from devkit.snapshots import snapshot
from devkit.uploads import Upload, own_photo, own_set, part_of, send
from tests.pages.classroom.helpers import TEACHER, all_sent, fill, fill_wall, post
from tests.pages.helpers import press
from visrec.classroom.posts import (
    Contestant,
    Post,
    SharedPicture,
)
from visrec.ui.kit import together
from visrec.ui.labs.classroom import review
from visrec.ui.server import hosting
from visrec.ui.server.downloads import Offers
from visrec.ui.server.lending import room

MARKUP = "<img src=x> **b** :red[c]"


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
