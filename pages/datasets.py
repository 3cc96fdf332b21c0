"""What data is there, whose is it, and how do I get more?"""

import streamlit as st

from visrec.data import bundled, downloads
from visrec.data.catalog import DATASETS
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import page, show
from visrec.ui.kit.text import plain
from visrec.ui.server import hosting

page.heading("datasets")

st.subheader("More to download", anchor=False)
if hosting.is_personal():
    st.markdown(
        f"Nothing is fetched until you ask. Downloads go to {plain(downloads.folder())}. "
        "For another folder, start with `visrec --cache FOLDER` or set `VISREC_CACHE`."
    )
else:
    st.markdown("On a shared server, only the teacher adds datasets, with `visrec download`.")

cards = st.grid(len(DATASETS), min_column_width=240)
for key, dataset in DATASETS.items():
    with cards.card(dataset.title, caption=f"{dataset.megabytes:.1f} MB"), page.reporting():
        st.markdown(dataset.description)
        st.caption(f"**By** {plain(dataset.credit)}  \n**Terms:** {dataset.terms}")
        action = st.empty()
        if downloads.location(dataset):
            action.badge("Downloaded", icon=":material/check:", color="green")
        elif not hosting.is_personal():
            action.badge("Not on this server", color="gray")
        elif action.button("Download", key=f"download {key}", icon=":material/download:"):
            bar = st.progress(0)
            try:
                downloads.fetch(dataset, bar.progress)
            finally:
                bar.empty()
            st.rerun()

st.caption(
    "The Recipes lab reads the files of Kaggle's What's Cooking competition (by Yummly), "
    "which you get from Kaggle with your own account."
)

st.subheader("Bundled samples", anchor=False)
st.markdown("These come with visrec, so every lab works offline. They keep their own licenses.")
credits = [
    [Tile(None, files, f"{credit}. License: {terms}.")]
    for files, credit, terms in bundled.credits()
]
st.html(gallery(credits, card_width=320))
show.download("Credits, file by file (CSV)", bundled.CREDITS.read_bytes, "CREDITS.csv")
