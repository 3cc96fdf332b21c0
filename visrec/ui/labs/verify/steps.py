"""From every claim to a threshold that is chosen on some faces and scored on others."""

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.faces.verification import Claims, every_claim, split_claims
from visrec.plots import sketch
from visrec.plots.gallery import Tile, gallery
from visrec.plots.ranking import number
from visrec.ui.kit import page, show
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import plots, work
from visrec.ui.server.cache import cached


def steps(method: Recognizer, test: Collection) -> None:
    claims, (tuning, scoring) = work.claims(method, test), work.halves(method, test)
    text = (
        "Let every test face claim to be every person. One claim is genuine, and the rest are an "
        "impostor's."
    )
    formula = r"d = 1 - s_k" if method.method == "refined" else r"d = \min_i \|w - w_i\|^2 / r"
    with page.step("1. Every claim", text, formula, every_claim):
        st.html(_some_claims(method, test))
        st.caption(
            f"In all, {len(claims.genuine):,} genuine and {len(claims.impostor):,} impostor."
        )
    text = (
        "A higher threshold lets in more impostors and turns away fewer genuine claims. The curves "
        f"cross at the equal error rate, **{claims.equal_error_rate:.2%}**."
    )
    with page.step("2. Two kinds of error", text, r"\text{accept if } d \le t", Claims.errors):
        figure = show.drawn(plots.error_rates_figure, method, test)
        show.chart(figure, key="rates", alt="Error rates by threshold")
    text = (
        "A threshold looks best on the faces that it was chosen on. So one half of the test faces "
        "chooses the one with the fewest errors, and the other half scores it."
    )
    with page.step("3. Choose, then score", text, source=split_claims):
        best = tuning.fewest_errors_threshold
        halves = {"That chose it": tuning, "Held out": scoring}
        rows = [{"Half": name, **plots.errors_row(half, best)} for name, half in halves.items()]
        st.html(sketch.table(rows[0], (row.values() for row in rows)))
        st.caption("Impostor claims far outnumber genuine ones, so this threshold is a strict one.")
        if method.method == "refined":
            st.caption(
                "It fits this set alone. So the refined method starts at Recognize's line instead, "
                f"{number(work.usual_threshold(method, test)[0])}, set on ordinary photos."
            )


@cached("Drawing")
def _some_claims(method: Recognizer, test: Collection) -> str:
    face = Collection(test.items[:1])
    cards = [[Tile(face.images[0], f"A face of {face.labels[0]}", "claims to be…")]]
    for person in method.train.classes[:4]:
        kind = "genuine" if person == face.labels[0] else "impostor"
        detail = f"{kind}, d = {number(work.distance(method, face, person))}"
        cards.append([Tile(method.closest_picture(face, person), person, detail)])
    return gallery(cards, card_width=130)
