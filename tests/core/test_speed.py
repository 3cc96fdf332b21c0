import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from visrec.core.speed import THREADS, map_on_cores


def test_one_caller_has_every_core_and_gets_results_in_order():
    everyone = threading.Barrier(THREADS, timeout=60)

    def meet(number):
        everyone.wait()
        return -number

    assert list(map_on_cores(meet, range(3 * THREADS))) == [-n for n in range(3 * THREADS)]


def test_many_callers_share_the_same_workers():
    def call(_):
        return set(map_on_cores(lambda _: threading.current_thread(), range(20)))

    with ThreadPoolExecutor(8) as callers:
        assert len(set().union(*callers.map(call, range(8)))) <= THREADS


def test_an_error_stops_the_rest():
    items = iter(range(1000))
    with pytest.raises(ZeroDivisionError):
        list(map_on_cores(lambda number: 1 / number, items))
    assert next(items) == THREADS + 1


OVERLAPPING_LIMITS = """
from threadpoolctl import threadpool_info, threadpool_limits
from visrec.core.speed import one_thread

def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

with threadpool_limits(2, "blas"):
    first, second = one_thread(), one_thread()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert 1 in threads()
    second.__exit__(None, None, None)
    assert threads() == {2}
"""


def test_the_last_of_overlapping_limits_restores_the_threads():
    """In a process of its own: here, work left by an earlier page may be holding the limit."""
    assert subprocess.run([sys.executable, "-c", OVERLAPPING_LIMITS]).returncode == 0
