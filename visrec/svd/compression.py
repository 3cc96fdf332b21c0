"""A photo as one matrix a channel, each replaced by its rank-k approximation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from visrec.core.pca import principal_axes, truncation_errors
from visrec.data.arguments import as_whole
from visrec.data.arrays import Floats, Image, as_image
from visrec.data.display import pictures_html


@dataclass(frozen=True, eq=False)
class Compression:
    """An (H, W) picture's C channels, each as UΣ times Vᵀ, with r = min(H, W)."""

    shape: tuple[int, ...]
    left: Floats  # (C, H, r)
    right: Floats  # (C, r, W)
    errors: Floats  # ‖M − Mₖ‖ / ‖M‖ over all channels, before rounding, for k = 0 to r

    @property
    def max_rank(self) -> int:
        return min(self.shape[:2])

    @property
    def storage(self) -> Floats:
        """The numbers kept, k(H + W + 1), as a share of the H·W pixels, for k = 0 to r."""
        height, width = self.shape[:2]
        return np.arange(self.max_rank + 1) * (height + width + 1) / (height * width)

    def approximation(self, k: int) -> Image:
        """The picture from its first k singular values."""
        as_whole(k, "The rank", 0)
        channels = self.left[:, :, :k] @ self.right[:, :k]
        levels = channels.round().clip(0, 255).astype(np.uint8)
        return np.stack(list(levels), axis=-1).reshape(self.shape)

    def _repr_html_(self) -> str:
        ranks = sorted({min(k, self.max_rank) for k in (1, 5, 20, 50)})
        return pictures_html(f"At the ranks {ranks}", *map(self.approximation, ranks), height=160)


def compress(photo: ArrayLike) -> Compression:
    """Decompose each channel once, so that any rank is then one matrix product.

    Args:
        photo: (H, W, 3) or (H, W) uint8. Time grows with the size cubed: shrink a large one first.

    Returns: Compression
    """
    pixels = as_image(photo)
    channels = np.moveaxis(np.atleast_3d(pixels), -1, 0)
    left, right, squares = zip(*map(factor_channel, channels), strict=True)
    errors = truncation_errors(np.sum(squares, axis=0))
    errors /= errors[0] or 1
    return Compression(
        pixels.shape, np.array(left, np.float32), np.array(right, np.float32), errors
    )


def factor_channel(channel: Image) -> tuple[Floats, Floats, Floats]:
    """M = (MV)Vᵀ or U(UᵀM), from the smaller of MᵀM and MMᵀ; and σ²."""
    m = channel.astype(float)
    if m.shape[0] >= m.shape[1]:
        squares, v_rows = principal_axes(m.T @ m)
        return m @ v_rows.T, v_rows, squares
    squares, u_rows = principal_axes(m @ m.T)
    return u_rows.T, u_rows @ m, squares
