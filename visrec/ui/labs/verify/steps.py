"""The lecture: from every claim to a threshold, where the classic one fails, and the ladder."""

from functools import partial

import streamlit as st

from visrec import faces
from visrec.data.collection.items import Collection
from visrec.faces import ladder
from visrec.faces.verification import Claims, every_claim, split_claims
from visrec.plots import layers, sketch
from visrec.plots.gallery import Tile, gallery, strip
from visrec.plots.layers import Layer
from visrec.plots.ranking import number
from visrec.ui.kit import ladder as stairs
from visrec.ui.kit import page, show
from visrec.ui.labs.faces import climbing
from visrec.ui.labs.faces.plots import figures
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import plots, result, work
from visrec.ui.labs.verify.live import DIAL, Thresholds
from visrec.ui.server import waiting
from visrec.ui.server.cache import cached

DISTANCES = {
    "nearest": (
        "Its distance $d$ is the mean squared error between its $r$ eigenface coefficients $w$ and "
        "those of that person's nearest picture, $w_i$.",
        r"d = \min_i \|w - w_i\|^2 / r",
    ),
    "refined": ("Its distance $d$ is 1 minus that person's score $s$ in Recognize.", "d = 1 - s"),
}


def steps(
    method: Recognizer, classic: Recognizer, test: Collection, claim: result.Claim, line: Thresholds
) -> None:
    text = (
        "Someone shows their face and gives a name, as at a passport gate. Should we believe "
        "them? There is no search among many people: the answer is only yes or no."
    )
    with page.step("The problem", text, controls=["claim"]):
        result.show_claim(method, claim)
    _threshold_steps(method, test, claim, line)
    text = (
        "With eigenfaces, one person in two poses can be further apart than two people in one. So "
        "the two kinds of claim overlap, and no threshold separates them."
    )
    with page.step("Where it fails", text):
        st.html(_overlap(classic, test))
    text = (
        "No threshold can fix an overlap, but a better distance can. Switch on the ideas of "
        "Recognize one at a time, and watch the true claims move away from the false ones."
    )
    with page.step("From Classic to Refined", text, source=(ladder.fit_stop, ladder.seen_at)):
        if waiting.is_done(partial(_ladder, method.train, test)):
            ideas, histograms = _ladder(method.train, test)
            score = f"Claims judged rightly at the equal error rate, for {len(test):,} test faces."
            stairs.ladder(ideas, histograms, score=score, form=".1%")
        else:
            st.markdown(":shimmer[Fitting every stop…]")
        st.caption(faces.ladder_scores().measured_on)


def _threshold_steps(
    method: Recognizer, test: Collection, claim: result.Claim, line: Thresholds
) -> None:
    claims, (tuning, scoring) = work.claims(method, test), work.halves(method, test)
    distance, formula = DISTANCES[method.method]
    text = f"Let every test face claim to be every person. {distance}"
    with page.step("1. Every claim", text, formula, every_claim):
        st.html(_some_claims(method, Collection(test.items[:1])))
        counts = {
            "true claims in all": claims.genuine,
            "false claims, by impostors": claims.impostor,
        }
        st.html(figures({words: f"{len(each):,}" for words, each in counts.items()}))
    text = (
        "Accept a claim if its distance is at most the threshold $t$. An impostor who gets in is a "
        "false accept. A true claim that is turned away is a false reject."
    )
    formula = r"\text{accept if } d \le t"
    with page.step("2. Draw a line", text, formula, Claims.errors, controls=[DIAL]):
        result.show_histogram(method, test, claim, line, "step-histogram")
        result.show_errors(method, test, claim, line, "step-errors")
    text = (
        "Raising the threshold trades one kind of error for the other. Where the curves cross, "
        f"both are **{claims.equal_error_rate:.2%}**. This equal error rate sums up a method in "
        "one number."
    )
    with page.step("3. Two kinds of error", text, controls=[DIAL]):
        figure, moves = plots.error_rates_chart(method, test, line.stops, line.reach)
        show.chart(figure, key="rates", alt="Error rates by threshold", moves=moves)
    text = (
        "A threshold looks best on the faces that it was chosen on. So choose the one with the "
        "fewest errors on half of the test faces, and score it on the other half. False claims far "
        "outnumber true ones, so it comes out strict."
    )
    with page.step("4. Choose, then score", text, source=split_claims):
        best = tuning.fewest_errors_threshold
        halves = {"First half: choose": tuning, "Second half: score": scoring}
        rows = [
            {"Test faces": name, **plots.errors_row(half, best)} for name, half in halves.items()
        ]
        st.html(sketch.table(rows[0], (row.values() for row in rows)))
        if method.method == "refined":
            st.caption(
                "That fits this set alone. So the refined method starts at "
                f"{number(work.usual_threshold(method, test))}, which was set on ordinary photos."
            )


@cached("Drawing")
def _some_claims(method: Recognizer, face: Collection) -> str:
    pictures = {f"{face.labels[0]} claims to be…": face.images[0]}
    for person in method.train.classes[:3]:
        kind, distance = person == face.labels[0], number(work.distance(method, face, person))
        if (picture := method.closest_picture(face, person)) is not None:
            pictures[f"{person}: {'true' if kind else 'false'}, d = {distance}"] = picture
    return strip(pictures)


@cached("Drawing")
def _overlap(classic: Recognizer, test: Collection) -> str:
    """The true claim that lies furthest, the false one that lies nearest, and the error rates."""
    cards = []
    kinds = ("One person…", "…but far apart"), ("Two people…", "…but close")
    for (first, second), (row, person) in zip(kinds, work.hardest(classic, test), strict=True):
        face = Collection((test.items[row],))
        distance = f"d = {number(work.distance(classic, face, person))}"
        claimed = Tile(classic.closest_picture(face, person), second, distance)
        cards.append([Tile(face.images[0], first), claimed])
    rates = {
        "equal error rate on this set": work.claims(classic, test).equal_error_rate,
        "equal error rate on news photos": faces.ladder_scores().rows[0]["Equal error rate"],
    }
    return gallery(cards, 330) + figures({words: f"{rate:.1%}" for words, rate in rates.items()})


@cached("Climbing the ladder")
def _ladder(train: Collection, test: Collection) -> tuple[list[stairs.Idea], Layer]:
    ideas, frames = [], []
    for stop, method in enumerate(climbing.stops(train)):
        claims = work.claims(method, test)
        in_the_news = 1 - faces.ladder_scores().rows[stop]["Equal error rate"]
        why = f"{climbing.WHYS[stop]} On news photos: {in_the_news:.0%}."
        ideas.append(stairs.Idea(ladder.STOPS[stop], why, 1 - claims.equal_error_rate))
        frames.append(plots.LEGEND + plots.distance_histograms(claims, work.reach(claims)))
    return ideas, layers.frames(stairs.DIAL, frames)
