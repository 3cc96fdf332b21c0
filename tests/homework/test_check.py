import re
import shutil
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from tests.homework.solutions import RIGHT, WRONG
from visrec import InputError, check, homework

MEAN = [203.9919385, 146.60111288, 113.86987554]
T = [
    [-0.55967132, -0.55140969, -0.61863993],
    [-0.66160005, -0.15224734, 0.73423847],
    [0.49905249, -0.82022442, 0.2796042],
]
verdict_on = cache(check)


@pytest.mark.parametrize(("name", "solution"), RIGHT, ids=[name for name, _ in RIGHT])
def test_right_solutions_pass(name, solution):
    assert check(name, solution)


@pytest.mark.parametrize(
    ("name", "words", "solution"), WRONG, ids=[f"{n} {w}" for n, w, _ in WRONG]
)
def test_each_mistake_is_named(name, words, solution):
    verdict = verdict_on(name, solution)
    assert not verdict
    assert re.search(words, verdict.message)
    assert not re.search(r"\d\.\d", verdict.message)  # no part of the answer


def test_every_step_and_mistake_has_a_solution_above():
    said = [(name, verdict_on(name, solution).message) for name, _, solution in WRONG]
    for name, question in homework.questions().items():
        assert name in dict(RIGHT)
        for mistake in question.mistakes:
            assert any(mistake.advice in text for step, text in said if step == name), mistake


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("skin.mean", MEAN, "is right"),
        ("skin.mean", [204, 147, 114], "is right"),
        ("skin.mean", [204, 146, 114], "1 of 3 places, first at [1]"),
        ("skin.mean", [200, 150, 110], "3 of 3"),
        ("skin.mean", np.add(MEAN, 0.05), "3 of 3"),
        ("skin.mean", MEAN[::-1], "BGR"),
        ("skin.mean", [123.18, 132.51, 125.07], "every row"),
        ("skin.mean", MEAN[:2], "shape (2,)"),
        ("skin.C", np.zeros((3, 3)), "9 of 9"),
        ("skin.eigenvalues", [2.11e8, 1.34e7, 1.30e6], "is right"),
        ("skin.eigenvalues", [2.11e8, 1.34e7, 0], "1 of 3"),
        ("skin.T", T, "is right"),
        ("skin.T", np.round(T, 2) * [[1], [-1], [-1]], "is right"),
        ("skin.T", np.round(T), "9 of 9"),
        ("skin.T", np.multiply(T, [1, -1, 1]), "not right"),
        ("skin.T", np.transpose(T), "columns for rows"),
        ("skin.T", np.fliplr(T).round(4), "BGR"),
        ("skin.T", None, "blank"),
        ("skin.T", [[1, 2], [3]], "one array"),
        ("skin.T", {"T": T}, "one array"),
        ("skin.T", [np.nan], "NaN"),
        ("skin.T", [], "empty"),
        ("skin.T", ["a", "b"], "text"),
        ("svd.MtM", [[39, 57, 60], [57, 118, 53], [60, 53, 128]], "first at [2, 2]"),
    ],
)
def test_values_offline(name, value, words):
    verdict = check(name, value)
    assert words in str(verdict)
    assert bool(verdict) == (words == "is right")
    assert not re.search("203|146|113|0.55", str(verdict))


def test_the_courses_own_data_count_once_downloaded(public_data, tmp_path, monkeypatch):
    assert not check("faces.error", 24483.80)
    monkeypatch.setenv("VISREC_CACHE", str(tmp_path))
    for file in "Skin_NonSkin.txt", "faces.zip", "cs558s18_hw4.zip":
        shutil.copy(public_data / "archives" / file, tmp_path)
    assert "Yale" in check("faces.error", 24483.80).message
    assert check("faces.error", 5608.17, r=200)
    assert homework.data("faces").X.shape == (540, 2500)
    assert check("skin.colors", homework.data("skin").colors)
    assert check("skin.T", T)
    right = list(homework.data("scenes").test.labels)
    assert "2 of 12" in check("scenes.labels", right).message


def test_own_data_and_repeated_eigenvalues():
    M = [[2, -1, -1], [-1, 2, -1], [-1, -1, 2]]
    V = np.array([[1, 1], [-1, 1], [0, -2]]) / np.sqrt([2, 6])
    assert check("svd.V", V, M=M)
    assert check("svd.rank1", 3 * np.outer(V[:, 1], V[:, 1]), M=M)
    assert not check("svd.V", V[:, [0, 0]], M=M)
    assert not check("svd.rank1", np.outer(V[:, 1], V[:, 1]), M=M)
    assert check("skin.mean", [1.5, 2, 2], colors=[[1, 2, 3], [2, 2, 1]])


def test_a_function_may_fail_or_change_its_arguments():
    def vandal(colors):
        colors[:] = 0
        return colors[0, 7]

    verdict = check("skin.mean", vandal)
    assert re.search(r"called with \(colors\).*IndexError.*colors\[0, 7\]", str(verdict))
    assert homework.data("skin").colors.any()
    assert "&lt;lambda&gt;" in check("skin.mean", lambda: 0)._repr_html_()


@pytest.mark.parametrize(
    ("name", "own", "words"),
    [("skin.t", {}, "skin.T"), ("mean", {}, "skin.mean"), ("svd.V", {"X": 1}, "from M, not X")],
)
def test_a_wrong_question(name, own, words):
    with pytest.raises(InputError, match=words):
        check(name, 1, **own)


@pytest.mark.parametrize("name", ["skin.T", "skin.mask", "scenes.histogram", "sky.words", "svd.U"])
@given(arrays(float, array_shapes(min_dims=0, max_side=5), elements=st.floats()))
def test_any_array_gets_a_verdict(name, answer):
    assert "not right" in str(check(name, answer))


def test_importing_visrec_loads_no_method():
    code = "import sys, visrec; print([*{'sklearn', 'plotly', 'visrec.skin'} & set(sys.modules)])"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"[]"
