import pytest

from devkit.uploads import own_file
from visrec import check, homework
from visrec.homework.reader import read_file, read_text
from visrec.ui.pickers.homework import _data_files


def panels(app):
    return [each for each in (*app.expander, *app.status) if each.label == "Check your homework"]


def answered(app, name, step, text=""):
    """AppTest forgets at each run that an expander is open."""
    state = {"homework": True, f"homework-step-{name}": step, f"homework-for-{step}": text}
    for key, value in state.items():
        app.session_state[key] = value
    assert not app.run().exception
    return app


def words(elements):
    return " ".join(each.value for each in elements).replace("\\", "")


@pytest.mark.parametrize(
    ("lab", "step", "text", "verdict"),
    [
        ("skin", "skin.mean", "113.87 146.60 203.99", "BGR"),
        ("sky", "sky.words", "1 2 3", "shape (1, 3)"),
        ("objects", "objects.intersection", "0.5 0.5", "shape (1, 2)"),
        ("scenes", "scenes.labels", "indoor, " * 11, "of 11 places"),
        ("eigenfaces", "faces.error", "5", "1 of 1"),
        ("svd", "svd.sigma", "214.67 69.33", "square roots"),
    ],
)
def test_pasted_numbers_get_the_librarys_verdict(open_page, lab, step, text, verdict):
    app = answered(open_page(lab), step.partition(".")[0], step, text)
    assert verdict in words(app.warning)


def test_a_file_is_checked_against_the_matrix_on_the_page(open_page):
    file = own_file("answer to svd.sigma", "mine.csv", b"4,3")
    app = answered(open_page("svd", file, svd_matrix="[3 0; 0 4]"), "svd", "svd.sigma")
    assert "mine.csv: svd.sigma is right" in words(app.success)


def test_a_lecture_has_no_homework(open_page):
    assert panels(open_page("svd"))
    assert not panels(open_page("svd", present=1))


@pytest.mark.parametrize("step", ["scenes.distances", "objects.confusion", "sky.colors"])
def test_the_data_on_offer_are_what_a_step_starts_from(step):
    asked, files = homework.questions()[step], dict(_data_files(step))
    assert [name.partition(".")[0] for name in files] == asked.parameters
    if step == "scenes.distances":
        query, training = (read_text(read_file(data, name)).values for name, data in files.items())
        assert check(step, asked.solve(query[0], training))
