import numpy as np
import pytest

from visrec import InputError, faces, read_collection, read_image
from visrec.data.arrays import resize
from visrec.data.bundled import SAMPLES
from visrec.data.exports import png
from visrec.faces.face_sets import crop_collection, face_item, first_of_each
from visrec.faces.finder.boxes import overlap
from visrec.faces.framing import Framing, crop_frame, largest_faces, mean_face_of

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
        frame = framing.frame(photo, largest_faces(photo)[0])
        overlaps.append(overlap(truth, np.array([frame]))[0])
        right.append(att_model.classify([crop_frame(photo, frame, (112, 92))])[0][0] == item.label)
    assert np.median(overlaps) > 0.8
    assert sum(right) >= 8


def test_a_tightly_cropped_set_gives_tight_frames(att_model, yale):
    photo = read_image(SAMPLES / "people/grace_hopper.jpg")
    models = att_model, faces.fit_classic(yale.train.images, yale.train.labels)
    box = largest_faces(photo)[0]
    loose, tight = (Framing(mean_face_of(model)).frame(photo, box) for model in models)
    assert 0.45 < (tight[2] - tight[0]) / (loose[2] - loose[0]) < 0.75
    assert faces.crop_faces(photo, models[1])[0].shape == (50, 50)


def test_a_ready_made_crop_stays_whole(att, att_model):
    box = largest_faces(att.images[0])[0]
    assert Framing(mean_face_of(att_model)).frame(att.images[0], box) == (0, 0, 92, 112)


def test_a_frame_past_the_edge_continues_it():
    photo = np.uint8([[1, 2], [3, 4]])
    assert crop_frame(photo, (-1, 1, 2, 3), (2, 3)).tolist() == [[3, 3, 4], [3, 3, 4]]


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
