"""What is here? A card for each lab."""

import segno
import streamlit as st

from visrec.ui.kit import page
from visrec.ui.kit.components import FRONTEND
from visrec.ui.server import hosting
from visrec.ui.site import LABS

page.heading("home")
st.markdown(
    "Each lab shows **the textbook method** step by step, measures **where it fails**, and puts "
    "**a better method** beside it. Try your own photos: they stay private, and are never stored."
)

if url := hosting.classroom_url():
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        code = segno.make_qr(url).png_data_uri(scale=8, border=3)
        st.image(code, width=220, alt=f"QR code for {url}")
        with st.container():
            st.subheader("Join on your phone or laptop", anchor=False)
            st.markdown("Connect to the same network, then scan the code or type this address.")
            st.title(f"`{url}`", anchor=False)

cards = st.grid(5, min_column_width=160, key="cards")
for lab in LABS:
    with cards.container(border=True, height="stretch", gap="xsmall"):
        st.image(FRONTEND / "cards" / f"{lab.path}.jpg", width="stretch", alt="")
        st.page_link(lab.script, label=f"**{lab.title}**", icon=lab.icon)
        st.caption(lab.question)
