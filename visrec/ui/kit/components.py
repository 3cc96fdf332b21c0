"""Mount the plain HTML, CSS and JavaScript components in frontend/. There is no build step."""

import functools
from pathlib import Path
from typing import Any

import streamlit as st

FRONTEND = Path(__file__).parent / "frontend"


def mount(name: str, *, isolate_styles: bool = True, **arguments: Any) -> Any:
    """Draw the component whose files are frontend/<name>.js and, if there, .html and .css."""
    component = st.components.v2.component(name, isolate_styles=isolate_styles, **_sources(name))
    return component(**arguments)


@functools.cache
def _sources(name: str) -> dict[str, Any]:
    return {
        path.suffix[1:]: path.read_text(encoding="utf-8") for path in FRONTEND.glob(f"{name}.*")
    }
