"""The class's pictures in the labs, and what a withdrawal takes back."""

import copy
import gc
import json
import weakref

import numpy as np

from devkit.snapshots import snapshot
from devkit.uploads import Upload, part_of
from tests.pages.classroom.helpers import ANA, all_sent, fill_wall, post
from visrec import objects
from visrec.classroom.posts import (
    SharedPicture,
    as_collection_of,
)
from visrec.data import exports
from visrec.data.bundled import SAMPLES
from visrec.ui.labs.faces.people import People, add_faces
from visrec.ui.pickers.album import Album
from visrec.ui.pickers.canvas import _keep_strokes
from visrec.ui.pickers.photos import WallPhoto
from visrec.ui.server import cache, uploads, workspace
from visrec.ui.server.downloads import Offers
from visrec.ui.server.lending import room
from visrec.ui.server.store import Job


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
    known = set(cache._shared.jobs)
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
    assert all(each.class_cache.jobs for each in visitors)
    assert "our-class" not in repr(set(cache._shared.jobs) - known)
    del clean

    room.remove(ANA, number)
    for each in visitors:
        assert each.cache.jobs == each.class_cache.jobs == each.part(Offers).makers == {}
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
    assert pictures.digest not in repr([list(store.jobs) for store in stores])
