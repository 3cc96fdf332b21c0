"""The viewer: pictures and numbers that follow the hand, with no rerun.

Python sends `visrec.plots.layers` once, and the browser redraws them as their dials turn. A dial is

- a `settings.slider` or `settings.steps`, named by its key and drawn earlier in the run. It still
  reports to Python and the address on release. `settings.again` repeats it further down the page;
- a `player`; or
- a `layers.pointer` or `layers.handle`. Python never hears of these or of a player.

For example, with `photo, mask, words = cached_layers(photo, viewer.stops("threshold"))`:

    viewer.view(photo, layers.faded(mask, "opacity"), key="classic", alt="The skin found")
    viewer.view(words, key="classic-share")
"""

from html import escape
from typing import Any

import streamlit as st

from visrec.plots.layers import Layer
from visrec.ui.kit import address
from visrec.ui.kit.components import mount


def view(*layers: Layer, key: str, alt: str = "") -> None:
    """Lay these over each other. The first gives the size."""
    fades = [each["opacity"] for each in layers if isinstance(each.get("opacity"), str)]
    data = {"layers": layers, "alt": alt, "opacities": {dial: stops(dial) for dial in fades}}
    dials = [*fades, *(dial for layer in layers for dial in layer["dials"])]
    with following(*dials):
        mount("viewer", "dials", isolate_styles=False, key=f"viewer-{key}", data=data)


def player(dial: str, count: int, label: str, *, seconds: float = 6, start: int = 0) -> None:
    """Play, pause and step through the `count` stops of `dial`. Playing all takes `seconds`."""
    settings = {"count": count, "label": label, "seconds": seconds, "start": start}
    view({"kind": "player", "dials": [], "turns": dial, **settings}, key=f"player-{dial}")


def stops(key: str) -> tuple[Any, ...]:
    """The values of a slider that this run has drawn."""
    return tuple(address.current().options[key])


def following(*dials: str) -> Any:
    """The place for something that follows these dials.

    It notes where their sliders stand, for when none is on screen. Were that part of the layers,
    they would all be sent again after each move.
    """
    place, drawn = st.container(gap=None), address.current().drawn
    marks = [
        f'<i hidden data-dial="{escape(key)}" data-stop="{stops(key).index(drawn[key])}"></i>'
        for key in dict.fromkeys(dials)
        if key in drawn and drawn[key] in stops(key)
    ]
    if marks:
        place.html("".join(marks))
    return place
