import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from visrec import InputError
from visrec.ui.server import cache, store, workspace
from visrec.ui.server.cache_keys import key_of
from visrec.ui.server.uploads import File


def counting():
    calls = []

    @cache.cached("Counting")
    def work(value, delay=0):
        calls.append(value)
        time.sleep(delay)
        if value == "bad":
            raise InputError("Bad.")
        return len(calls)

    return work, calls


def fill(some_store, key):
    job, is_new = some_store.claim(key)
    if is_new:
        job.size = 1_000_000
        job.future.set_result(None)


def test_one_changed_pixel_of_a_large_mask_is_another_key():
    mask = np.zeros((2000, 2000), bool)
    before = key_of(mask)
    mask[1234, 567] = True
    assert key_of(mask) != before


def test_only_samples_and_settings_are_shared():
    sample, upload = File("a", b"1", shared=True), File("a", b"1")
    assert key_of((sample, 20, "RGB", {"k": (1.5, None)})).shared
    assert not any(key_of((sample, [own])).shared for own in (upload, b"1", np.zeros(1)))
    assert key_of(sample) != key_of(upload)


def test_many_callers_wait_for_one_computation():
    work, calls = counting()
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: work("together", 0.05), range(8)))
    assert (results, calls) == ([1] * 8, ["together"])


def test_an_upload_s_result_is_not_kept_for_everyone():
    work, _ = counting()
    first, second = (cache.context_for(workspace.Workspace(), store.Job()) for _ in range(2))
    mine = File("mine", b"1")
    assert [visitor.run(work, mine) for visitor in (first, second, first)] == [1, 2, 1]


def test_bad_input_is_refused_again_without_the_work():
    work, calls = counting()
    for _ in range(2):
        with pytest.raises(InputError, match="Bad"):
            work("bad")
    assert calls == ["bad"]


def test_a_full_store_drops_what_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr(store, "IN_USE_SECONDS", 0)
    full = store.Store(megabytes=1)
    for key in "abcadef":
        fill(full, key)
    assert [full.claim(key)[1] for key in "feb"] == [False, False, True]


def test_a_class_over_its_budget_keeps_what_each_page_shows():
    first, second = store.Store(megabytes=32), store.Store(megabytes=32)
    for key in "abc":
        fill(first, key)
        fill(second, key)
    store.evict({first: first.jobs["a"].used, second: second.jobs["c"].used}, megabytes=0)
    assert ([*first.jobs], [*second.jobs]) == (["a", "b", "c"], ["c"])
