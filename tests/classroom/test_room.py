import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import PIL.Image
import pytest

from devkit.snapshots import PLACE, snapshot
from visrec import read_collection
from visrec.classroom import room as limits
from visrec.classroom.posts import (
    CleanPicture,
    Contestant,
    Participant,
    Post,
    Screen,
    SharedPicture,
    as_collection_of,
    tidy_name,
)
from visrec.classroom.room import Room
from visrec.classroom.scoring import unseen
from visrec.data import exports
from visrec.errors import InputError

TEACHER, ANA, BEN = Participant("t", is_teacher=True), Participant("a"), Participant("b")


def picture(thing="apple", seed=0, label=None, **more):
    clean = CleanPicture.of(snapshot(thing, seed), "IMG_1.jpg")
    return SharedPicture(name=thing if label is None else label, picture=clean, **more)


def entry(nickname, settings=0):
    return Contestant(name=nickname, settings=settings, description="")


def test_a_shared_copy_is_upright_small_and_without_exif():
    assert PLACE.encode() in snapshot("apple", 0)
    exif, file = PIL.Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x010E] = 6, PLACE
    PIL.Image.new("RGB", (1800, 1200)).save(file, "JPEG", exif=exif, comment=PLACE)
    clean = CleanPicture.of(file.getvalue(), "IMG_1.jpg")
    assert PLACE.encode() not in clean.file + clean.tile
    opened = PIL.Image.open(io.BytesIO(clean.file))
    assert (opened.size, dict(opened.getexif())) == ((600, 900), {})


def test_what_a_cut_out_hides_is_not_shared():
    pixels, file = np.full((40, 40, 4), 200, np.uint8), io.BytesIO()
    pixels[:20, :, 3], pixels[20:, :, 3] = 0, 255
    PIL.Image.fromarray(pixels).save(file, "PNG")
    clean = CleanPicture.of(file.getvalue(), "cut.png")
    assert not np.asarray(PIL.Image.open(io.BytesIO(clean.file)))[:20].any()
    assert clean.item.mask.mean() == 0.5


def test_nothing_is_public_until_it_is_accepted():
    room = Room()
    shown = room.share(ANA, picture(state="accepted", sender=BEN.token))
    held, nickname = room.share(ANA, picture(seed=1)), room.enter(ANA, entry("Ace"))
    assert room.accepted(Post) == room.sent_by(BEN, Post) == []
    room.accept(TEACHER, shown)
    room.hold_back(TEACHER, held)
    room.accept(TEACHER, held)  # a late click
    room.hold_back(TEACHER, shown)  # the class has seen it
    assert [post.number for post in room.accepted(Post)] == [shown]
    assert [post.number for post in room.held_back(TEACHER)] == [held]
    assert [post.number for post in room.waiting(TEACHER, Post)] == [nickname]


@pytest.mark.parametrize(
    "act",
    [
        lambda room, number: room.accept(BEN, number),
        lambda room, number: room.accept(ANA, number),
        lambda room, number: room.hold_back(ANA, number),
        lambda room, number: room.remove(BEN, number),
        lambda room, _: room.waiting(ANA, Post),
        lambda room, _: room.held_back(ANA),
        lambda room, _: room.files(ANA),
        lambda room, _: room.lead(ANA, Screen("skin", {}, {})),
        lambda room, _: room.lead_to_step(ANA, 2),
        lambda room, _: room.clear(ANA),
    ],
)
def test_a_student_cannot_do_what_only_the_teacher_may(act):
    room = Room()
    number = room.share(ANA, picture())
    with pytest.raises(InputError, match="Only the teacher"):
        act(room, number)
    assert len(room.waiting(TEACHER, Post)) == 1
    assert room.teachers_screen is None


def test_only_a_picture_that_was_in_use_is_recalled():
    recalls = []
    room = Room(lambda: recalls.append(len(room.accepted(Post))))
    waiting, shown, held = (room.share(ANA, picture(seed=seed)) for seed in range(3))
    room.accept(TEACHER, shown)
    room.hold_back(TEACHER, held)
    for number in (waiting, shown, shown, held):
        room.remove(ANA, number)
    assert recalls == [0, 0]  # each time after the picture was gone
    assert room.sent_by(ANA, Post) == []


def test_limits_hold_when_everyone_sends_at_once(monkeypatch):
    monkeypatch.setattr(limits, "PICTURES_EACH", 3)
    monkeypatch.setattr(limits, "PICTURES_IN_ALL", 10)
    room, pictures = Room(), [picture(seed=seed) for seed in range(6)]
    students = [Participant(str(number)) for number in range(5)]

    def send(student, post):
        with suppress(InputError):
            return room.share(student, post)

    with ThreadPoolExecutor(8) as pool:
        sent = [pool.submit(send, student, post) for student in students for post in pictures]
    assert len({each.result() for each in sent} - {None}) == 10
    assert max(len(room.sent_by(student, Post)) for student in students) == 3


def test_refusals_say_what_to_do(monkeypatch):
    room = Room()
    room.share(ANA, picture())
    room.accept(TEACHER, room.enter(ANA, entry("Ace")))
    room.enter(ANA, entry("Ace", 1))
    monkeypatch.setattr(limits, "MEGABYTES_IN_ALL", 0.1)
    for act, message in [
        (lambda: room.share(ANA, picture()), "already shared"),
        (lambda: room.share(BEN, picture(label=" \u202e ")), "Give the picture a label"),
        (lambda: room.share(BEN, picture(label="x" * 31)), "30 characters"),
        (lambda: room.share(BEN, picture()), "is full"),
        (lambda: room.enter(ANA, entry("Ace")), "already entered"),
        (lambda: room.enter(ANA, entry("Ace", 2)), "2 entries"),
        (lambda: room.enter(BEN, entry("ACE")), "is taken"),
        (lambda: room.enter(BEN, entry("")), "Choose a nickname"),
    ]:
        with pytest.raises(InputError, match=message):
            act()


def test_labels_are_tidied_and_the_teacher_can_correct_them():
    assert tidy_name(" red\n\u202emug\x00 ") == "red mug"
    room = Room()
    room.accept(TEACHER, room.share(ANA, picture(label="Apple")))
    room.accept(TEACHER, room.share(ANA, picture(seed=1, label="APPLE")))
    room.accept(TEACHER, room.share(ANA, picture(seed=2, label="aple")), "apple")
    room.accept(TEACHER, room.share(ANA, picture(seed=3, label="", result="Skin")))
    assert as_collection_of(room.accepted(SharedPicture)).labels == ["Apple"] * 3


def test_the_download_is_a_set_that_visrec_reads():
    room = Room()
    for thing, label in ("apple", "../a/b"), ("leaf", "leaf"):
        room.accept(TEACHER, room.share(ANA, picture(thing, 0, label)))
        room.hold_back(TEACHER, room.share(ANA, picture(thing, 1, label)))
    room.share(ANA, picture("cup"))
    room.accept(TEACHER, late := room.share(ANA, picture("leaf", 2)))
    files = room.files(TEACHER)
    room.remove(ANA, late)
    read = read_collection(exports.zip_archive(files))
    assert (len(read.train), len(read.test), len(read.classes)) == (2, 2, 2)


def test_a_copy_of_a_training_picture_does_not_test():
    train = as_collection_of([picture(), picture("leaf")])
    held_back = as_collection_of([picture(), picture("leaf", 1)])
    assert unseen(held_back, train).labels == ["leaf"]
