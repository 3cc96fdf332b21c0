import threading
import time

import pytest

from visrec.ui.server import turns
from visrec.ui.server.turns import Dropped, Need, Turn, WaitingLine


@pytest.fixture
def line(monkeypatch):
    """The line for work, with one place."""
    monkeypatch.setattr(turns, "pages", WaitingLine(1, step_seconds=60))
    monkeypatch.setattr(turns, "work", WaitingLine(1, step_seconds=60))
    return turns.work


def join(visitor, need=Need.RESULT, line=None):
    turn = Turn(line or turns.work, visitor)
    turn.want(need, for_good=True)
    turn.leave(to_wait=True)
    return turn


def order_served(line):
    order = []
    while line.served:
        order.append(line.served[0].visitor)
        line.served[0].leave()
    return "".join(order)


def test_the_most_needed_goes_first_and_equals_go_in_the_order_that_they_asked(line):
    needs = Need.RESULT, Need.AHEAD, Need.LATER, Need.STEPS, Need.RESULT, Need.RESULT
    everyone = [join(visitor, need) for visitor, need in zip("abcdef", needs, strict=True)]
    assert [turn.ahead for turn in everyone] == [0, 5, 4, 3, 1, 2]
    assert order_served(line) == "aefdcb"


def test_work_moves_up_once_a_page_waits_for_it(line):
    _, _, late = join("a"), join("b", Need.LATER), join("c", Need.AHEAD)
    late.want(Need.RESULT)
    assert order_served(line) == "acb"


def test_work_that_was_put_off_holds_up_no_result(line):
    assert all(turn.called.is_set() for turn in (join("a", Need.LATER), join("b")))


def test_work_that_was_put_off_waits_while_pages_do(line):
    first, second = (join(visitor, line=turns.pages) for visitor in "ab")
    later = join("c", Need.LATER)
    first.leave()
    assert not later.called.is_set()
    second.leave()
    assert later.called.is_set()


def test_long_work_keeps_its_place_between_steps_until_it_has_had_its_share(line):
    long, other = join("a"), join("b")
    long.leave(to_wait=True)
    assert line.served == [long]
    long.spent = turns.SHARE_SECONDS
    long.leave(to_wait=True)
    assert line.served == [other]


def test_a_step_that_never_ends_does_not_block_the_line(line):
    stuck, other = join("a"), join("b")
    stuck.began -= line.step_seconds
    line.call_next()
    assert other.called.is_set()


def test_work_that_nobody_needs_rests_in_company_and_is_dropped_in_the_end(line):
    line.places, unwanted = 3, Turn(visitor="b")
    unwanted.heard = {Need.RESULT: time.monotonic() - turns.HEARD_SECONDS}
    other = join("a")
    unwanted.leave(to_wait=True)
    assert not unwanted.called.is_set()
    other.leave()
    assert unwanted.called.is_set()

    unwanted.heard[Need.RESULT] -= turns.DROP_SECONDS
    with pytest.raises(Dropped):
        unwanted.take()


def test_many_threads_never_have_more_places_than_there_are(line):
    line.places, inside, most = 2, set(), []

    def visit(name):
        turn = Turn(visitor=name)
        turn.want(Need.RESULT, for_good=True)
        for _ in range(5):
            turn.take()
            inside.add(name)
            time.sleep(0.001)
            most.append(len(inside))
            inside.remove(name)
        turn.leave()

    threads = [threading.Thread(target=visit, args=[str(n)]) for n in range(12)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(most) == 60
    assert max(most) <= 2
    assert line.served == line.waiting == []
