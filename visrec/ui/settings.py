"""Controls that live in the URL, so that a link shares them and one button resets them.

A key is the setting's name in the URL. Pages that use the same key share the setting.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import streamlit as st

Number = TypeVar("Number", int, float)
Option = TypeVar("Option")

ROW_CHARACTERS = 30  # choices that are longer in all do not fit side by side in the controls


def slider(
    label: str, low: Number, high: Number, default: Number, *, key: str, **options: Any
) -> Number:
    """A slider. Where the data leaves only one value, it is shown but cannot move."""
    if high <= low:
        st.caption(f"{label}: {low}")
        return low
    default = min(max(default, low), high)
    if not low <= (kept := st.session_state.get(key, default)) <= high:  # other data, other range
        st.session_state[key] = high if kept > high else low if kept < low else default
    value = st.slider(label, low, high, default, **_bound(key, default), **options)
    return value if low <= value <= high else default  # a link can say "nan"


def steps(
    label: str, values: Sequence[Option], default: Option, *, key: str, **options: Any
) -> Option:
    """A slider that stops only at these values."""
    return st.select_slider(label, values, default, **_bound(key, default), **options)


def choice(
    label: str,
    choices: Sequence[Option],
    default: Option | None = None,
    *,
    key: str,
    **options: Any,
) -> Option:
    """One of several: buttons in a row if they are short, or else a menu."""
    default = choices[0] if default is None else default
    shown = [str(options.get("format_func", str)(option)) for option in choices]
    if len(choices) <= 4 and len("".join(shown)) + 2 * len(choices) <= ROW_CHARACTERS:
        value = st.segmented_control(
            label,
            choices,
            default=default,
            required=True,
            **_bound(key, default),
            **options,
        )
        return default if value is None else value
    return menu(label, choices, default, key=key, **options)


def menu(
    label: str,
    choices: Sequence[Option],
    default: Option | None = None,
    *,
    key: str,
    **options: Any,
) -> Option:
    """One of several, in a menu. It shows its choices as plain text, so users' names are safe."""
    default = choices[0] if default is None else default
    value = st.selectbox(label, choices, choices.index(default), **_bound(key, default), **options)
    return default if value is None else value


def toggle(label: str, default: bool = False, *, key: str, **options: Any) -> bool:
    return st.toggle(label, default, **_bound(key, default), **options)


def text(label: str, default: str, *, key: str, **options: Any) -> str:
    return st.text_area(label, default, **_bound(key, default), **options)


def line(label: str, default: str, *, key: str, **options: Any) -> str:
    return st.text_input(label, default, **_bound(key, default), **options)


def color(label: str, default: tuple[int, int, int], *, key: str) -> tuple[int, int, int]:
    code = f"#{bytes(default).hex()}"
    digits = st.color_picker(label, code, **_bound(key, code))[1:]
    red, green, blue = bytes.fromhex(digits if len(digits) == 6 else "".join(2 * d for d in digits))
    return red, green, blue


def reset_button(page: str) -> None:
    """The button that puts back every setting that this page goes on to draw."""
    defaults = st.session_state["defaults"] = st.session_state.setdefault(f"defaults of {page}", {})
    st.button(
        "Reset settings",
        icon=":material/restart_alt:",
        type="tertiary",
        on_click=lambda: st.session_state.update(defaults),
    )


def _bound(key: str, default: object) -> dict[str, Any]:
    st.session_state.setdefault("defaults", {})[key] = default
    return {"key": key, "bind": "query-params"}
