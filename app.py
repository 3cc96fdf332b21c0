"""visrec's entry point: `streamlit run app.py`."""

import streamlit as st

from visrec.ui.kit.components import FRONTEND
from visrec.ui.kit.page import run
from visrec.ui.server.hosting import classroom_url
from visrec.ui.server.routes import MIDDLEWARE, ROUTES
from visrec.ui.server.startup import lifespan
from visrec.ui.site import CLASS, DATASETS, HOME, LABS


def main() -> None:
    st.set_page_config(layout="wide", page_icon=FRONTEND / "icon.svg")
    sections: dict[str, list] = {}
    for lab in (HOME, *([CLASS] if classroom_url() else []), *LABS, DATASETS):
        page = st.Page(
            lab.script, title=lab.title, icon=lab.icon, url_path=lab.path, default=lab is HOME
        )
        sections.setdefault(lab.section, []).append(page)
    chosen = st.navigation(sections, position="top")
    run(chosen.url_path, chosen.run)


app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
