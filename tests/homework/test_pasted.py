import io

import numpy as np
import pandas
import pytest

from visrec import InputError, check, homework, skin
from visrec.data.exports import png
from visrec.homework.reader import read_file, read_text

T = skin.textbook().transform
COUNTS = homework.questions()["scenes.histogram"].solve(homework.data("scenes").image).ravel()


def saved(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("skin.T", str(T)),
        ("skin.T", repr(T.astype(np.float32))),
        ("skin.T", str(T.tolist())),
        ("skin.T", pandas.DataFrame(T).to_csv()),
        ("skin.T", pandas.DataFrame(T, columns=[*"RGB"]).to_csv(sep=";", decimal=",", index=False)),
        ("skin.mean", str(tuple(skin.textbook().mean))),
        ("skin.mean", "mean = [203.99, 146.60, 113.87]"),
        ("skin.mean", "203.99\n146.60\n113.87"),
        ("skin.mean", "Homework 1\nSaved 2026-03-01\n,,\nR,G,B\n203.99,146.60,113.87"),
        ("skin.eigenvalues", "ans =\n\n   1.0e+08 *\n\n    2.1097    0.1340    0.0130\n"),
        ("scenes.histogram", str(COUNTS)),
        ("scenes.histogram", repr(COUNTS / COUNTS.sum())),
    ],
)
def test_what_programs_print(name, text):
    assert check(name, text)


@pytest.mark.parametrize(
    "text", ["['a b' 'c']", "array(['a b', 'c'], dtype='<U3')", "a b,c\n", "a b\r\nc", '"a b"\n"c"']
)
def test_labels(text):
    assert read_text(text, is_labels=True).values.tolist() == ["a b", "c"]


def test_numbers_as_labels_and_truths_as_numbers():
    assert read_text("[ 1 10\n  2]", is_labels=True).values.tolist() == [1, 10, 2]
    assert read_text(str(np.eye(2) > 0)).values.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no numbers"),
        (str(np.zeros(2000)), "left out"),
        ("1 2\n3", "Row 2, column 2"),
        ("1" * 500 + "[1]", "around its rows"),
        ("1 " * 500_001, "characters"),
        ("np.ones(3) * 2", "not a number"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read(text, words):
    verdict = check("skin.mean", text)
    assert not verdict
    assert words in verdict.message


def test_files():
    given = homework.data("skin")
    mask = homework.questions()["skin.mask"].solve(given.photo, given.mean, given.T)
    assert check("skin.mask", read_file(png(mask), "mask.png"))
    assert check("skin.T", read_file(saved(T), "T.npy"))
    assert check("skin.T", read_file(str(T).encode("utf-8-sig"), "T.txt"))
    for data in saved(T)[:-9], saved(T)[:20], saved(np.array([{}])):
        with pytest.raises(InputError, match="damaged, or is no plain array"):
            read_file(data, "T.npy")
