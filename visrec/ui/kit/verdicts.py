"""What Objects and Scenes share in showing their answers, their test scores and their ladders."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.plots.layers import Layer
from visrec.ui.kit import viewer
from visrec.ui.kit.ladder import Idea, ladder
from visrec.ui.server import waiting
from visrec.ui.server.turns import Need


def follow(frames: Callable[[bool], Layer], key: str, *, can_wait: bool = False) -> None:
    """View the cached `frames(True)`, which has every stop of its sliders.

    A large set takes a while over those. Until then, the quick `frames(False)` stands in. A detail
    that `can_wait` is left out until it is ready.
    """
    if can_wait and not waiting.is_done_in_a_while(partial(frames, False), Need.LATER):
        return
    viewer.view(frames(waiting.is_ahead(partial(frames, True))), key=key)


def how_tested(collection: Collection) -> str:
    """What a reader must know of the scores and of the test pictures."""
    test, classes = collection.test, set(collection.train.classes)
    words = ["A longer bar is a closer match."]
    if not test:
        words.append("Add a second picture of a class to test on.")
    if unmodeled := sum(label not in classes for label in test.labels):
        words.append(f"For {unmodeled:,} of the test pictures, the right answer is “unknown”.")
    if any(item.fold is not None for item in test.items):
        words.append("Each picture is tested by a model that was trained without it.")
    return " ".join(words)


def tested_ladder(
    climb: Callable[[], Mapping[str, int]], tested: int, whys: Mapping[str, str], pictures: Layer
) -> None:
    """`climb` is cached, and counts the test pictures that each idea gets right."""
    if not tested:
        st.info("The ladder needs test pictures. Give a class a second, different picture.")
    elif not waiting.is_done(climb):
        st.markdown(":shimmer[Each idea is being tried on the test pictures…]")
    else:
        ideas = [Idea(name, whys[name], right / tested) for name, right in climb().items()]
        score = f"Share of {tested:,} test pictures whose closest class is right"
        ladder(ideas, pictures, score=score, form=".0%", alt="What this idea sees in the picture")
