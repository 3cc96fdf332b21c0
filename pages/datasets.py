"""What data is there, whose is it, and how do I get more?"""

import codecs
from functools import partial

import streamlit as st

from visrec.data import bundled, downloads, weights
from visrec.data.catalog import DATASETS
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import page, show
from visrec.ui.kit.fetching import fetch_button
from visrec.ui.kit.text import plain
from visrec.ui.server import hosting

page.heading("datasets")

st.subheader("More to download", anchor=False)
if hosting.is_owner():
    st.markdown(
        f"Nothing is fetched until you ask. Downloads go to {plain(downloads.folder())}. "
        "For another folder, start with `visrec --cache FOLDER` or set `VISREC_CACHE`."
    )
else:
    st.markdown(f"Only the owner of this server adds to these. {hosting.HOW_TO_BE_OWNER}")

cards = st.grid(len(DATASETS) + 1, min_column_width=240)
with cards.card("Pretrained network", caption=f"{weights.SIZE / 1e6:.1f} MB"):
    st.markdown(f"{weights.TITLE} of Skin, Sky, Objects and Scenes.")
    st.caption(f"**By** {weights.CREDIT}  \n**Terms:** {weights.TERMS}")
    fetch_button("Download", weights.path(), weights.fetch, weights.is_available)
for dataset in DATASETS.values():
    with cards.card(dataset.title, caption=f"{dataset.megabytes:.1f} MB"):
        st.markdown(dataset.description)
        st.caption(f"**By** {plain(dataset.credit)}  \n**Terms:** {dataset.terms}")
        fetch, is_here = partial(downloads.fetch, dataset), partial(downloads.location, dataset)
        fetch_button("Download", downloads.folder() / dataset.path, fetch, is_here)

st.caption(
    "The Recipes lab reads the files of Kaggle's What's Cooking competition (by Yummly), "
    "which you get from Kaggle with your own account."
)

st.subheader("Bundled samples", anchor=False)
st.markdown("These come with visrec, so every lab works offline. They keep their own licenses.")
st.markdown(
    "Some masks and labels are marked **model-labelled**. That means that an AI model drew or "
    "chose them, not a person. They can be wrong, so take a score against them as a rough guide."
)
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
