import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from scripts import fit_skin
from visrec import skin
from visrec.skin import uci


def test_textbook_model_has_the_reference_values():
    model = skin.textbook()
    assert model.count == 50_859
    assert_allclose(model.mean, [203.9919385, 146.60111288, 113.86987554])
    assert_allclose(model.gram[0], [72270938.69478, 65925890.45628, 66715907.64897])
    assert_allclose(model.eigenvalues, [210968949.809, 13401015.178, 1296487.322])
    expected = [
        [-0.55967132, -0.55140969, -0.61863993],
        [-0.66160005, -0.15224734, 0.73423847],
        [0.49905249, -0.82022442, 0.2796042],
    ]
    assert_allclose(model.transform, expected, atol=1e-7)


def test_changing_a_model_leaves_the_shipped_one_alone():
    skin.textbook().mean[:] = 0
    assert skin.textbook().mean.all()


def test_drawn_colors_are_repeatable_and_resemble_the_table():
    colors = skin.training_colors(20_000)
    assert (colors.shape, colors.dtype) == ((20_000, 3), np.uint8)
    assert_array_equal(colors, skin.training_colors(20_000))
    model, refitted = skin.textbook(), skin.fit_colorspace(colors)
    assert_allclose(refitted.mean, model.mean, atol=1)
    assert_allclose(refitted.transform, model.transform, atol=0.02)


def test_textbook_model_rejects_nearly_all_non_skin_colors():
    assert skin.textbook().segment(uci.non_skin_colors(20_000)[None]).mean() < 0.004


def test_script_reproduces_the_shipped_files(public_data):
    files = fit_skin.fit(public_data / "archives" / "Skin_NonSkin.txt")
    assert len(files) == 2
    for path, arrays in files.items():
        with np.load(path) as shipped:
            assert set(shipped) == set(arrays)
            for name, refitted in arrays.items():
                rounding = 1 if shipped[name].dtype == np.int8 else 0
                assert_allclose(shipped[name], refitted, rtol=1e-10, atol=rounding)
