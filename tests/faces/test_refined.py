import numpy as np
import pytest

from visrec import InputError, faces, objects, read_collection, read_image
from visrec.data.arrays import as_gray, resize
from visrec.data.bundled import SAMPLES
from visrec.faces.face_sets import first_of_each
from visrec.faces.refined.recognizer import Gallery, stranger_threshold
from visrec.faces.refined.similarity import FaceSteps
from visrec.models import model_text


@pytest.fixture(scope="module")
def described(att, att_model):
    """Every other test face. A description does not depend on whom a model knows."""
    return att_model.features(att.test.images[::2])


def figures(model, test):
    scores = model.scores(test.images)
    accuracy = np.mean(np.array(model.classes)[scores.argmax(axis=1)] == test.labels)
    claims = faces.every_claim(faces.as_distances(model, scores), test.labels, model.classes)
    return accuracy, claims.equal_error_rate


def accepted(model, images):
    return np.array([match.accepted for match in model.classify(images)])


def test_meets_the_targets_on_att(att, att_model):
    accuracy, equal_error_rate = figures(att_model, att.test)
    assert accuracy >= 0.99
    assert equal_error_rate <= 0.015
    assert accepted(att_model, att.test.images).mean() >= 0.9


@pytest.mark.slow
def test_meets_the_targets_on_yale(yale):
    accuracy, equal_error_rate = figures(faces.fit(yale.train.images, yale.train.labels), yale.test)
    assert accuracy == 1
    assert equal_error_rate <= 0.015


def test_learns_in_frontal_light_and_recognizes_in_any(yale):
    frontal = first_of_each(yale, 6).train
    assert figures(faces.fit(frontal.images, frontal.labels), yale.test)[0] >= 0.9


@pytest.mark.parametrize(("people", "pictures"), [(1, 1), (1, 5), (3, 1), (3, 5), (20, 1), (20, 5)])
def test_strangers_are_unknown_and_most_members_are_not(att, described, people, pictures):
    members, strangers = [], []
    for start in range(0, 21, 5):
        names = att.classes[start : start + people]
        train = first_of_each(att.where(lambda item, names=names: item.label in names), pictures)
        model = faces.fit(train.train.images, train.train.labels)
        verdicts = np.array([match.accepted for match in model.matches(model.matcher(described))])
        is_member = np.isin(att.test.labels[::2], names)
        members.extend(verdicts[is_member])
        strangers.extend(verdicts[~is_member])
    assert np.mean(strangers) <= 0.12
    assert np.mean(members) >= (0.8 if pictures == 5 else 0.5)


@pytest.mark.parametrize("count", [1, 200])
def test_what_is_not_a_face_is_unknown(att, count):
    model = faces.fit(att.train.images[:count], att.train.labels[:count])
    noise = np.random.default_rng(0).integers(0, 256, (50, 50), dtype=np.uint8)
    blanks = [np.zeros((1, 1), np.uint8), np.full((2, 3000, 3), 255, np.uint8)]
    images = [noise, *blanks, *read_collection(SAMPLES / "scenes").images]
    assert np.isfinite(model.scores(images)).all()
    assert not accepted(model, images).any()


def test_size_color_light_and_mirroring_hardly_matter(att, att_model):
    face = att.test.images[7]
    tinted = (face * [1, 0.7, 0.5]).astype(np.uint8)
    versions = [face, as_gray(face), face[:, ::-1], resize(face, 2240, 1840), face // 4, tinted]
    scores = att_model.scores(versions)
    np.testing.assert_allclose(scores, scores[[0] * 6], atol=0.06)


def test_copies_of_one_picture_do_not_shut_the_person_out(att):
    one = first_of_each(att, 1).train
    model = faces.fit(one.images * 3, one.labels * 3)
    assert accepted(model, att.test.images).mean() > 0.5


def test_the_same_picture_under_two_names_is_a_tie(att):
    scores = faces.fit(att.images[:1] * 2, ["a", "b"]).scores(att.images[:1])
    assert scores[0, 0] == pytest.approx(scores[0, 1], abs=1e-5)


def test_ordinary_people_score_about_the_same_whoever_else_is_enrolled(att, att_model):
    grace = read_image(SAMPLES / "people/grace_hopper.jpg")
    (face,) = faces.crop_faces(grace, att_model)
    alone = faces.fit([face], ["A"])
    among = faces.fit([face, *att.train.images[:100]], ["A", *att.train.labels[:100]])
    tried = [resize(grace, 150, 128), *att.test.images[100::20]]
    np.testing.assert_allclose(alone.scores(tried)[:, 0], among.scores(tried)[:, 0], atol=0.05)


def test_the_threshold_rises_with_the_number_of_people():
    galleries = (Gallery(np.ones((people, 1)), np.zeros(people)) for people in (2, 30, 500))
    assert np.all(np.diff([stranger_threshold(each, FaceSteps()) for each in galleries]) > 0)


def test_tight_and_loose_crops_of_a_face_are_recognized(att, att_model):
    face = as_gray(att.test.images[0])
    crops = [face[30:106, 8:84], np.pad(face, 50), np.pad(face, ((20, 300), (250, 40)))]
    assert [match[::2] for match in att_model.classify(crops)] == [("s01", True)] * 3


@pytest.mark.parametrize("step", ["align", "inner", "learned"])
def test_each_step_can_be_switched_off_and_has_a_measured_gain(att, step):
    few = att.train.images[:10], att.train.labels[:10]
    full, without = faces.fit(*few), faces.fit(*few, **{step: False})
    loaded = objects.load_models(model_text(without).encode())
    assert loaded.classify(att.test.images[:1]) == without.classify(att.test.images[:1])
    assert loaded.classify(att.test.images[:1])[0].label == "s01"
    assert not np.allclose(full.scores(few[0]), without.scores(few[0]), atol=0.01)
    rows = [
        row for row in faces.step_gains().rows if row["align"] + row["inner"] + row["learned"] > 1
    ]
    assert next(row for row in rows if not row[step])["Named"] < rows[-1]["Named"]


def test_the_steps_have_pictures(att):
    pictures = faces.step_pictures(att.images[0], 40)
    assert [(picture.shape, picture.dtype) for picture in pictures.values()] == [
        ((40, 40), "u1")
    ] * 3


def test_error_rates_trade_off_and_say_what_they_were_measured_on(att_model):
    accepts, rejects, source = faces.error_rates(np.array([-2, att_model.threshold, 2]))
    assert accepts[0] == rejects[2] == 1
    assert accepts[2] == rejects[0] == 0
    assert 0 < accepts[1] < 0.01
    assert rejects[1] < faces.error_rates(att_model.threshold, pictures=1).false_rejects
    assert "news photos" in source
    assert "crude" in faces.by_skin_lightness().measured_on


def test_two_people_from_tight_crops_are_known_and_the_others_are_not(att, att_model, public_data):
    people = read_collection(public_data / "faces/close-cropped")
    crops, labels = people.images, np.array(people.labels)
    learned = np.concatenate([np.flatnonzero(labels == name)[:5] for name in people.classes[:2]])
    images = att.train.images + [crops[row] for row in learned]
    model = faces.fit(images, [*att.train.labels, *labels[learned]])
    names = np.array([match.label if match.accepted else "" for match in model.classify(crops)])
    is_member = np.isin(labels, people.classes[:2])
    assert np.mean(np.delete(names == labels, learned)[np.delete(is_member, learned)]) >= 0.75
    assert np.mean(names[~is_member] == "") >= 0.95


def test_a_saved_model_gives_the_same_answers(att, att_model, tmp_path):
    objects.save_models(att_model, tmp_path / "model.json")
    loaded = objects.load_models(tmp_path / "model.json")
    assert loaded.classify(att.test.images[:9]) == att_model.classify(att.test.images[:9])


@pytest.mark.parametrize(
    ("count", "labels", "message"),
    [(0, [], "no pictures"), (2, ["a"], "labels"), (5001, ["a"] * 5001, "at most")],
)
def test_bad_training_sets_are_refused(att, count, labels, message):
    with pytest.raises(InputError, match=message):
        faces.fit(att.images[:1] * count, labels)
