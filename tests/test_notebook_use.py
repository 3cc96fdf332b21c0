"""The library as a student meets it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import visrec
from visrec import InputError, faces, recipes, skin, sky, svd
from visrec.core.evaluation import evaluate
from visrec.data.exports import png

FACES = np.random.default_rng(0).integers(0, 256, (6, 8, 8), np.uint8)
X = FACES.reshape(6, 64)


@pytest.mark.parametrize(
    ("given", "scale"),
    [
        (X, 1),
        (X.astype(int), 1),
        (X / 255, 255),
        (list(X * 1.0), 1),
        (FACES / 255, 255),
        ([np.dstack([face / 2] * 3) for face in FACES], 2),
    ],
)
def test_eigenfaces_of_matrices_and_floats(given, scale):
    usual, space = faces.fit_eigenfaces(FACES, 3), faces.fit_eigenfaces(given, 3)
    assert space.shape == (8, 8)
    assert_allclose(space.components, usual.components, atol=1e-9)
    assert_allclose(scale * space.project(given), usual.project(FACES), atol=1e-6)


def test_rows_that_are_not_square():
    assert faces.fit_eigenfaces(X[:, :48], 2, shape=(6, 8)).mean_face.shape == (6, 8)
    assert faces.fit_eigenfaces(X[:, :48] * 1.0, 2).components.shape == (2, 48)


@pytest.mark.parametrize(
    ("given", "shape", "words"),
    [
        (X[:, :48], None, "one picture"),
        (X, (5, 5), "25 numbers"),
        (X * np.nan, None, "finite"),
        (FACES * np.nan, None, "finite"),
    ],
)
def test_what_is_no_set_of_faces(given, shape, words):
    with pytest.raises(InputError, match=words):
        faces.fit_eigenfaces(given, 2, shape=shape)


def test_a_gray_file_keeps_every_level():
    levels = np.arange(256, dtype=np.uint8).reshape(16, 16)
    assert_array_equal(visrec.read_image(png(levels), gray=True), levels)


def test_yale_as_the_assignments_matrix(public_data):
    yale = visrec.read_collection(public_data / "archives/faces.zip", gray=True)
    matrix = np.array([image.ravel() for image in yale.train.images], float)
    assert matrix.shape == (540, 2500)
    assert faces.fit_eigenfaces(matrix, 10).approximation_errors()[-1] == pytest.approx(24483.80)


def test_show_draws_each_kind_of_array():
    row = np.array([[0, 1]])
    sheet = np.asarray(visrec.show(row.astype(np.uint8), row > 0, row - 5.0, height=1, columns=1))
    assert sheet[::7, :, 0].tolist() == [[0, 1], [0, 255], [0, 255]]
    with pytest.raises(InputError, match="Reshape"):
        visrec.show(X[0])


def test_results_draw_themselves():
    photo = np.dstack(FACES[:3])
    pictured = [
        faces.fit_eigenfaces(X, 3),
        skin.textbook(),
        sky.fit_words([photo], [FACES[0] > 127], 2),
        svd.compress(photo),
        visrec.read_collection({"a/1.png": png(photo), "b/1.png": png(FACES[0])}),
    ]
    assert all("data:image/png" in each._repr_html_() for each in pictured)
    assert "<td>14.6516</td>" in svd.decompose(svd.EXAMPLE)._repr_html_()
    assert "Fisher" in svd.compare(*svd.draw_classes((9, 9), 1, 0))._repr_html_()
    assert "<td>&lt;b&gt;</td><td>1</td>" in evaluate(["<b>"], ["<b>"])._repr_html_()
    assert "greek" in recipes.kaggle_fit().models["words"].explain("feta")._repr_html_()
