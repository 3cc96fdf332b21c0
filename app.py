"""visrec's entry point: `streamlit run app.py`."""

import streamlit as st

from visrec.ui import server
from visrec.ui.components import FRONTEND
from visrec.ui.labs import DATASETS, HOME, LABS
from visrec.ui.page import run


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
