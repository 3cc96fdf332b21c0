import numpy as np
import PIL.Image
import pytest

from visrec import InputError, faces, read_collection, read_image
from visrec.data.arrays import as_gray, resize
from visrec.data.bundled import SAMPLES
from visrec.data.exports import png
from visrec.faces.face_sets import crop_collection, face_item, first_of_each
from visrec.faces.finder.boxes import overlap
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.framing import Framing, mean_face_of
from visrec.faces.refined import alignment
from visrec.faces.refined.alignment import largest_faces

WALL = np.full((300, 400, 3), 60, np.uint8)


def on_a_wall(face, height):
    width, margin = height * 92 // 112, min(height, 150)
    photo = resize(WALL, height + 2 * margin, width + 3 * margin).copy()
    tinted = resize(face, height, width) * [1, 0.85, 0.7]
    photo[margin : margin + height, margin : margin + width] = tinted
    return photo, np.array([margin, margin, margin + width, margin + height])


@pytest.mark.parametrize("height", [70, 200, 600])
def test_a_planted_face_is_framed_as_it_was_and_recognized(att, att_model, height):
    framing = Framing(mean_face_of(att_model))
    overlaps, right = [], []
    for item in att.test.items[::20]:
        photo, truth = on_a_wall(item.image, height)
        box = largest_faces(photo)[0]
        middle, zoom = framing.frame(Pyramid(as_gray(photo)), box)
        frame = np.tile([middle.real, middle.imag], 2) + abs(zoom) * np.array([-46, -56, 46, 56])
        overlaps.append(overlap(truth, np.array([frame]))[0])
        right.append(att_model.classify([framing.crop(photo, box)])[0][0] == item.label)
    assert np.median(overlaps) > 0.75  # the crop evens out the size and tilt of the face
    assert sum(right) >= 8


def test_a_tightly_cropped_set_gives_tight_frames(att_model, yale):
    photo = read_image(SAMPLES / "people/grace_hopper.jpg")
    models = att_model, faces.fit_classic(yale.train.images, yale.train.labels)
    box = largest_faces(photo)[0]
    loose, tight = (Framing(mean_face_of(m)).frame(Pyramid(as_gray(photo)), box) for m in models)
    assert 0.45 < abs(50 * tight[1]) / abs(92 * loose[1]) < 0.75
    assert faces.crop_faces(photo, models[1])[0].shape == (50, 50)


def test_a_ready_made_crop_stays_whole(att, att_model):
    (crop,) = faces.crop_faces(att.images[0], att_model)
    assert np.array_equal(crop, as_gray(att.images[0]))


def test_a_frame_past_the_edge_continues_it():
    window = Pyramid(np.uint8([[1, 2], [3, 4]])).cut(np.array([[0.5, 2.5, 3]]), 3)[0]
    assert window.tolist() == [[3, 3, 4]] * 3


@pytest.mark.parametrize("tilt", [25, -60, 90])
def test_a_tilted_face_is_cropped_upright(att, att_model, tilt):
    photo = PIL.Image.fromarray(on_a_wall(att.test.images[0], 140)[0]).rotate(tilt)
    (crop,) = faces.crop_faces(np.asarray(photo), att_model)
    assert abs(faces.find_landmarks(crop).tilt) < 6
    assert att_model.classify([crop])[0][::2] == ("s01", True)


def test_one_large_face_ends_the_search_but_a_group_gets_every_face(monkeypatch):
    searched = []
    monkeypatch.setattr(alignment, "find", lambda p: searched.append(len(p)) or faces.find(p))
    portrait = resize(read_image(SAMPLES / "people/grace_hopper.jpg"), 2400, 2048)
    assert len(largest_faces(portrait)) == 1
    assert searched == [alignment.QUICK_SIDE]
    assert len(largest_faces(read_image(SAMPLES / "people/collage.jpg"))) == 10


def test_tight_crops_and_photos_have_a_face_and_scenes_have_none(att):
    tight = [image[40:100, 16:76] for image in att.images[::40]]
    assert all(map(faces.has_face, [*tight, read_image(SAMPLES / "people/astronaut.jpg")]))
    scenes = [resize(image, 90, 90) for image in read_collection(SAMPLES / "scenes").images[::4]]
    assert not any(map(faces.has_face, [*scenes, WALL, WALL[:1, :1]]))


def test_someone_added_from_a_portrait_is_known_and_another_is_not(att, att_model):
    grace = read_image(SAMPLES / "people/grace_hopper.jpg")
    added = face_item("grace.jpg", "Grace", faces.crop_faces(grace, att_model)[0])
    train = att.with_items([*att.train.items, added])
    model = faces.fit(train.images, train.labels)
    again = resize(grace[20:, 30:], 290, 241)[:, ::-1] // 2
    other = read_image(SAMPLES / "people/astronaut.jpg")
    known, stranger = model.classify([faces.crop_faces(p, model)[0] for p in (again, other)])
    assert (known.label, known.accepted, stranger.accepted) == ("Grace", True, False)


def test_photos_are_cropped_and_those_without_a_face_are_listed(att, att_model):
    files = {f"ann/{n}.png": png(on_a_wall(att.images[n], 120)[0]) for n in range(2)}
    collection = read_collection(files | {"bob/wall.png": png(WALL)})
    mean_face = mean_face_of(att_model)
    cropped = crop_collection(collection, mean_face)
    assert [image.shape[:2] for image in cropped.images] == [mean_face.shape] * 2
    assert [skipped.name for skipped in cropped.skipped] == ["bob/wall.png"]
    assert crop_collection(att, mean_face) is att
    with pytest.raises(InputError, match="No face"):
        crop_collection(collection.where(lambda item: item.label == "bob"), mean_face)


def test_the_first_pictures_of_each_person_train(att):
    few = first_of_each(att, 2)
    assert few.train.names[:3] == ["s01/01.png", "s01/02.png", "s02/01.png"]
    assert few.test.names == att.test.names
    assert att.test.names[:2] == ["s01/06.png", "s01/07.png"]
