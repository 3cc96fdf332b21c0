import numpy as np

from visrec.data.arrays import resize
from visrec.data.strokes import Stroke, paint

LINE = Stroke("brush", True, 0.05, ((0.1, 0.2), (0.9, 0.2)))
LASSO = Stroke("lasso", False, 0, ((0, 0.5), (1, 0.5), (1, 1), (0, 1)))


def test_brush_and_lasso_paint_their_classes():
    mask, known = paint([LINE, LASSO], (100, 200))
    assert [mask[20, 100], mask[75, 100], mask[40, 100]] == [True, False, False]
    assert [known[20, 100], known[75, 100], known[40, 100]] == [True, True, False]


def test_erase_and_clear_take_paint_away():
    erased = paint([LINE, LINE._replace(tool="erase")], (100, 200))[1]
    cleared = paint([LASSO, Stroke("clear", False, 0, ()), LINE], (100, 200))[1]
    assert not erased.any()
    np.testing.assert_array_equal(cleared, paint([LINE], (100, 200))[1])


def test_strokes_mean_the_same_at_any_size():
    small, large = paint([LINE], (100, 200))[0], paint([LINE], (1000, 2000))[0]
    assert np.mean(resize(large, 100, 200) == small) > 0.98
