"""Small captioned pictures as self-contained HTML, for pages and reports alike."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from visrec.data.arrays import Image, resize, shrink
from visrec.data.exports import data_url, jpeg, png

THUMBNAIL_SIDE, STRIP_SIDE = 200, 360
STYLE = """<style>
.gallery {display: grid; grid-template-columns: repeat(auto-fill, minmax(var(--card), 1fr));
  gap: .5rem; font-size: .85rem; line-height: 1.3; overflow-wrap: anywhere}
.gallery figure:has(img) {text-align: center}
.gallery > div {display: flex; gap: .5rem; padding: .4rem; border: 1px solid #8884;
  border-radius: .5rem}
.gallery figure {flex: 1; min-width: 0; margin: 0}
.gallery img {width: 100%; aspect-ratio: 4/3; object-fit: contain; margin-bottom: .25rem}
.gallery :is(img, b, span) {display: block}
.gallery span {opacity: .75}
</style>"""
STRIP_STYLE = """<style>
.strip {display: grid; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); gap: 1rem;
  font-size: .875rem; text-align: center; overflow-wrap: anywhere}
.strip figure {margin: 0}
.strip img {width: 100%; max-height: clamp(18rem, 35vh, 26rem); object-fit: contain}
</style>"""


class Tile(NamedTuple):
    """A picture, if there is one, over a bold line and a plain one."""

    image: Image | None
    title: str
    detail: str = ""


def gallery(cards: Iterable[Iterable[Tile]], card_width: int = 230) -> str:
    """A grid of cards, each holding its tiles side by side. All text is escaped."""
    body = "".join(f"<div>{''.join(map(_figure, card))}</div>" for card in cards)
    grid = f'<div class="gallery" style="--card: min({card_width / 16:g}rem, 100%)">{body}</div>'
    return f"<div>{STYLE}{grid}</div>"  # a sanitizer drops a style that comes first


def strip(pictures: Mapping[str, Image], *, crisp: bool = False) -> str:
    """Small pictures side by side, by caption. They arrive at once, with no request each.

    `crisp` keeps every pixel exact and square.
    """
    figures = ""
    for caption, picture in pictures.items():
        address = data_url(png(picture) if crisp else jpeg(shrink(picture, STRIP_SIDE), 80))
        shape = f"aspect-ratio: {picture.shape[1]}/{picture.shape[0]}"  # or the page would jump
        image = f'<img alt="{escape(caption)}" style="{shape}" src="{address}">'
        figures += f"<figure>{image}<figcaption>{escape(caption)}</figcaption></figure>"
    look = f"max-width: {20 * len(pictures)}rem" + "; image-rendering: pixelated" * crisp
    return f'<div class="strip" style="{look}">{figures}{STRIP_STYLE}</div>'


def mosaic(pictures: Sequence[Image], columns: int) -> Image:
    """RGB pictures of one size as one, in full rows, with white lines between them."""
    framed = [np.pad(each, ((1, 1), (1, 1), (0, 0)), constant_values=255) for each in pictures]
    return np.vstack([np.hstack(framed[k : k + columns]) for k in range(0, len(framed), columns)])


def patch_samples(picture: Image, side: int = 12, count: int = 6) -> Image:
    """Small patches from all over a picture, enlarged, `count` each way."""
    tops, lefts = (np.linspace(0, n - side, count + 2, dtype=int)[1:-1] for n in picture.shape[:2])
    patches = (picture[y : y + side, x : x + side] for y in tops for x in lefts)
    return mosaic([resize(patch, 4 * side, 4 * side) for patch in patches], count)


def _figure(tile: Tile) -> str:
    picture = ""
    if tile.image is not None:
        address = data_url(jpeg(shrink(tile.image, THUMBNAIL_SIDE), 80))
        picture = f'<img alt="{escape(tile.title)}" src="{address}">'
    caption = f"<b>{escape(tile.title)}</b><span>{escape(tile.detail)}</span>"
    return f"<figure>{picture}<figcaption>{caption}</figcaption></figure>"
