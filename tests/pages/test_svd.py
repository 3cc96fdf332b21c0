import numpy as np
import pytest

from devkit.uploads import own_photo
from visrec.data.exports import png
from visrec.ui.labs.svd.inputs import EXAMPLES
from visrec.ui.pickers.photos import Photo

TABS = ["Steps", "Evaluate", "Download"]


def formulas(app):
    return " ".join(formula.value for formula in app.latex)


def test_opens_on_the_textbook_example(open_page):
    shown = formulas(open_page("svd"))
    for expected in "39 & 57 & 60", r"214.670489 \\ 69.329511 \\ 0", "14.651638", "M_{1}":
        assert expected in shown


def test_a_link_carries_the_matrix_and_reset_puts_it_back(open_page):
    app = open_page("svd", svd_matrix="[3 0; 0 4]", svd_k=300)
    assert r"M_{2} = \begin{bmatrix}3 & 0 \\ 0 & 4" in formulas(app)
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
    assert len(app.image) == 2


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 5000, 3)])
def test_odd_photos(open_page, shape, tab):
    photo = Photo("black.png", png(np.zeros(shape, np.uint8)))
    app = open_page("svd", own_photo(photo.name, photo.data), svd_k=300, tab=tab)
    assert not app.error
    assert "Rank 1: error 0.0%" in app.image[1].captions[0].replace("\\", "")


def test_lda_boundaries_part_with_unequal_classes(open_page):
    app = open_page("svd", topic="LDA")
    assert any("coincide" in text.value for text in app.markdown)
    app.slider(key="lda-size-1").set_value(400).run()
    assert not any("coincide" in text.value for text in app.markdown)
    assert r"0.00^\circ" in formulas(app)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(("size", "spread", "rho"), [(5, 0.2, -0.95), (500, 3.0, 0.95)])
def test_lda_sliders_at_their_ends(open_page, size, spread, rho, tab):
    settings = {"lda_size_0": 5, "lda_size_1": size, "lda_spread": spread, "lda_rho": rho}
    app = open_page("svd", topic="LDA", tab=tab, **settings)
    assert [slider.value for slider in app.slider] == [5, size, spread, rho]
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
    assert any(f"**{angle}° apart**" in text.value for text in app.markdown)
