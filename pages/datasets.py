"""What data is there, whose is it, and how do I get more?"""

import codecs

import streamlit as st

from visrec.data import bundled, downloads
from visrec.data.catalog import DATASETS
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import page, show
from visrec.ui.kit.text import plain
from visrec.ui.server import hosting


@st.fragment(run_every=0.5)
def follow(download: downloads.Transfer) -> None:
    if not download.is_running:
        st.rerun()
    st.progress(download.share, f"Downloading: {download.share:.0%}")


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
        target = downloads.folder() / dataset.path
        download = downloads.started.get(target)
        if download and download.is_running:
            follow(download)
        elif downloads.location(dataset):
            st.badge("Downloaded", icon=":material/check:", color="green")
        elif not hosting.is_personal():
            st.badge("Not on this server", color="gray")
        else:
            st.button(
                "Download",
                key=f"download {key}",
                icon=":material/download:",
                on_click=downloads.start,
                args=[dataset],
            )
            if download and download.error:
                raise download.error
            if target.exists():
                st.caption("The copy here is damaged or incomplete. Downloading repairs it.")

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
show.download(
    "Credits, file by file (CSV)",
    lambda: codecs.BOM_UTF8 + bundled.CREDITS.read_bytes(),
    "CREDITS.csv",
)
