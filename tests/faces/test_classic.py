import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier

from visrec import InputError, faces, objects
from visrec.faces.face_sets import first_of_each
from visrec.faces.sweep import rankings_by_rank

METHODS = ["nearest", "logistic", "fisher"]


def sides(collection):
    train, test = collection.train, collection.test
    return train.images, train.labels, test.images, test.labels


def names(model, images):
    return np.array([match.label for match in model.classify(images)])


@pytest.mark.parametrize(("rank", "expected"), [(10, 0.84), (40, 0.885)])
def test_nearest_face_has_the_reference_accuracy(att, rank, expected):
    model = faces.fit_classic(att.train.images, att.train.labels, rank)
    assert np.mean(names(model, att.test.images) == att.test.labels) == expected


def test_logistic_regression_has_the_reference_accuracy(yale):
    accuracy = faces.accuracy_by_rank(*sides(yale))
    assert accuracy.shape == (200,)
    assert 0.79 <= accuracy[9] <= 0.83
    assert 0.95 <= accuracy[199] <= 0.97


def test_the_nearest_score_is_minus_the_mean_squared_error(att):
    model = faces.fit_classic(att.images[:20:10] + att.images[20:21], ["a", "b", "c"], rank=2)
    known, probe = model.describer.project([att.images[10], att.images[35]])
    assert model.scores([att.images[35]])[0, 1] == pytest.approx(-np.mean((known - probe) ** 2))


def test_fisherfaces_agree_with_scikit_learn(att):
    model = faces.fit_classic(att.train.images, att.train.labels, 50, "fisher")
    train, test = model.features(att.train.images), model.features(att.test.images)
    lda = LinearDiscriminantAnalysis(solver="eigen").fit(train.astype(float), att.train.labels)
    axes = (lda.scalings_ / np.linalg.norm(lda.scalings_, axis=0))[:, :39]
    expected = KNeighborsClassifier(1).fit(train @ axes, att.train.labels).predict(test @ axes)
    assert (names(model, att.test.images) == expected).all()


@pytest.mark.parametrize("method", METHODS)
def test_the_curve_is_a_fit_at_each_rank_and_level_past_the_last(att, method):
    few = first_of_each(att.where(lambda item: item.label <= "s08"), 3)
    accuracy = faces.accuracy_by_rank(*sides(few), max_rank=30, method=method)
    assert len(accuracy) == 30
    for rank in (1, 2, 7, 23, 30):
        model = faces.fit_classic(few.train.images, few.train.labels, rank, method)
        assert accuracy[rank - 1] == np.mean(names(model, few.test.images) == few.test.labels)


@pytest.mark.parametrize("method", METHODS)
def test_a_face_space_that_is_already_fitted_gives_the_same_model(att, method):
    images, labels = att.images[:30], att.labels[:30]
    space, plain = faces.fit_eigenfaces(images, 20), faces.fit_classic(images, labels, 5, method)
    for projected in (None, space.project(images)):
        model = faces.fit_classic(
            images, labels, 5, method, eigenfaces=space, coefficients=projected
        )
        assert model.threshold == pytest.approx(plain.threshold)
        np.testing.assert_allclose(model.scores(images), plain.scores(images), rtol=1e-5, atol=1e-3)


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_model_gives_the_same_answers(att, method, tmp_path):
    model = faces.fit_classic(att.images[:30], att.labels[:30], 3, method)
    objects.save_models(model, tmp_path / "model.json")
    loaded = objects.load_models(tmp_path / "model.json")
    assert loaded.classify(att.images[25:35]) == model.classify(att.images[25:35])


@pytest.mark.parametrize("method", ["nearest", "logistic"])
def test_one_picture_a_person(att, method):
    model = faces.fit_classic(att.images[::10], att.labels[::10], 200, method)
    matches = model.classify(att.images[::10])
    assert [match.label for match in matches] == att.labels[::10]
    assert all(match.accepted for match in matches)


def test_one_person_by_nearest_face(att):
    model = faces.fit_classic(att.images[:5], att.labels[:5])
    assert {match.label for match in model.classify(att.images[5:15])} == {"s01"}
    assert np.isfinite(model.threshold)


@pytest.mark.parametrize(
    ("pictures", "method", "message"),
    [
        (slice(0, 50, 10), "fisher", "two pictures of someone"),
        (slice(0, 5), "fisher", "two people"),
        (slice(0, 5), "logistic", "at least two"),
        (slice(0, 20), "svm", "Unknown method"),
    ],
)
def test_says_what_a_method_needs(att, pictures, method, message):
    with pytest.raises(InputError, match=message):
        faces.fit_classic(att.images[pictures], att.labels[pictures], method=method)


def test_fisherfaces_say_that_copies_are_not_enough(att):
    with pytest.raises(InputError, match="differ"):
        faces.fit_classic(att.images[:30:10] * 2, att.labels[:30:10] * 2, method="fisher")


@pytest.mark.parametrize("method", METHODS)
def test_the_rankings_at_a_rank_are_those_of_its_model(att, method):
    few = att.where(lambda item: item.label <= "s06")
    space = faces.fit_eigenfaces(few.train.images, 8)
    train, test = space.project(few.train.images), space.project(few.test.images)
    people, scores, thresholds = rankings_by_rank(method, train, np.arange(30) // 5, test, few=2)
    model = faces.fit_classic(few.train.images, few.train.labels, 5, method)
    expected = model.scores(few.test.images)
    np.testing.assert_array_equal(people[4], np.argsort(-expected)[:, :2])
    np.testing.assert_allclose(scores[4, :, 0], expected.max(axis=1), rtol=1e-2, atol=1e-2)
    assert thresholds[4] == pytest.approx(model.threshold, rel=1e-4)
