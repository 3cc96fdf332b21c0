"""From a picture to its tokens: the patches, their attention, and what the tokens hold."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from visrec.core import network
from visrec.core.pca import fit_pca
from visrec.core.token_colors import principal_colors
from visrec.data import exports
from visrec.data.arrays import Image, resize
from visrec.plots.gallery import strip
from visrec.ui.kit import page
from visrec.ui.kit.components import mount

LEVELS = 6  # of attention. More would cost a phone's data, and show nothing new


@dataclass(frozen=True)
class TokenPictures:
    """What the steps show, ready to send. A lab caches this beside its tokens."""

    grid: tuple[int, ...]
    patches: str
    attention: dict[str, object]
    components: str


def token_pictures(picture: Image, tokens: network.Tokens) -> TokenPictures:
    rows, columns = grid = tokens.patches.shape[:2]
    seen = resize(picture, rows * network.PATCH, columns * network.PATCH)
    ruled = seen.copy()
    ruled[:: network.PATCH] = ruled[:, :: network.PATCH] = 255

    maps = tokens.attention.reshape(rows * columns, -1)
    shares = np.minimum(maps / np.percentile(maps, 95, axis=1, keepdims=True), 1) ** 0.7
    levels = np.rint(shares * (LEVELS - 1)).astype(np.uint8) * (255 // (LEVELS - 1))
    attention: dict[str, object] = {
        "picture": exports.data_url(exports.jpeg(seen, 80)),
        "maps": exports.data_url(exports.png(levels)),
        "rows": rows,
        "columns": columns,
    }

    colors = principal_colors(tokens.patches).repeat(4, axis=0).repeat(4, axis=1)
    components = {f"Component {axis + 1}": colors[..., axis] for axis in range(3)}
    return TokenPictures(
        grid,
        strip({f"{rows} × {columns} patches": ruled}),
        attention,
        strip(components | {"All three, as RGB": colors}, crisp=True),
    )


def network_steps(pictures: TokenPictures) -> None:
    rows, columns = pictures.grid
    with page.step(
        "Pretrained 1. Cut the picture into patches",
        f"The network sees {rows * columns} squares of {network.PATCH} pixels a side. One matrix E "
        f"turns each into a token x of {network.WIDTH} numbers. Nobody designed E: it was learned, "
        "like all that follows, from 142 million photos without labels.",
        r"x = \text{patch} \cdot E + \text{position}",
        (network.tokens, network.embed),
    ):
        st.html(pictures.patches)

    with page.step(
        "Pretrained 2. Let the patches look at each other",
        f"In each of {network.BLOCKS} blocks, a token compares its query Q with every token's key "
        "K, and takes most of the value V of those that fit. These shares are its attention; d is "
        "the length of a key.\n\n**Point at a patch.** What it attends to in the last block stays "
        "bright.",
        r"\text{softmax}\!\left(Q K^\top / \sqrt d\right) V",
        (network.block, network.self_attention, network.softmax),
    ):
        mount("attention", key="attention", data=pictures.attention)

    with page.step(
        "Pretrained 3. See what the tokens hold",
        "This is the PCA of Skin and Eigenfaces, on this picture's tokens. Patches of one thing "
        "come out alike, even where their colors differ. So a simple classifier is enough.",
        source=(principal_colors, fit_pca),
    ):
        st.html(pictures.components)
