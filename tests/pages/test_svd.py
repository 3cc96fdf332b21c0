import re

import numpy as np
import pytest

from devkit.uploads import own_photo
from devkit.views import frames_shown, layers_by_key
from visrec.data.exports import png
from visrec.ui.labs.svd.inputs import EXAMPLES
from visrec.ui.pickers.photos import Photo

TABS = ["Steps", "Evaluate", "Download"]


def formulas(app):
    return " ".join(formula.value for formula in app.latex)


def test_opens_on_the_textbook_example(open_page):
    shown = formulas(open_page("svd"))
    for expected in "39 & 57 & 60", r"214.670489 \\ 69.329511 \\ 0", "14.651638":
        assert expected in shown


def test_a_link_carries_the_matrix_and_reset_puts_it_back(open_page):
    app = open_page("svd", svd_matrix="[3 0; 0 4]", svd_k=300)
    assert r"M = \begin{bmatrix}3 & 0 \\ 0 & 4" in formulas(app)
    assert "The closest of rank 2" in frames_shown(app)
    next(button for button in app.button if button.label == "Reset settings").click().run()
    assert "214.670489" in formulas(app)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("text", [*EXAMPLES.values(), "7", "1e40 1e-40", "1 2 3 " * 4])
def test_every_kind_of_matrix(open_page, text, tab):
    app = open_page("svd", svd_matrix=text, svd_k=0, tab=tab)
    assert not app.error
    assert "nan" not in formulas(app)


def test_special_matrices_are_explained(open_page):
    assert "M is zero" in open_page("svd", svd_matrix=EXAMPLES["Zero"]).info[0].value
    assert "repeats" in open_page("svd", svd_matrix=EXAMPLES["Repeated eigenvalues"]).info[0].value
    app = open_page("svd", svd_matrix=EXAMPLES["Nearly singular"])
    assert "squares the ratio" in app.warning[0].value
    assert r"5 \cdot 10^{-10}" in formulas(app)


def test_a_bad_cell_is_named_and_the_photo_stays(open_page):
    app = open_page("svd", svd_matrix="1 2\n3 x")
    assert "Row 2, column 2 holds" in app.error[0].value.replace("\\", "")
    assert {"original", "rebuilt", "total"} <= set(layers_by_key(app))


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 5000, 3)])
def test_odd_photos(open_page, shape, tab):
    photo = Photo("black.png", png(np.zeros(shape, np.uint8)))
    app = open_page("svd", own_photo(photo.name, photo.data), svd_photo_k=100, tab=tab)
    assert not app.error
    assert "Rank 1: error 0.0%" in re.sub("<.*?>", "", frames_shown(app))


def test_lda_boundaries_part_with_unequal_classes(open_page):
    app = open_page("svd", topic="LDA")
    assert "coincide" in frames_shown(app)
    app.select_slider(key="lda-size-1").set_value(400).run()
    assert "coincide" not in frames_shown(app)
    assert r"0.00^\circ" in formulas(app)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(("size", "spread", "rho"), [(5, 0.2, -0.95), (500, 3.0, 0.95)])
def test_lda_sliders_at_their_ends(open_page, size, spread, rho, tab):
    settings = {"lda_size_0": 5, "lda_size_1": size, "lda_spread": spread, "lda_rho": rho}
    app = open_page("svd", topic="LDA", tab=tab, **settings)
    assert (app.slider("lda-spread").value, app.select_slider("lda-size-1").value) == (spread, size)
    assert not app.error


def test_reset_keeps_the_topic_and_the_other_topics_settings(open_page):
    def reset(app):
        next(button for button in app.button if button.label == "Reset settings").click().run()
        return set(app.query_params)

    both = {"svd_matrix": "[3 0; 0 4]", "lda_rho": 0}
    assert reset(open_page("svd", topic="LDA", **both)) == {"topic", "svd-matrix"}
    assert reset(open_page("svd", **both)) == {"lda-rho"}


@pytest.mark.parametrize(("rho", "angle"), [(0, 2), (-0.85, 71), (0.85, 79)])
def test_pca_agrees_with_fisher_only_on_round_classes(open_page, rho, angle):
    app = open_page("svd", topic="LDA", lda_rho=rho)
    assert f"<b>{angle}° apart" in frames_shown(app)


def test_the_matrix_and_the_photo_have_a_rank_each_and_send_the_same_at_any(open_page):
    low, high = open_page("svd", svd_k=0), open_page("svd", svd_k=0, svd_photo_k=20)
    assert "closest of rank 0" in frames_shown(high)
    assert "Rank 20: error <b>14.3%" in frames_shown(high)
    assert layers_by_key(low) == layers_by_key(high)
