"""Show a long list a page at a time."""

import math
from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

T = TypeVar("T")


def one_page(things: Sequence[T], size: int, *, key: str) -> Sequence[T]:
    """Draw page buttons, if there are more than `size` things, and give the open page's."""
    pages = math.ceil(len(things) / size)
    number = st.pagination(pages, key=f"page of {key} {pages}") if pages > 1 else 1
    return things[(number - 1) * size : number * size]
