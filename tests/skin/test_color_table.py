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
        ("R,G,B,non_skin\n200,150,120,0\n10,20,30,1", None),
        ("R,G,B,Is not skin?\n200,150,120,no\n10,20,30,yes", None),
        ("R,G,B,skin tone,label\n200,150,120,2,skin\n10,20,30,1,non-skin", None),
        ("R,G,B,what\n200,150,120,skin\n10,20,30,background", None),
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
        ("R,G,B,y\n9,9,9,1\n8,8,8,2\n7,7,7,", None, "line 4: the label is empty"),
        ("person,R,G,B\n1,9,9,9\n2,8,8,8", None, 'label="person" or label=False'),
        ("R,G,B,Haut\n9,9,9,ja\n8,8,8,nein\n7,7,7,ja", None, 'label="Haut"'),
        ("R,G,B,label,class\n9,9,9,1,0", None, '"label", "class"'),
        ("R,G,B,label (0 = skin)\n9,9,9,1\n8,8,8,0", None, "Choose the labels"),
        ("R,G,B\n0.8,0.6,0.4", None, "scale=1 or scale=255"),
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


def test_decimals_are_kept():
    table = read_color_table(b"R;G;B\n200,5;150,5;120,5\n100,5;70,5;60,5")
    assert table.colors.mean(axis=0).tolist() == [150.5, 110.5, 90.5]


def test_options_decide_and_the_reading_says_so():
    text = b"person,r,g,b\n1,0.784,0.588,0.471\n2,0.039,0.078,0.118"
    table = read_color_table(text, label="Person", skin="2", scale=1)
    assert table.colors.round().tolist() == [[200, 150, 120], [10, 20, 30]]
    assert table.is_skin.tolist() == [False, True]
    assert 'from 0 to 1. 1 of 2 rows are skin, going by "person"' in table.reading
    assert read_color_table(text, label=False, scale=1).is_skin.all()
