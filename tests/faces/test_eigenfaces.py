import numpy as np
import pytest

from visrec import InputError, faces
from visrec.data.arrays import resize
from visrec.faces.eigenfaces import MAX_PIXELS, face_rows, usual_shape


def test_yale_has_the_reference_errors_and_the_values_of_the_svd(yale):
    space = faces.fit_eigenfaces(yale.train.images, 200)
    errors = space.approximation_errors()[[0, 9, 49, 99, 199]]
    np.testing.assert_allclose(errors, [54390.96, 24483.80, 13637.64, 9335.57, 5608.17], atol=0.01)
    _, values, axes = np.linalg.svd(face_rows(yale.train.images, (50, 50)) - space.mean, False)
    np.testing.assert_allclose(space.singular_values, values[:200], rtol=1e-10)
    np.testing.assert_allclose(np.abs(space.components), np.abs(axes[:200]), atol=1e-8)


def test_errors_and_variance_are_those_of_the_reconstructions(att):
    images = att.images[:20]
    space = faces.fit_eigenfaces(images, 8)
    rows = face_rows(images, space.shape)
    rebuilt = space.reconstruct(space.project(images)[:, :5]).reshape(20, -1)
    error = np.linalg.norm(rows - rebuilt)
    assert space.approximation_errors()[4] == pytest.approx(error)
    assert space.first(5).approximation_errors()[-1] == pytest.approx(error)
    assert space.reconstruction_errors(images)[4] == pytest.approx(error / np.sqrt(rows.size))
    explained = 1 - (error / np.linalg.norm(rows - space.mean)) ** 2
    assert space.variance_explained()[4] == pytest.approx(explained)


def test_a_rank_above_the_datas_gives_all_there_are(att):
    space = faces.fit_eigenfaces(att.images[:4] * 2, 50)
    np.testing.assert_allclose(space.components @ space.components.T, np.eye(3), atol=1e-12)
    assert space.approximation_errors()[-1] == 0


def test_size_and_color_do_not_matter(att):
    space = faces.fit_eigenfaces([*att.images[:20], np.zeros((1, 900), np.uint8)], 5)
    assert space.shape == (112, 92)
    small, large = space.project([att.images[0][..., 0], resize(att.images[0], 1120, 920)])
    assert np.linalg.norm(small - large) < 0.05 * np.linalg.norm(small)


def test_large_or_many_faces_are_reduced():
    photo = np.broadcast_to(np.uint8(0), (3000, 4000))
    assert usual_shape([photo] * 3) == (150, 200)
    assert np.prod(usual_shape([photo] * 5000)) * 5000 < 1.02 * MAX_PIXELS


@pytest.mark.parametrize("copies", [0, 1, 7])
def test_no_variation_is_explained(att, copies):
    with pytest.raises(InputError, match=r"not identical|no faces"):
        faces.fit_eigenfaces(att.images[:1] * copies, 3)


@pytest.mark.parametrize("rank", [0, -1, 2.5, "3", None, 10**9])
def test_a_bad_rank_is_refused(att, rank):
    with pytest.raises(InputError, match="whole number"):
        faces.fit_eigenfaces(att.images[:3], rank)


def test_faces_of_one_size_are_used_as_they_are():
    images = np.random.default_rng(0).integers(0, 256, (3, 243, 320), np.uint8)
    np.testing.assert_allclose(faces.fit_eigenfaces(images, 2).mean_face, images.mean(axis=0))
