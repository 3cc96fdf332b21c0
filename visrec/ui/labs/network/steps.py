"""From a picture to its tokens: the patches, their attention, and what the tokens hold."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from visrec.core import network
from visrec.core.pca import fit_pca
from visrec.core.token_colors import principal_colors
from visrec.data.arrays import Image, resize
from visrec.plots import layers
from visrec.plots.gallery import strip
from visrec.ui.kit import page, viewer

SHADES = 4  # layers of shadow, each over the patches that get less than some share of attention


@dataclass(frozen=True)
class TokenPictures:
    """What the steps show, ready to send. A lab caches this beside its tokens."""

    grid: tuple[int, ...]
    patches: str
    attention: list[layers.Layer]
    components: str


def token_pictures(picture: Image, tokens: network.Tokens) -> TokenPictures:
    rows, columns = grid = tokens.patches.shape[:2]
    seen = resize(picture, rows * network.PATCH, columns * network.PATCH)
    ruled = seen.copy()
    ruled[:: network.PATCH] = ruled[:, :: network.PATCH] = 255

    maps = tokens.attention.reshape(rows * columns, rows, columns)
    shares = (maps / np.percentile(maps, 95, axis=(1, 2), keepdims=True)) ** 0.7
    shadows = [
        layers.masks("patch", list(shares < (shade + 0.5) / SHADES), (0, 0, 0)) | {"crisp": True}
        for shade in range(SHADES)
    ]
    attention = [
        layers.picture(seen),
        *(layers.faded(shadow, 0.35) for shadow in shadows),
        layers.pointer("patch", np.arange(rows * columns).reshape(grid)),
    ]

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
        f"The network cuts the picture into {rows * columns} squares. A matrix E turns each into "
        f"a **token** x: a list of {network.WIDTH} numbers. Nobody designed E. It was learned, "
        "like the rest of the network, from 142 million unlabeled photos.",
        r"x = \text{patch} \cdot E + \text{position}",
        (network.tokens, network.embed),
    ):
        st.html(pictures.patches)

    with page.step(
        "Pretrained 2. Let the patches look at each other",
        "Each token compares its query Q with every token's key K, of length d, and takes in the "
        "values V of the best matches. That is **attention**, and it is done "
        f"{network.BLOCKS} times. **Point at a patch:** what it attends to stays bright.",
        r"\text{softmax}\!\left(Q K^\top / \sqrt d\right) V",
        (network.block, network.self_attention, network.softmax),
    ):
        alt = "The picture, bright where the patch under the pointer attends"
        viewer.view(*pictures.attention, key="attention", alt=alt)

    with page.step(
        "Pretrained 3. See what the tokens hold",
        "Principal component analysis (PCA) finds the three directions in which these tokens "
        "differ most. Patches of one thing come out alike, even where their colors differ, so a "
        "simple classifier is enough.",
        source=(principal_colors, fit_pca),
    ):
        st.html(pictures.components)
