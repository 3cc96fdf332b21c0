import io
import zipfile

import numpy as np
import PIL.Image

from visrec.data import exports


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    table = exports.csv_table([["=1+1", " @x", "-a", -1.5, "é"]])
    assert table.decode() == "'=1+1,' @x,'-a,-1.5,é\r\n"


def test_a_cut_out_does_not_hide_the_rest_of_the_photo():
    photo = np.full((1, 2, 3), 99, np.uint8)
    file = exports.png(photo, np.array([[True, False]]))
    assert np.asarray(PIL.Image.open(io.BytesIO(file))).tolist() == [[[99, 99, 99, 255], [0] * 4]]


def test_a_zip_loses_no_file_and_leaves_no_folder():
    names = ["a.png", "A.png", "../a.png", "/b\\c.png"]
    archive = zipfile.ZipFile(io.BytesIO(exports.zip_archive((name, b"x") for name in names)))
    assert archive.namelist() == ["a.png", "A-2.png", "a-3.png", "b/c.png"]
