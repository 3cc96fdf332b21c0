"""The Verify page."""

import re

import pytest

from tests.pages.faces.helpers import GRACE, added, figure, words


@pytest.mark.slow
def test_an_added_person_can_be_claimed_but_not_by_another(open_page):
    for photo, verdict in {"Grace Hopper": "Accepted", "Astronaut": "Rejected"}.items():
        app = open_page("verify", added(Grace=GRACE), query="Photo", photo=photo, claim="Grace")
        assert verdict in words(app)


@pytest.mark.parametrize("method", ["Refined", "Classic"])
def test_the_thresholds_ends_reject_and_accept_everyone(open_page, method):
    app = open_page("verify", verifier=method, threshold=0.0)
    assert "False rejects: 100 of 100" in words(app)
    assert "a false reject" in words(app)
    end = float(app.select_slider("threshold").options[-1].replace(",", ""))
    text = words(app.select_slider("threshold").set_value(end).run())
    assert re.search("False accepts: 3,[89]\\d\\d of 3,900.*False rejects: 0 of 100", text)


@pytest.mark.parametrize("switches", [{}, {"learned": "false"}])
def test_verify_starts_at_the_line_of_recognize(open_page, switches):
    line = figure(open_page("recognize", added(Grace=GRACE), **switches), "is the threshold")
    text = words(open_page("verify", added(Grace=GRACE), verifier="Refined", **switches))
    assert f"threshold, {1 - line:.3f}." in text


def test_verify_takes_a_typed_mean_squared_error(open_page):
    app = open_page("verify", verifier="Classic", nearest_threshold="1,000,000")
    assert "within the threshold, 1,000,000." in words(app)
    assert "above the threshold, 0.500." in words(app.text_input[0].set_value(".5").run())
    for nonsense in "0,5", "-1", "nan":
        assert "Type a number" in app.text_input[0].set_value(nonsense).run().warning[0].value
