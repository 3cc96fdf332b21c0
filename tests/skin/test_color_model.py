import numpy as np
import pytest

from visrec import InputError, skin
from visrec.skin.color_table import read_color_table


def test_plain_colors_are_not_skin():
    colors = [[0, 0, 0], [255, 255, 255], [128, 128, 128], [255, 0, 0], [0, 160, 0], [0, 0, 255]]
    assert not skin.is_skin(colors).any()


@pytest.mark.parametrize("kind", [np.uint8, np.int64, np.float32])
def test_any_number_type_gives_the_same_answer(kind):
    colors = np.array([[96, 65, 52], [255, 255, 0], [234, 218, 186]], kind)
    assert skin.is_skin(colors).tolist() == [True, False, True]


def test_no_colors_give_no_answers():
    assert skin.is_skin(np.empty((0, 3))).shape == (0,)


@pytest.mark.parametrize("colors", [[1, 2, 3], [[1, 2, -3]], [["a", "b", "c"]]])
def test_bad_colors_are_refused(colors):
    with pytest.raises(InputError, match="Expected RGB colors"):
        skin.is_skin(colors)


def test_measured_skin_is_accepted_and_the_tables_non_skin_is_not(public_data):
    measured = np.loadtxt(public_data / "skin/measured-colors.csv", delimiter=",", skiprows=1)
    assert skin.is_skin(measured[:, :3]).mean() >= 0.97
    assert skin.is_skin(measured[measured[:, 3] < 40, :3]).mean() >= 0.97
    table = read_color_table(public_data / "archives/Skin_NonSkin.txt", order="BGR")
    assert skin.is_skin(table.colors[~table.is_skin]).mean() <= 0.03
