import numpy as np
import pytest

from visrec.core.reject import (
    equal_error_threshold,
    own_and_rival_scores,
    reject_threshold,
    trade_off,
)


def test_the_threshold_lies_midway_or_balances_the_two_errors():
    assert equal_error_threshold(np.array([0.8, 0.9]), np.array([0.1, 0.4])) == pytest.approx(0.6)
    assert equal_error_threshold(np.array([2.0, 5, 6, 7]), np.array([0.0, 1, 3, 8])) == 4


def test_the_trade_off_runs_from_accepting_all_to_rejecting_all():
    curve = trade_off(np.array([2.0, 3]), np.array([1.0, 2]))
    assert curve.accepted.tolist() == [1, 1, 0.5, 0]
    assert curve.rejected.tolist() == [0, 0.5, 1, 1]


def test_own_and_rival_scores_skip_what_has_nothing_to_compare_with():
    own, rival = own_and_rival_scores(np.array([[5, 1, 2], [3, -np.inf, 4]]), np.array([0, 1]))
    assert (own.tolist(), rival.tolist()) == ([5], [2, 4])


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"reject": 0.5}, 0.2),
        ({"reject": 0.5, "margin": 0.25}, 0.4),
        ({"reject": 0.5, "margin": 0.9, "keep": 0.5}, 0.8),
        ({"keep": 1, "slack": 0.5}, 0.3),
        ({"reject": 0.5, "balance": True}, 0.5),
    ],
)
def test_each_part_of_the_rule(rule, expected):
    known, unknown = np.array([0.6, 0.8, 0.9]), np.array([0.1, 0.2, 0.4])
    assert reject_threshold(known, unknown, **rule) == pytest.approx(expected)
