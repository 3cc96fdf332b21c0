import numpy as np
import pytest

from visrec import InputError
from visrec.skin.color_table import read_color_table


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("120\t150\t200\t1\r\n30\t20\t10\t2\r\n", "BGR"),
        ("200 150 120 1\n10 20 30 0", "rgb"),
        ("200,150,120,skin\n10,20,30,Non-skin", "RGB"),
        ("c1,c2,c3,y\n120,150,200,1\n30,20,10,2", "BGR"),
        ("\ufeffB;G;R;Label\n120;150;200;1\n30;20;10;2", None),
        ("R,G,B,is_skin\n200,150,120,TRUE\n10,20,30,FALSE", "BGR"),  # the header decides
        ("My colors\n\n,result,Red (0-255),Green,Blue\n0,1,200,150,120\n1,2,10,20,30", None),
        ("# R G B label\n2.0e2 150.0 120 1.0\n10 20 30 2.0", None),
        ("r,g,b,class\n0.784,0.588,0.471,1\n0.039,0.078,0.118,0", None),
    ],
)
def test_labeled_tables(text, order):
    table = read_color_table(text.encode(), order=order)
    assert table.colors.dtype == np.uint8
    assert table.colors.tolist() == [[200, 150, 120], [10, 20, 30]]
    assert table.is_skin.tolist() == [True, False]


def test_without_labels_every_row_is_skin():
    assert read_color_table(b"name,R,G,B\narm,9,8,7\nhand,3,2,1").is_skin.tolist() == [True, True]


@pytest.mark.parametrize(
    ("text", "order", "message"),
    [
        ("1,2,3", None, "could be R G B or B G R"),
        ("1,2,3", "HSV", 'not "HSV"'),
        ("1,2", "RGB", "has 2 column"),
        ("1,2,3\n4,256,6", "RGB", r"mine\.csv, line 2: 256 is not a color value"),
        ("1,2,3,1\n4,5,6,7", "RGB", 'line 2: "7" is not a label'),
        ("1,2,3,2", "RGB", "no row as skin"),
        ("R,G,B\n1,2,3\n1,2,5,3", None, "line 3: expected 3 cells, found 4"),
    ],
)
def test_bad_tables(text, order, message):
    with pytest.raises(InputError, match=message):
        read_color_table(text.encode(), "mine.csv", order)


def test_the_uci_table(public_data):
    table = read_color_table(public_data / "archives/Skin_NonSkin.txt", order="BGR")
    assert (len(table.colors), table.is_skin.sum()) == (245_057, 50_859)
    mean = table.colors[table.is_skin].mean(axis=0)
    assert mean == pytest.approx([203.9919385, 146.60111288, 113.86987554])


@pytest.mark.parametrize(
    "text",
    [
        "R,G,B\n1,2,3\nR,G,B\n4,5,6",
        "id,R,G,B\n1,1,2,3\n2,4,5,6",
        "Skin samples 2024\n\n1\t2\t3\n4\t5\t6",
    ],
)
def test_headers_row_numbers_and_dated_titles_are_no_data(text):
    table = read_color_table(text.encode(), order="RGB")
    assert table.colors[table.is_skin].tolist() == [[1, 2, 3], [4, 5, 6]]
