import numpy as np
import pytest
from scipy import signal

from scripts.face_finder import learning
from scripts.face_finder.train import save
from visrec.faces.finder.refined.cascade import Cascade, load_cascade
from visrec.faces.finder.refined.network import Convolution, standardize
from visrec.faces.finder.refined.pyramid import Pyramid


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def network(random):
    return learning.new_network(12, [(4, 2, 3), (3, 2, 5), (2, 1, 4)], random)


def test_a_layer_is_a_strided_correlation(random):
    maps, filters = random.normal(size=(1, 9, 9, 2)), random.normal(size=(3, 3, 2, 1))
    layer = Convolution(filters, np.array([0.5]), stride=2)
    expected = signal.correlate(maps[0], filters[..., 0], "valid")[::2, ::2] + 0.5
    np.testing.assert_allclose(layer.respond(layer.patches(maps))[0], expected)


def test_standardizing_undoes_brightness_and_contrast(random):
    windows = random.uniform(0, 255, (3, 12, 12))
    np.testing.assert_allclose(standardize(windows / 2 + 40), standardize(windows), atol=0.01)


def test_backpropagation_agrees_with_finite_differences(network, random):
    windows = random.uniform(0, 255, (8, 12, 12)).astype(np.float32)
    weights = np.tile(np.float32([1, 0, 0, 0]), (8, 1))
    slopes = learning.gradients(network, learning.Examples(windows, 0 * weights, weights))

    def loss():
        return np.logaddexp(0, network(windows)[:, 0].astype(float)).mean()

    for layer, slope in zip(network.layers, slopes[::2], strict=True):
        steepest = np.unravel_index(np.abs(slope).argmax(), slope.shape)
        before = loss()
        layer.filters[steepest] += 1e-3
        assert (loss() - before) / 1e-3 == pytest.approx(slope[steepest], rel=0.05)
        layer.filters[steepest] -= 1e-3


def test_saved_weights_load_back(network, random, tmp_path):
    save(Cascade(network, network, 1.5), tmp_path / "weights.npz")
    loaded = load_cascade(tmp_path / "weights.npz")
    windows = random.uniform(0, 255, (4, 12, 12))
    assert loaded.threshold == 1.5
    np.testing.assert_allclose(loaded.careful(windows), network(windows), atol=1e-3)


def test_a_window_cut_at_full_size_is_the_photos_own_pixels(random):
    gray = random.integers(256, size=(40, 50), dtype=np.uint8)
    (window,) = Pyramid(gray).cut(np.array([[20.0, 16, 12]]), 12)
    np.testing.assert_allclose(window, gray[10:22, 14:26], atol=1e-3)
