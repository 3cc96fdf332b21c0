"""DINOv2-small (Oquab et al. 2023), a vision transformer (Dosovitskiy et al. 2021), in NumPy.

A picture is cut into patches, and each becomes a token of 384 numbers. One more token, the class
token, stands for the whole picture. Twelve blocks then let every token learn from the others.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import PIL.Image

from visrec.core.speed import one_thread
from visrec.data import weights
from visrec.data.arrays import Floats, Image, as_rgb
from visrec.errors import InputError

PATCH = 14  # pixels a side
WIDTH = 384  # numbers a token
HEADS = 6
BLOCKS = 12
TRAINED_GRID = 37  # patches a side of the pictures that it was trained on
MEAN = np.array([0.485, 0.456, 0.406], np.float32)  # of red, green and blue in ImageNet
DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)


@dataclass(frozen=True, eq=False)
class Tokens:
    """What the network makes of a picture."""

    class_token: Floats  # (384,)
    patches: Floats  # (rows, columns, 384)
    # (rows, columns, rows, columns): how much each patch attends to each, in the last block,
    # averaged over the heads. What is missing from a sum of 1 goes to the class token.
    attention: Floats
    class_attention: Floats  # (rows, columns): how much the class token attends to each patch


def tokens(picture: Image, size: int | tuple[int, int] = 224) -> Tokens:
    """Run the network on a picture.

    Args:
        picture: (H, W, 3) or (H, W) uint8.
        size: The side, or the height and width, to which the picture is stretched. They are
            multiples of 14; `fitted_size` gives a pair that keeps the picture's proportions.
    """
    height, width = size if isinstance(size, tuple) else (size, size)
    if height % PATCH or width % PATCH or min(height, width) < PATCH:
        raise InputError(f"The size must be a multiple of {PATCH}, such as 224, but is {size}.")
    weights.require()
    rows, columns = height // PATCH, width // PATCH
    with one_thread():
        x = embed(standardize(picture, height, width))
        for number in range(BLOCKS):
            x, attention = block(x, f"encoder.layer.{number}")
    x = layer_norm(x, "layernorm")
    attention = attention.mean(axis=0)
    return Tokens(
        class_token=x[0].copy(),
        patches=x[1:].reshape(rows, columns, WIDTH),
        attention=attention[1:, 1:].reshape(rows, columns, rows, columns),
        class_attention=attention[0, 1:].reshape(rows, columns),
    )


def fitted_size(shape: tuple[int, ...], patches: int) -> tuple[int, int]:
    """The height and width at which a picture of this shape has about so many patches."""
    rows = min(max(1, round((patches * shape[0] / shape[1]) ** 0.5)), patches)
    return rows * PATCH, max(1, round(patches / rows)) * PATCH


def standardize(picture: Image, height: int, width: int) -> Floats:
    photo = PIL.Image.fromarray(as_rgb(picture))
    small = photo.resize((width, height), PIL.Image.Resampling.BICUBIC, reducing_gap=3)
    return (np.asarray(small, np.float32) / 255 - MEAN) / DEVIATION


def embed(pixels: Floats) -> Floats:
    """The class token, then a token for each patch: its pixels, projected, plus its position."""
    rows, columns = len(pixels) // PATCH, pixels.shape[1] // PATCH
    patches = pixels.reshape(rows, PATCH, columns, PATCH, 3).transpose(0, 2, 4, 1, 3)
    x = linear(patches.reshape(rows * columns, -1), "embeddings.patch_embeddings.projection")
    return np.vstack([learned("embeddings.cls_token")[0], x]) + positions(rows, columns)


def block(x: Floats, name: str) -> tuple[Floats, Floats]:
    """Tokens gather from each other, and then each is reworked alone. Both add to what it was."""
    gathered, attention = self_attention(layer_norm(x, f"{name}.norm1"), f"{name}.attention")
    x = x + learned(f"{name}.layer_scale1.lambda1") * gathered
    reworked = mlp(layer_norm(x, f"{name}.norm2"), f"{name}.mlp")
    return x + learned(f"{name}.layer_scale2.lambda1") * reworked, attention


def self_attention(x: Floats, name: str) -> tuple[Floats, Floats]:
    """softmax(Q Kᵀ / √d) V in each head, and the attention itself as (heads, tokens, tokens)."""
    d = WIDTH // HEADS
    Q, K, V = (
        linear(x, f"{name}.attention.{part}").reshape(-1, HEADS, d).swapaxes(0, 1)
        for part in ("query", "key", "value")
    )
    attention = softmax(Q / d**0.5 @ K.mT)
    side_by_side = (attention @ V).swapaxes(0, 1).reshape(-1, WIDTH)
    return linear(side_by_side, f"{name}.output.dense"), attention


def mlp(x: Floats, name: str) -> Floats:
    return linear(gelu(linear(x, f"{name}.fc1")), f"{name}.fc2")


def linear(x: Floats, name: str) -> Floats:
    """x W + b. Here and below, working in place saves much time."""
    y = x @ learned(f"{name}.weight")
    y += learned(f"{name}.bias")
    return y


def layer_norm(x: Floats, name: str) -> Floats:
    x = x - x.mean(axis=-1, keepdims=True)
    variance = np.vecdot(x, x)[:, None] / WIDTH
    x /= np.sqrt(variance + 1e-6)
    x *= learned(f"{name}.weight")
    x += learned(f"{name}.bias")
    return x


def softmax(x: Floats) -> Floats:
    """exp(x) / Σ exp(x) along each row, in place. Taking off the largest prevents overflow."""
    x -= x.max(axis=-1, keepdims=True)
    np.exp(x, out=x)
    x /= x.sum(axis=-1, keepdims=True)
    return x


def gelu(x: Floats) -> Floats:
    """x Φ(x), in place, with Hendrycks and Gimpel's formula for the normal distribution Φ."""
    for rows in np.array_split(x, 1 + len(x) // 32):  # a few at a time stay in the cache
        rows *= 0.5 + 0.5 * np.tanh(rows * (0.7978846 + 0.0356774 * rows * rows))
    return x


@lru_cache(maxsize=16)
def positions(rows: int, columns: int) -> Floats:
    """The learned position of every token, resampled from 37 × 37 patches to rows × columns."""
    table = learned("embeddings.position_embeddings")[0]
    grid = table[1:].reshape(TRAINED_GRID, TRAINED_GRID, WIDTH)
    grid = np.einsum("ri,cj,ijw->rcw", bicubic(rows), bicubic(columns), grid, optimize=True)
    return np.vstack([table[0], grid.reshape(-1, WIDTH)], dtype=np.float32)


def bicubic(count: int, a: float = -0.75) -> Floats:
    """The matrix that resamples 37 values to `count`, by Keys's cubic kernel."""
    centers = (np.arange(count) + 0.5) * TRAINED_GRID / count - 0.5
    neighbors = np.floor(centers).astype(int)[:, None] + np.arange(-1, 3)
    t = np.abs(neighbors - centers[:, None])
    kernel = np.where(t <= 1, (a + 2) * t**3 - (a + 3) * t**2 + 1, a * (t - 1) * (t - 2) ** 2)
    return np.einsum(
        "cn,cni->ci", kernel, np.eye(TRAINED_GRID)[neighbors.clip(0, TRAINED_GRID - 1)]
    )


def learned(name: str) -> Floats:
    return _all_weights()[name]


@cache
def _all_weights() -> dict[str, Floats]:
    """The file has each matrix as (outputs, inputs). Transposed, it multiplies a little faster."""
    table = weights.read()
    for name, W in table.items():
        if name.endswith("weight") and W.ndim > 1:
            table[name] = np.ascontiguousarray(W.reshape(len(W), -1).T)
    return table
