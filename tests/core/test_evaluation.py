import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from visrec import InputError
from visrec.core.classifier import Match
from visrec.core.evaluation import evaluate, evaluate_matches, wilson_interval

ACTUAL = ["mug", "mug", "pen", "pen", "cat", "dog"]
MATCHES = [
    Match("mug", 0.9, True),
    Match("pen", 0.8, True),
    Match("pen", 0.7, True),
    Match("pen", 0.1, False),
    Match("mug", 0.2, False),
    Match("mug", 0.6, True),
]


def test_a_case_worked_on_paper():
    result = evaluate_matches(ACTUAL, MATCHES, ["mug", "pen"])
    assert (result.rows, result.columns) == (("mug", "pen", "unmodeled"), ("mug", "pen", "reject"))
    assert result.counts.tolist() == [[1, 1, 0], [0, 1, 1], [1, 0, 1]]
    assert (result.accuracy, result.closest_accuracy) == (0.5, 0.75)
    assert result.mistakes.tolist() == [1, 3, 5]
    assert result.in_cell(2, 0).tolist() == [5]
    assert result.per_class()[2] == ("unmodeled", 2, 1, 0.5, 0.5, 0.5)


def test_without_rejection_every_unmodeled_item_is_wrong():
    result = evaluate_matches(ACTUAL, MATCHES, ["mug", "pen"], reject=False)
    assert result.counts.tolist() == [[1, 1], [0, 2], [2, 0]]
    assert result.right == 3


def test_classes_may_be_called_reject_and_unmodeled():
    result = evaluate(["reject", "x"], ["reject", "unmodeled"], ["reject"], accepted=[False, True])
    assert (result.rows[-1], result.columns[-1]) == ("(unmodeled)", "(reject)")
    assert result.right == 0


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcd")), min_size=1))
def test_figures_agree_with_scikit_learn(pairs):
    actual, predicted = zip(*pairs, strict=True)
    classes = list("abcd")
    result = evaluate(actual, predicted, classes)
    assert np.array_equal(result.counts, confusion_matrix(actual, predicted, labels=classes))
    theirs = precision_recall_fscore_support(
        actual, predicted, labels=classes, zero_division=np.nan
    )
    ours = [(row.precision, row.recall, row.f1, row.tested) for row in result.per_class()]
    np.testing.assert_allclose(np.array(ours, float).T, theirs)


@pytest.mark.parametrize(("right", "total"), [(0, 1), (10, 12), (30, 30), (30_000, 39_774)])
def test_the_interval_agrees_with_scipy(right, total):
    expected = binomtest(right, total).proportion_ci(method="wilson")
    assert wilson_interval(right, total) == pytest.approx(tuple(expected))


def test_nothing_to_test_is_said_clearly():
    with pytest.raises(InputError, match="nothing to test"):
        evaluate([], [], ["mug"])


def test_a_matrix_of_many_classes_keeps_the_confused_ones():
    actual = [f"c{n}" for n in range(5_000)] + ["c7"]
    result = evaluate(actual, [*actual[:-1], "c4000"])
    matrix = result.matrix(limit=2)
    assert [result.rows[row] for row in matrix.rows] == ["c7", "c4000"]
    assert matrix.shares.tolist() == [[0.5, 0.5], [0, 1]]


def test_training_items_can_be_counted_after_the_test_items():
    parts = (
        evaluate_matches(ACTUAL[cut], MATCHES[cut], ["mug", "pen"])
        for cut in (slice(4), slice(4, 6))
    )
    joined = next(parts).followed_by(next(parts))
    assert joined.counts.tolist() == [[1, 1, 0], [0, 1, 1], [1, 0, 1]]
    assert joined.scores.tolist() == [match.score for match in MATCHES]


def test_the_matrix_keeps_the_order_of_given_classes_and_is_natural_otherwise():
    actual = ["s2", "s10", "s10", "s1", "s1", "s1"]
    assert evaluate(actual, actual).classes == ("s1", "s2", "s10")
    assert evaluate(actual, actual, ["s1", "s10", "s2"]).counts.diagonal().tolist() == [3, 2, 1]
