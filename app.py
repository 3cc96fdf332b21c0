"""visrec's entry point: `streamlit run app.py`."""

import streamlit as st

from visrec.ui.kit.components import FRONTEND
from visrec.ui.kit.page import run
from visrec.ui.server import startup as server
from visrec.ui.site import DATASETS, HOME, LABS


def main() -> None:
    st.set_page_config(layout="wide", page_icon=FRONTEND / "icon.svg")
    sections: dict[str, list] = {}
    for lab in (HOME, *LABS, DATASETS):
        page = st.Page(
            lab.script, title=lab.title, icon=lab.icon, url_path=lab.path, default=lab is HOME
        )
        sections.setdefault(lab.section, []).append(page)
    run(st.navigation(sections, position="top").run)


app = st.App(main, routes=server.ROUTES, lifespan=server.lifespan)
