import numpy as np
import pytest

from visrec import InputError
from visrec.core import network

PICTURE = np.random.default_rng(0).integers(0, 256, (42, 70, 3), np.uint8)


def test_tokens_and_attention_follow_the_grid_of_patches(with_network):
    seen = network.tokens(PICTURE[..., 0], (28, 56))
    assert seen.class_token.shape == (384,)
    assert seen.patches.shape == (2, 4, 384)
    assert seen.patches.dtype == np.float32
    assert seen.attention.shape == (2, 4, 2, 4)
    assert np.all((seen.attention.sum(axis=(2, 3)) < 1) & (seen.attention > 0))


def test_without_weights_the_error_names_the_command():
    with pytest.raises(InputError, match="visrec download network"):
        network.tokens(PICTURE)


@pytest.mark.parametrize("size", [100, 0, (28, 30)])
def test_sizes_are_whole_patches(size):
    with pytest.raises(InputError, match="multiple of 14"):
        network.tokens(PICTURE, size)


@pytest.mark.parametrize(
    ("shape", "size"), [((300, 400), (126, 168)), ((1, 5000), (14, 1512)), ((5000, 1), (1512, 14))]
)
def test_a_fitted_size_keeps_the_proportions_and_the_number_of_patches(shape, size):
    assert network.fitted_size(shape, 108) == size


def test_it_gives_the_values_that_transformers_gives(with_network):
    seen = network.tokens(PICTURE, (42, 70))
    assert seen.class_token[:4] == pytest.approx([1.909, 0.762, 4.232, 0.004], abs=0.02)
    assert seen.patches[1, 3, -4:] == pytest.approx([-4.034, -0.29, 0.708, 1.588], abs=0.02)
    assert seen.attention[1, 3, :, 3] == pytest.approx([0.0349, 0.1104, 0.0477], abs=1e-3)
    assert seen.class_attention[:, 0] == pytest.approx([0.0597, 0.0251, 0.0314], abs=1e-3)
