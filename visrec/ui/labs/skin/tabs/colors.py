"""The Colorspace, Fairness and Repair tabs: whose colors a model accepts, and why."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import streamlit as st

from visrec import skin
from visrec.data import exports
from visrec.data.strokes import paint
from visrec.plots.gallery import Tile, gallery
from visrec.skin import tones
from visrec.skin.fairness import best_threshold
from visrec.ui.kit import rungs, settings, show
from visrec.ui.kit.page import step
from visrec.ui.kit.photo_downloads import file_name
from visrec.ui.labs.skin import plots, work
from visrec.ui.labs.skin.work import BRUSH_SHARE, DARK, EVEN, HUMAN, MONK, ClassicSkin, Training
from visrec.ui.pickers import canvas
from visrec.ui.pickers.album import Drawing
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

BANDS = "Recall by lightness, and non-skin accepted"


def fairness(training: Training, threshold: int) -> None:
    audits = {"Classic": work.classic_audit(training, threshold), "Refined": work.refined_audit()}
    with step(
        "Whose skin is accepted?",
        "Recall by tone, not by ethnicity: a model sees only color. Read it beside the last bars, "
        "since a model that accepts everything misses no one.\n\n"
        "The band colors are **simulated** from published statistics of eight populations. "
        "The Monk swatches are a designed scale, and the non-skin colors are the UCI table's. "
        "Wood, sand and brick are harder than those: color alone cannot tell them from skin.\n\n"
        "The refined method's color stage was **fitted on these same figures**, swatches and "
        "non-skin colors, so its bars show coverage, not a test. Evaluate tests it on real people.",
        source=skin.audit,
    ):
        audit_charts(audits, "fairness")

    with step(
        "And in a whole photo?",
        "The refined and pretrained methods see more than color, so they need photos. Here is the "
        "line-up five times, with everyone's skin **retinted** to one lightness band.\n\n"
        "That is crude: seven people, a model-labelled mask, and a change of color alone. It can "
        "expose a gap between tones, but cannot show that there is none in real photos.",
        source=skin.audit_photos,
    ):
        _photo_audits(training, threshold)

    with step("Why does the textbook model miss so many?", _causes()):
        figure = show.drawn(plots.coverage, training)
        show.chart(
            figure, key="coverage", alt="The training colors against the range of human skin"
        )
        st.caption("The outline holds 1,000 skin colors simulated from the published statistics.")


def _photo_audits(training: Training, threshold: int) -> None:
    audits = {
        "Classic": work.classic_photo_audit(training, threshold),
        "Refined": work.photo_audit(skin.segment),
    }
    if rungs.has_network_for(lambda: work.photo_audit(skin.segment_pretrained)):
        audits["Pretrained"] = work.photo_audit(skin.segment_pretrained)
    shares = {name: [*audit.bands, audit.non_skin.mean()] for name, audit in audits.items()}
    show.chart(show.drawn(plots.recall_by_band, shares), key="photo-bands", alt=BANDS)
    st.html(_retinted())


@cached("Drawing")
def _retinted() -> str:
    photos = work.photo_audit(skin.segment).photos
    return gallery(([Tile(photo, f"Band {n}")] for n, photo in enumerate(photos, 1)), 130)


def audit_charts(audits: Mapping[str, skin.Audit], key: str) -> None:
    shares = {name: [*audit.bands, audit.non_skin] for name, audit in audits.items()}
    show.chart(show.drawn(plots.recall_by_band, shares), key=f"{key}-bands", alt=BANDS)
    swatches = show.drawn(plots.accepted_swatches, audits)
    show.chart(swatches, key=f"{key}-swatches", alt="The Monk swatches that each model accepts")


@cached("Auditing")
def _causes() -> str:
    lightness, chroma = tones.lightness_and_chroma(skin.training_colors(20_000))
    _, human_chroma = tones.lightness_and_chroma(tones.simulate_skin(20_000))
    black = skin.textbook().distance(np.zeros((1, 1), np.uint8)).item()
    return (
        f"**Few dark colors.** Only {(lightness < 35).mean():.1%} of the UCI table's skin is "
        "darker than L\\* 35, and PCA fits the many.\n\n"
        "**Too orange.** Its colors are more vivid than skin is in daylight: their chroma averages "
        f"{chroma.mean():.0f}, against {human_chroma.mean():.0f}. So light skin is missed too.\n\n"
        "**A line that misses black.** Dark skin and shadows tend toward black, but the skin axis "
        f"passes {black:.0f} levels from it.\n\n"
        "**A test with the same gaps.** Rows held out from the same table cannot show what the "
        "table lacks."
    )


CAVEATS = {
    HUMAN: "Fitted on the same published figures as the audit's bands, so the bars flatter it.",
    DARK: "Fitted on the same published figures as the two darkest bands, so those flatter it.",
    MONK: "Fitted on the swatches it is audited with. The bands are a fair test.",
    EVEN: "No new colors, so the audit is a fair test. Weights cannot supply what is missing.",
}


def repair(classic: ClassicSkin, photo: Photo, opacity: float) -> None:
    drawing = canvas.strokes_on(photo, "skin repair")
    side, charts = st.container(border=True).columns([1, 2], gap="medium")
    with side:
        st.subheader("Change the training colors", anchor=False)
        st.markdown("The method stays the classic one. Only what it learns from changes.")
        fix = settings.menu("Repair", list(CAVEATS), key="repair")
        percent = settings.slider(
            "Their share of the training set", 0, 100, 50, key="repair-share", step=5, format="%d%%"
        )
        repaired = work.repair(classic, fix, percent / 100, photo, drawing, opacity)
        if percent:
            st.caption(CAVEATS[fix])
        if repaired.brushed:
            st.caption(f"Your brushed skin counts too, with a threshold of {repaired.threshold}.")
    with charts:
        before = work.classic_audit(classic.training, classic.threshold)
        audit_charts({"Classic": before, "Repaired": repaired.audit}, "repair")

    with step(
        "Brush your own skin",
        f"Press Paint. What you paint as skin becomes {BRUSH_SHARE:.0%} of the training set. Paint "
        "some of what is not skin too, and the threshold moves to where it best parts the two.",
        source=(skin.add_tones, best_threshold) if repaired.has_both else skin.add_tones,
    ):
        left, right = show.row(2, min_width=280)
        with left:
            canvas.brush(photo, photo.pixels, ("Skin", "Not skin"), "skin repair")
        with right:
            show.picture(repaired.picture, f"Repaired, threshold {repaired.threshold}")
            if drawing and repaired.brushed:
                make = partial(_painted_mask, drawing, photo.size)
                show.download("Painted mask", make, file_name(photo, "painted", "mask.png"))


def _painted_mask(drawing: Drawing, size: tuple[int, int]) -> bytes:
    is_skin, _ = paint(drawing.strokes, size[::-1])
    return exports.png(is_skin)


VIEW_TEXTS = {
    "RGB": "Each color sits at its red, green and blue. Skin forms a long, thin cloud.",
    "Centered": "The same cloud, moved so that the mean skin color is the origin.",
    "PCA": "Turned by T, the cloud lies along p₁. Only p₂ and p₃ decide what is skin.",
}


def colorspace(training: Training, photo: Photo, threshold: int) -> None:
    side, plot = st.columns([1, 2], gap="medium")
    with side:
        view = settings.choice("View", list(plots.VIEWS), key="view")
        st.markdown(VIEW_TEXTS[view])
        st.markdown(
            "Diamonds are training colors and dots are this photo's. The classic model calls "
            f"everything inside the cylinder skin; its radius is the threshold, {threshold}."
        )
        st.caption("Drag to turn. Click a name in the legend to hide it.")
    with plot:
        figure = show.drawn(plots.colorspace_figure, training, photo, view, threshold)
        show.chart(figure, key="colorspace", alt="Skin colors lie in a thin cylinder in RGB")
