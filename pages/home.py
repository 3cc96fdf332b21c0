"""What is here? One photo on the three rungs, and a card for each lab."""

import segno
import streamlit as st

from visrec.data.exports import data_url
from visrec.ui.kit import together
from visrec.ui.kit.components import FRONTEND
from visrec.ui.server import hosting
from visrec.ui.site import CLASS, LABS

CARDS = FRONTEND / "cards"
RUNGS = {
    "Classic": "The textbook method, step by step",
    "Refined": "A few more ideas, added one by one",
    "Pretrained": "What a neural network adds",
}

if url := hosting.classroom_url():
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="join"):
        code = segno.make_qr(url).png_data_uri(scale=8, border=3)
        st.image(code, width=220, alt=f"QR code for {url}")
        with st.container():
            st.subheader("Join on your phone or laptop", anchor=False)
            st.markdown("Connect to the same network, then scan the code or type this address.")
            st.title(f"`{url}`", anchor=False)
            with st.container(horizontal=True, vertical_alignment="center"):
                together.buttons()
                st.page_link(CLASS.script, label="Share a picture with the class", icon=CLASS.icon)

words, example = st.container(key="welcome").columns([2, 3], gap="medium")
with words:
    st.title("Watch a computer learn to see", anchor=False)
    st.markdown(
        "Ten labs in visual recognition. Move a slider, see each step of the method, "
        "and try it on your own photos. They are never saved to disk."
    )
    with st.container(horizontal=True, key="start"):
        first = LABS[0].script
        st.page_link(first, label="Start the first lab", icon=":material/arrow_forward:")
        icon, query = ":material/co_present:", {"present": "1"}
        st.page_link(first, label="See it as a lecture", icon=icon, query_params=query)

figures = "".join(
    f'<figure data-rung="{name.lower()}"><img alt="The skin that the {name} method finds" '
    f'src="{data_url((CARDS / f"{name.lower()}.jpg").read_bytes())}">'
    f"<figcaption><b>{name}</b>{meaning}</figcaption></figure>"
    for name, meaning in RUNGS.items()
)
task = "<p>One question, three methods: which pixels are skin? Their answers are in blue.</p>"
example.html(f'<div class="three-rungs">{task}{figures}</div>')

cards = st.grid(5, min_column_width=160, key="cards")
for lab in LABS:
    with cards.container(border=True, height="stretch"):
        st.image(CARDS / f"{lab.path}.jpg", width="stretch", alt="")
        st.page_link(lab.script, label=lab.title, icon=lab.icon)
        st.markdown(f"{lab.question}  \n:small[:gray[{lab.teaches}]]")
