import io
import tracemalloc
import zipfile

import numpy as np
import PIL.Image

from visrec.data import exports


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    table = exports.csv_table([["=1+1", " @x", "-a", -1.5, "é"]])
    assert table.decode() == "\ufeff'=1+1,' @x,'-a,-1.5,é\r\n"
    assert exports.csv_table([["id", "é"]], bom=False).decode() == "id,é\r\n"


def test_a_cut_out_does_not_hide_the_rest_of_the_photo():
    photo = np.full((1, 2, 3), 99, np.uint8)
    file = exports.png(photo, np.array([[True, False]]))
    assert np.asarray(PIL.Image.open(io.BytesIO(file))).tolist() == [[[99, 99, 99, 255], [0] * 4]]


def test_a_zip_loses_no_file_and_leaves_no_folder():
    names = ["a.png", "A.png", "../a.png", "/b\\c.png"]
    archive = zipfile.ZipFile(io.BytesIO(exports.zip_archive((name, b"x") for name in names)))
    assert archive.namelist() == ["a.png", "A-2.png", "a-3.png", "b/c.png"]


def test_a_cut_out_takes_one_copy_of_the_photo():
    photo, mask = np.zeros((1000, 1000, 3), np.uint8), np.eye(1000, dtype=bool)
    tracemalloc.start()
    exports.png(photo, mask)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * photo.nbytes
