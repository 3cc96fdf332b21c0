"""The controls. Each lives in the address, so that a link shares it and one button resets it.

A key is the setting's name in the address. `own`, `follows` and `belongs_to` are as in
`address.bind`; other options go to Streamlit's control.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from visrec.plots.style import css, rgb
from visrec.ui.kit.address import ask_for, bind, current

Number = TypeVar("Number", int, float)
Option = TypeVar("Option")

ROW_CHARACTERS = 30  # choices that are longer in all do not fit side by side in the controls


def slider(
    label: str, low: Number, high: Number, default: Number, *, key: str, **options: Any
) -> Number:
    """A slider. Where the data leaves only one value, it is shown but cannot move."""
    binding, step = _binding(options), options.get("step", 1 if isinstance(low, int) else 0.01)
    stops = [round(low + n * step, 10) for n in range(int((high - low) / step + 1e-6) + 1)] or [low]
    make = current().sliders[key] = partial(st.slider, label, low, high, **options)

    def draw(value: Number) -> Number:
        if high > low:
            return round(make(value, key=key), 10)
        del current().sliders[key]
        st.caption(f"{label}: {low}")
        return low

    def parse(text: str) -> Number | None:
        value = _number_between(low, high)(text)
        return None if value is None else min(stops, key=lambda stop: abs(stop - value))

    return bind(key, draw, parse, max(min(default, high), low), options=stops, **binding)


def again(key: str, place: str = "") -> None:
    """A slider from higher up the page once more, beside something else that it changes.

    When the setting changes elsewhere, this one is replaced, not set. A browser that had not yet
    heard of the change would send the old value back, and so undo it.
    """
    if not (make := current().sliders.get(key)):
        return
    name, value, state = f"{key}--again-{place}", current().drawn[key], st.session_state
    replaced = state.setdefault("sliders replaced", Counter())
    shown = state.get(f"{name}-{replaced[name]}", value)
    if (round(shown, 10) if isinstance(shown, float) else shown) != value:
        replaced[name] += 1
    twin = f"{name}-{replaced[name]}"

    def moved() -> None:
        if state[twin] != value:  # or it is a replaced one, reporting late
            ask_for(key, state[twin])

    make(value, key=twin, on_change=moved)


def again_on_a_phone(key: str) -> None:
    """Beside a lab's result. On a phone, the controls are more than a screen further down."""
    with st.container(key=f"phone-only-{key}"):
        again(key, "phone")


def number(label: str, low: int, high: int, *, key: str, **options: Any) -> int:
    """A whole number that is typed or stepped."""
    binding = _binding(options)

    def draw(value: int) -> int:
        return st.number_input(label, low, high, value, key=key, **options)

    return bind(key, draw, _number_between(low, high), low, **binding)


def steps(
    label: str, values: Sequence[Option], default: Option, *, key: str, **options: Any
) -> Option:
    """A slider that stops only at these values."""
    binding = _binding(options)
    make: Callable[..., Any] = partial(st.select_slider, label, values, **options)
    current().sliders[key] = make
    return one_of(key, values, default, lambda value: make(value, key=key), **binding)


def choice(
    label: str,
    choices: Sequence[Option],
    default: Option | None = None,
    *,
    key: str,
    as_row: bool = False,
    **options: Any,
) -> Option:
    """One of several: buttons in a row if they are short, or else a menu."""
    is_short = len(choices) <= 4 and sum(len(str(each)) + 2 for each in choices) <= ROW_CHARACTERS
    if not (as_row or is_short):
        return menu(label, choices, default, key=key, **options)
    binding = _binding(options)

    def draw(value: Option) -> Option | None:
        return st.segmented_control(
            label, choices, default=value, required=True, key=key, **options
        )

    return one_of(key, choices, default, draw, **binding)


def menu(
    label: str,
    choices: Sequence[Option],
    default: Option | None = None,
    *,
    key: str,
    **options: Any,
) -> Option:
    """One of several, in a menu. It shows its choices as plain text, so users' names are safe."""
    binding = _binding(options)

    def draw(value: Option) -> Option | None:
        return st.selectbox(label, choices, choices.index(value), key=key, **options)

    return one_of(key, choices, default, draw, **binding)


def one_of(
    key: str,
    choices: Sequence[Option],
    default: Option | None,
    draw: Callable[[Option], Option | None],
    **binding: Any,
) -> Option:
    """Any control that picks among `choices`. By default the first is chosen."""

    def parse(text: str) -> Option | None:
        wanted = _finite(text)
        return next((each for each in choices if each == wanted or str(each) == text), None)

    first = choices[0] if default is None else default
    return bind(key, draw, parse, first, options=choices, **binding)


def toggle(label: str, default: bool = False, *, key: str, **options: Any) -> bool:
    binding = _binding(options)

    def draw(value: bool) -> bool:
        return st.toggle(label, value, key=key, **options)

    return bind(key, draw, {"true": True, "false": False}.get, default, **binding)


def text(label: str, default: str, *, key: str, **options: Any) -> str:
    return bind(key, lambda value: st.text_area(label, value, key=key, **options), str, default)


def line(label: str, default: str, *, key: str, **options: Any) -> str:
    return bind(key, lambda value: st.text_input(label, value, key=key, **options), str, default)


def color(label: str, default: tuple[int, int, int], *, key: str) -> tuple[int, int, int]:
    def parse(code: str) -> str | None:
        return code if re.fullmatch("#([0-9a-fA-F]{3}){1,2}", code) else None

    code = bind(key, lambda value: st.color_picker(label, value, key=key), parse, css(default))
    return rgb(code if len(code) == 7 else "#" + "".join(2 * digit for digit in code[1:]))


def _binding(options: dict[str, Any]) -> dict[str, Any]:
    """Take out the options that are meant for `bind`."""
    return {name: options.pop(name) for name in ("own", "follows", "belongs_to") if name in options}


def _number_between(low: Number, high: Number) -> Callable[[str], Number | None]:
    def parse(text: str) -> Number | None:
        value = _finite(text)
        return None if value is None else type(low)(max(min(value, high), low))

    return parse


def _finite(text: str) -> float | None:
    try:
        return value if math.isfinite(value := float(text)) else None
    except ValueError:
        return None
