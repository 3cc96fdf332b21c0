"""Read a page's viewers under AppTest, where no browser draws them."""

import json
import re

from streamlit.testing.v1 import AppTest

from visrec.plots.layers import Layer


def layers_by_key(app: AppTest) -> dict[str, list[Layer]]:
    """Each viewer's layers."""
    protos = [element.proto for element in app.get("bidi_component")]
    return {
        proto.id.split("-viewer-", 1)[1]: json.loads(proto.json)["layers"]
        for proto in protos
        if proto.component_name == "viewer"
    }


def frames_shown(app: AppTest, **stops: int) -> str:
    """The HTML of every viewer's present frame. Dials that Python does not know are at `stops`."""
    marks = "".join(element.proto.body for element in app.get("html"))
    stops |= {key: int(at) for key, at in re.findall(r'data-dial="(.+?)" data-stop="(\d+)"', marks)}
    return "\n".join(
        layer["frames"][layer["order"][stops.get(layer["dials"][0], 0)]]
        for layers in layers_by_key(app).values()
        for layer in layers
        if layer["kind"] == "frames"
    )
