import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from visrec import InputError, faces
from visrec.faces.verification import Claims, split_claims

distances = st.lists(st.integers(0, 12), min_size=1, max_size=20).map(np.float64)


def test_a_case_worked_on_paper():
    claims = Claims(genuine=np.array([1.0, 2, 3, 6]), impostor=np.array([5.0, 7, 8, 9]))
    assert claims.errors(2) == (0, 4, 2, 4)
    assert claims.errors(7) == (2, 4, 0, 4)
    assert claims.equal_error_rate == 0.25


@given(distances, distances)
def test_the_curve_counts_right_and_no_threshold_beats_the_best(genuine, impostor):
    claims = Claims(genuine, impostor)
    thresholds, false_accepts, false_rejects = claims.curve
    errors = [claims.errors(threshold) for threshold in thresholds]
    np.testing.assert_allclose(false_accepts, [each.false_accept_rate for each in errors])
    np.testing.assert_allclose(false_rejects, [each.false_reject_rate for each in errors])
    best = claims.errors(claims.fewest_errors_threshold)
    fewest = min(each.false_accepts + each.false_rejects for each in errors)
    assert best.false_accepts + best.false_rejects == fewest
    truth = [1] * len(genuine) + [0] * len(impostor)
    area = roc_auc_score(truth, -np.r_[genuine, impostor])
    assert np.trapezoid(1 - false_rejects, false_accepts) == pytest.approx(area)


@pytest.mark.parametrize(("impostor", "expected"), [(5, 0), (1, 0.5), (0, 1)])
def test_equal_error_rate_at_the_extremes(impostor, expected):
    assert Claims(np.ones(3), np.full(7, impostor)).equal_error_rate == expected


def test_eigenfaces_have_the_known_equal_error_rate(att):
    model = faces.fit_classic(att.train.images, att.train.labels, rank=40)
    distances = faces.as_distances(model, model.scores(att.test.images))
    claims = faces.every_claim(distances, att.test.labels, model.classes)
    assert (len(claims.genuine), len(claims.impostor)) == (200, 7800)
    assert claims.equal_error_rate == pytest.approx(0.06, abs=0.01)


def test_the_halves_share_no_face_and_both_have_everyone():
    face_number = np.arange(6.0)[:, None].repeat(2, axis=1)
    first, second = split_claims(face_number, list("abab??"), ["a", "b"])
    assert (list(first.genuine), list(second.genuine)) == ([0, 1], [2, 3])
    assert not set(first.impostor) & set(second.impostor)


def test_one_person_has_no_impostors():
    with pytest.raises(InputError, match="at least two people"):
        faces.every_claim(np.zeros((3, 1)), ["a"] * 3, ["a"])
