"""Mount the plain HTML, CSS and JavaScript components in frontend/. There is no build step."""

import functools
from pathlib import Path
from typing import Any

import streamlit as st

FRONTEND = Path(__file__).parent / "frontend"


def mount(name: str, *uses: str, isolate_styles: bool = True, **arguments: Any) -> Any:
    """Draw the component whose files are frontend/<name>.js, .html and .css, or in that folder.

    `uses` names files that it shares with other components.
    """
    sources = _sources(*uses, name)
    return st.components.v2.component(name, isolate_styles=isolate_styles, **sources)(**arguments)


@functools.cache
def _sources(*names: str) -> dict[str, Any]:
    sources: dict[str, str] = {}
    for name in names:
        for path in sorted([*FRONTEND.glob(f"{name}.*"), *FRONTEND.glob(f"{name}/*")]):
            kind = path.suffix[1:]
            sources[kind] = sources.get(kind, "") + path.read_text(encoding="utf-8")
    return sources
