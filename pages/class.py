"""What can we find out together? The class's wall, its face-off, and the teacher's review."""

import streamlit as st

from visrec.ui.kit import page, together
from visrec.ui.labs.classroom import face_off, review, share, wall
from visrec.ui.labs.classroom.look import STYLE
from visrec.ui.server import hosting, lending

st.html(STYLE)
page.heading("class")
member = lending.me()

if not hosting.classroom_url():
    st.info("This page is for a class. Start the server with `visrec --classroom`.")
else:
    student_tabs = "Share", "Wall", "Face-off"
    teacher_tabs = "Wall", "Face-off", together.PRIVATE_TAB, "Share"
    match page.tabs(*teacher_tabs if member.is_teacher else student_tabs):
        case "Share":
            share.share(member)
        case "Wall":
            wall.wall(member)
        case "Face-off":
            face_off.face_off(member)
        case _:
            review.review(member)
