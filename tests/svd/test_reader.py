import numpy as np
import pytest

from visrec import InputError
from visrec.svd.reader import read_matrix


@pytest.mark.parametrize(
    "text",
    [
        "1 -2 0.5\n4 5 6\n",
        "1\t−2\t0,5\r\n4\t5\t6",
        "1, -2, 1/2\n\n4, 5, 6",
        "M = np.array([[1, -2, .5],\n   [4, 5, 6]])",
        "[[ 1.  -2.\n   0.5]\n [ 4.   5.   6. ]]",
        "[1 -2 0.5; 4 5 6];",
        "[1,-2,0.5;4,5,6]",
        "1 -2 0.5; 4 5 6",
        "1,-2,0.5;4,5,6",
        "1 –2 1/2\n4 5 6",
        "0.5*[2 -4 1; 8 10 12]",
        "A = (1/2) [2 −4 1; 8 10 12]",
        "-[-1 2 -.5; -4 -5 -6]",
        "[1 4; -2 5; 0.5 6]'",
        "[2 8; -4 10; 1 12].' / 2;",
        "2 * np.array([[1, 4], [-2, 5], [.5, 6]], dtype=float).T * 0.5",
        "np.array([1, -2, .5]; [4, 5, 6])",
        "```\n[1 -2 0.5\n 4 5 6]\n```",
        "1 -2 0.5;\n4 5 6;",
        "1, -2, 0.5\n4 5 6",
    ],
)
def test_notations(text):
    assert read_matrix(text).tolist() == [[1, -2, 0.5], [4, 5, 6]]


@pytest.mark.parametrize("shape", [(1, 1), (1, 12), (12, 1), (12, 12)])
def test_shapes(shape):
    matrix = np.arange(np.prod(shape)).reshape(shape) / 4
    assert np.array_equal(read_matrix(str(matrix)), matrix)
    assert np.array_equal(read_matrix("\n".join(" ".join(map(str, row)) for row in matrix)), matrix)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,,3\n4,5,6", "Row 1, column 2 is empty"),
        ("1 2 3\n4 5", "Row 2, column 3 is empty"),
        ("x 2\n3 4", 'Row 1, column 1 holds "x"'),
        ("x 2\n3 4 5", 'Row 1, column 1 holds "x"'),
        ("x\n3\n4", 'Row 1, column 1 holds "x"'),
        ("1 2\n3 1/0", 'Row 2, column 2 holds "1/0"'),
        ("0,5;1.800", "one decimal mark"),
        ("2,1;1,2", r"Write \[2,1;1,2\] or \[2.1 1.2\]"),
        ("inv([1 2; 3 4])", 'has "inv\\("'),
        ("[1 2; 3 4]^2", 'has "\\^2"'),
        ("[1 2; 3 4] + 1", 'has "\\+ 1"'),
        ("[1 2] * [3 4]", 'has "\\*"'),
        ("2/[1 2]", 'has "2/"'),
        ("[1 2]/0", 'has "/0"'),
        ("[1 2]\n3 4", 'has "3 4"'),
        ("[[1; 2] [3; 4]]", "around its rows"),
        ("np.array([[1.5, 2]], dtype=int)", "dtype=int"),
        ("1e300*[1e300]", "too large"),
        ("1 nan", 'column 2 holds "nan"'),
        ("1\n" * 13, "13 rows"),
        ("1 " * 9000, "too long"),
        (" ", "no numbers"),
    ],
)
def test_the_bad_cell_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_matrix(text)
