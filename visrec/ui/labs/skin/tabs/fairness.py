"""The audit: whose skin each model accepts, and why the textbook's misses so many."""

from collections.abc import Mapping

import numpy as np
import streamlit as st

from visrec import skin
from visrec.skin import tones
from visrec.ui.kit import show
from visrec.ui.kit.page import step
from visrec.ui.labs.skin import work
from visrec.ui.labs.skin.plots import accepted_swatches, coverage, recall_by_band
from visrec.ui.labs.skin.work import Training
from visrec.ui.server.cache import cached


def fairness(training: Training, threshold: int) -> None:
    audits = {"Default": work.refined_audit(), "Classic": work.classic_audit(training, threshold)}
    with step(
        "Whose skin is accepted?",
        "Recall by tone, not by ethnicity: a model sees only color. Read it beside the last bars, "
        "since a model that accepts everything misses no one.\n\n"
        "The band colors are **simulated** from published statistics of eight populations. "
        "The Monk swatches are a designed scale, and the non-skin colors are the UCI table's. "
        "Wood, sand and brick are harder than those: color alone cannot tell them from skin.\n\n"
        "The default's color stage was **fitted on these same figures**, swatches and non-skin "
        "colors, so its bars show coverage, not a test. Evaluate tests it on real people.",
        source=skin.audit,
    ):
        audit_charts(audits, "fairness")

    with step("Why does the textbook model miss so many?", _causes()):
        show.chart(
            _coverage(training),
            key="coverage",
            alt="The training colors against the range of human skin",
        )
        st.caption("The outline holds 1,000 skin colors simulated from the published statistics.")


def audit_charts(audits: Mapping[str, skin.Audit], key: str) -> None:
    bands, swatches = (show.drawn(plot, audits) for plot in (recall_by_band, accepted_swatches))
    show.chart(bands, key=f"{key}-bands", alt="Recall by lightness, and non-skin accepted")
    show.chart(swatches, key=f"{key}-swatches", alt="The Monk swatches that each model accepts")


@cached("Drawing")
def _coverage(training: Training) -> str:
    return coverage(training.colors).to_json()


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
