"""One face, rebuilt from its first r coefficients."""

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import gray_face
from visrec.plots.gallery import strip
from visrec.ui.kit import show
from visrec.ui.labs.eigenfaces import plots
from visrec.ui.labs.faces.plots import levels, signed
from visrec.ui.labs.faces.work import coefficients, face_space, reconstruction_errors


def show_result(train: Collection, face: Collection, rank: int) -> None:
    space = face_space(train)
    original = gray_face(face.images[0], space.shape)
    rebuilt = space.reconstruct(coefficients(train, face)[0, :rank])
    pictures = {
        "The face": original,
        f"Rebuilt with r = {rank}": levels(rebuilt),
        "What is missing": signed(original - rebuilt, 128),
        "The mean face": levels(space.mean_face),
    }
    st.html(strip(pictures, crisp=True))
    error = reconstruction_errors(train, face)[rank - 1]
    st.markdown(
        f"**{rank} of {original.size:,} numbers** rebuild this face to within **{error:.1f}** gray "
        f"levels (root mean square), and keep **{space.variance_explained()[rank - 1]:.1%}** of "
        "the training faces' variance."
    )
    show.picture(plots.eigenface_sheet(train, 10, 10), "The first eigenfaces")
