"""Small captioned pictures as self-contained HTML, for pages and reports alike."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import NamedTuple

from visrec.data.arrays import Image, shrink
from visrec.data.exports import data_url, jpeg

THUMBNAIL_SIDE = 200
STYLE = """<style>
.gallery {display: grid; grid-template-columns: repeat(auto-fill, minmax(var(--card), 1fr));
  gap: .5rem; font-size: .85rem; line-height: 1.3; overflow-wrap: anywhere}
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
.strip img {width: 100%; max-height: 22rem; object-fit: contain; border-radius: .5rem}
</style>"""


class Tile(NamedTuple):
    """A picture, if there is one, over a bold line and a plain one."""

    image: Image | None
    title: str
    detail: str = ""


def gallery(cards: Iterable[Iterable[Tile]], card_width: int = 230) -> str:
    """A grid of cards, each holding its tiles side by side. All text is escaped."""
    body = "".join(f"<div>{''.join(map(_figure, card))}</div>" for card in cards)
    grid = f'<div class="gallery" style="--card: min({card_width}px, 100%)">{body}</div>'
    return f"<div>{STYLE}{grid}</div>"  # a sanitizer drops a style that comes first


def strip(pictures: Mapping[str, bytes]) -> str:
    """Encoded pictures side by side, by caption. They arrive at once, with no request each."""
    figures = "".join(
        f'<figure><img alt="{escape(caption)}" src="{data_url(file)}">'
        f"<figcaption>{escape(caption)}</figcaption></figure>"
        for caption, file in pictures.items()
    )
    return f'<div class="strip">{figures}{STRIP_STYLE}</div>'


def _figure(tile: Tile) -> str:
    picture = ""
    if tile.image is not None:
        address = data_url(jpeg(shrink(tile.image, THUMBNAIL_SIDE), 80))
        picture = f'<img alt="{escape(tile.title)}" src="{address}">'
    caption = f"<b>{escape(tile.title)}</b><span>{escape(tile.detail)}</span>"
    return f"<figure>{picture}<figcaption>{caption}</figcaption></figure>"
