"""Controls that live in the URL, so that a link shares them and one button resets them.

A key is the setting's name in the URL. Pages that use the same key share the setting.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from visrec.plots.style import css, rgb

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
    last_range, last_value = st.session_state.get(f"last {key}", ((low, high), default))
    if last_range != (low, high):  # other data: Streamlit would restore a value out of range
        st.session_state[key] = min(max(last_value, low), high)
    value = st.slider(label, low, high, default, **_bound(key, default), **options)
    value = value if low <= value <= high else default  # a link can say "nan"
    st.session_state[f"last {key}"] = (low, high), value
    return value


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


def source_menu(
    label: str,
    public: Sequence[str],
    own: Sequence[str],
    chosen: str | None,
    *,
    key: str,
    on_choose: Callable[[str], None],
) -> str:
    """A menu of samples and the visitor's own files. Only a sample's name goes in the URL."""
    titles, linked = [*public, *own], st.query_params.get(key)
    if chosen is None and linked and linked in public:
        on_choose(chosen := linked)
    st.session_state[key] = chosen if chosen in titles else titles[0]
    title = st.selectbox(label, titles, key=key, on_change=lambda: on_choose(st.session_state[key]))
    if title not in public[1:]:
        st.query_params.pop(key, None)
    elif title != linked:
        st.query_params[key] = title
    return title


def toggle(label: str, default: bool = False, *, key: str, **options: Any) -> bool:
    return st.toggle(label, default, **_bound(key, default), **options)


def text(label: str, default: str, *, key: str, **options: Any) -> str:
    return st.text_area(label, default, **_bound(key, default), **options)


def line(label: str, default: str, *, key: str, **options: Any) -> str:
    return st.text_input(label, default, **_bound(key, default), **options)


def color(label: str, default: tuple[int, int, int], *, key: str) -> tuple[int, int, int]:
    code = st.color_picker(label, css(default), **_bound(key, css(default)))
    return rgb(code if len(code) == 7 else "#" + "".join(2 * digit for digit in code[1:]))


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
