"""What the Class page's tabs have in common: their style, their cards and the way to join."""

from collections.abc import Callable, Mapping
from html import escape

import segno
import streamlit as st

from visrec.classroom.posts import SharedPicture
from visrec.data import exports
from visrec.errors import InputError
from visrec.ui.kit.components import FRONTEND, mount
from visrec.ui.kit.text import plain
from visrec.ui.server import hosting

STYLE = f"<style>{(FRONTEND / 'class-page.css').read_text(encoding='utf-8')}</style>"


def board(key: str, kind: str, cards: Mapping[str, str], chosen: str = "") -> str | None:
    """Buttons that glide to their places, from their HTML by name. Gives the one just clicked."""
    data = {"kind": kind, "cards": list(cards.items()), "chosen": chosen}
    return mount("board", key=key, data=data, on_picked_change=lambda: None).get("picked")


def private_picture(post: SharedPicture) -> None:
    """A picture that has no address: it is sent inside this visitor's page."""
    source, alt = exports.data_url(post.picture.tile), escape(post.name or "A shared picture")
    st.html(f'<img class="class-picture" src="{source}" alt="{alt}">')


def invitation(headline: str, *, is_large: bool) -> None:
    """The QR code and address of this page."""
    url = f"{(hosting.classroom_url() or '').rstrip('/')}/class"
    code = segno.make_qr(url).png_data_uri(scale=10, border=2)
    st.html(
        f'<div class="invitation {"large" * is_large}"><img src="{code}" alt="QR code">'
        f"<div><b>{escape(headline)}</b><span>{escape(url)}</span></div></div>"
    )


def act(change: Callable[..., object], *arguments: object) -> None:
    """A button's callback. If the room refuses, say why."""
    try:
        change(*arguments)
    except InputError as error:
        st.toast(plain(error), icon=":material/error:")


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"
