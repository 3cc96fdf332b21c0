"""Show a long list a page at a time."""

import math
from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

from visrec.ui.kit import settings

T = TypeVar("T")


def one_page(things: Sequence[T], size: int, *, key: str) -> Sequence[T]:
    """Draw page buttons, if there are more than `size` things, and give the open page's."""
    pages = math.ceil(len(things) / size)
    number = st.pagination(pages, key=f"page of {key} {pages}") if pages > 1 else 1
    return things[(number - 1) * size : number * size]


def linked_page(things: Sequence[T], size: int, *, key: str, belongs_to: object) -> Sequence[T]:
    """Like `one_page`, with the open page as a setting in the address."""
    pages = max(math.ceil(len(things) / size), 1)

    def draw(number: int) -> int:
        return st.pagination(pages, default=number, key=key) if pages > 1 else 1

    number = settings.one_of(key, range(1, pages + 1), 1, draw, belongs_to=belongs_to)
    return things[(number - 1) * size : number * size]
