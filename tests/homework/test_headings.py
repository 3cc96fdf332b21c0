"""A pasted table is read by its headings."""

import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from visrec import check, homework, skin

FIT = skin.textbook()
RGB = ["Red", "Green", "Blue"]
MEAN = pandas.Series(FIT.mean, RGB)
T = pandas.DataFrame(FIT.transform, ["PC1", "PC2", "PC3"], RGB)
C = pandas.DataFrame(FIT.gram, RGB, RGB)

WRITERS = {
    "csv": lambda table: table.to_csv(),
    "semicolons": lambda table: table.to_csv(sep=";", decimal=","),
    "tabs": lambda table: table.to_csv(sep="\t", index_label="index"),
    "printed": str,
}


def answer(name):
    asked, data = homework.questions()[name], homework.data(name.partition(".")[0])
    return asked.solve(*(getattr(data, each) for each in asked.parameters))


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("skin.mean", MEAN[::-1]),
        ("skin.mean", MEAN[::-1].to_frame().T),
        ("skin.mean", pandas.Series(FIT.mean)),
        ("skin.T", T.iloc[[2, 0, 1], [1, 2, 0]]),
        ("skin.T", T.reset_index(drop=True).iloc[:, ::-1]),
        ("skin.T", pandas.DataFrame(FIT.transform[:, ::-1]).iloc[:, ::-1]),
        ("skin.C", C.iloc[::-1, ::-1]),
        ("skin.C", C.iloc[::-1, ::-1].reset_index(drop=True)),
    ],
)
def test_a_table_from_pandas_in_any_order(name, table, write):
    assert (verdict := check(name, write(table))), verdict


@pytest.mark.parametrize(
    "text",
    [
        "B,G,R\n113.87,146.60,203.99",
        "mean_g;mean_r;mean_b\n146,60;203,99;113,87",
        "Blue [0-255],Red [0-255],Green [0-255],n\n113.87,203.99,146.60,50859",
        "| B | G | R |\n|---|---|---|\n| 113.87 | 146.60 | 203.99 |",
        "B G R\n[113.87 146.60 203.99]",
        "B = 113.87\nG = 146.60\nR = 203.99",
        "0,1,2\n203.99,146.60,113.87",
        "1\t203.99\n2\t146.60\n3\t113.87",
    ],
)
def test_a_typed_table(text):
    assert (verdict := check("skin.mean", text)), verdict


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("B,G,R\n203.99,146.60,113.87", 'read in the order "R", "G", "B"'),
        ("R,G,B\n113.87,146.60,203.99", "BGR order"),
        ("Grün,Rot,Blau\n146.60,203.99,113.87", '"Grün", "Rot", "Blau" were read in the order in'),
        ("R,G,B\nabout 204,146.60,113.87", 'holds "about 204"'),
        ("0 1.5\n1 2.5", "numbering of its rows or columns was left out"),
    ],
)
def test_a_wrong_answer_says_how_it_was_read(text, words):
    verdict = check("skin.mean", text)
    assert not verdict
    assert words in verdict.message


def test_numbers_that_only_look_like_numbering_stay():
    assert check("svd.MtM", "1 2\n2 5", M=[[1, 2], [0, 1]])


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_classes_in_another_order(write):
    given = {"actual": [*"aabbc"], "predicted": [*"abbcc"], "classes": [*"cab"]}
    table = pandas.crosstab(np.array(given["actual"]), np.array(given["predicted"]))
    assert check("objects.confusion", write(table), **given)
    assert "Transpose" in check("objects.confusion", write(table.T), **given).message


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_labels_in_a_table(write):
    labels = answer("scenes.labels")
    tables = [
        pandas.Series(labels),
        pandas.DataFrame({"label": labels}),
        pandas.DataFrame({"predicted": labels, "label": labels[::-1]}),
    ]
    assert all(check("scenes.labels", write(table)) for table in tables)


def test_a_label_that_is_not_in_the_data_is_named():
    assert '"Indoor"' in check("scenes.labels", "Indoor\n" * 11).message


PIECES = [*"RGB012,;|=[] \t\n\n", '""', "id", "label", "v1", "v2", "0,5", "1.0e+03 *", "nan"]


@pytest.mark.parametrize("name", ["skin.T", "scenes.labels"])
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_table_gets_a_verdict(name, text):
    assert "not right" in str(check(name, text))


def test_a_long_row_over_many_short_ones_is_refused():
    assert "Row 2, column 2 is empty" in check("skin.T", "2 " * 9000 + "\n2" * 9000).message
