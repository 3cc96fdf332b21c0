"""Which of my objects is this, if any?"""

from functools import partial

import streamlit as st

from visrec.ui.kit import page, settings, together
from visrec.ui.kit.classifying import testable
from visrec.ui.kit.model_panel import loaded_file
from visrec.ui.kit.training import Departure, chosen_set, listed
from visrec.ui.labs.classroom.work import contestant
from visrec.ui.labs.objects import tabs, work
from visrec.ui.labs.objects.inputs import bins_slider, classic_settings
from visrec.ui.labs.objects.ladder_steps import ladder_steps
from visrec.ui.labs.objects.light import LIGHTS, LitPicture
from visrec.ui.labs.objects.live import camera_or_photo
from visrec.ui.labs.objects.pretrained_steps import pretrained_steps
from visrec.ui.labs.objects.result import result
from visrec.ui.labs.objects.steps import steps
from visrec.ui.pickers.collections import pick_collection
from visrec.ui.pickers.from_class import OUR_CLASS
from visrec.ui.pickers.homework import check_homework
from visrec.ui.pickers.query import as_collection, pick_query
from visrec.ui.server import workspace

THINGS = "Nine things, staged"
SAMPLES = {THINGS: "things", "Outfits, with no backdrop": "outfits"}
STAGED = "These pictures are staged: one cut-out of each thing, pasted on other scenes and relit."
OPENING = "test/bowl-1.webp"
PHOTOS = {"Astronaut": "people/astronaut.jpg", "Rocket": "sky/rocket.jpg"}

top, controls = page.lab("objects")

with controls:
    collection = pick_collection("objects", SAMPLES, ["cartons"], leaves_one_out=True)
    title = chosen_set("objects")
    query_place = st.container(gap="xsmall")
    hint = "Each stop up doubles the light on the picture in view, and each stop down halves it."
    stops = settings.steps("Light, in stops", LIGHTS, 0.0, key="light", help=hint)
    bins = bins_slider(len(collection.train))
    hint = "A stricter method says “unknown” more often: at −1 never, and at 1 always."
    strictness = settings.steps("Strictness", work.STRICTNESS, 0.0, key="strictness", help=hint)
    chosen = classic_settings(bins)

    with (
        st.popover("Test conditions", icon=":material/science:", width="stretch"),
        st.container(width=280),
    ):
        classes = len(collection.train.classes)
        # A sample starts with some classes unmodeled. A visitor's own classes all get a model.
        usual = classes // 4 if collection.shared and title != OUR_CLASS else 0
        unmodeled = settings.slider(
            "Classes never taught", 0, classes - 1, usual, key="unmodeled", belongs_to=title
        )
        warmth = settings.slider(
            "Light, from cool to warm", -1.5, 1.5, 0.0, key="warmth", step=0.25
        )
    departures = []
    if unmodeled:
        left_out = listed(collection.train.classes[-unmodeled:])
        undo = partial(workspace.current().choose, "unmodeled", "0")
        words = f"Never taught, so all their pictures are tests: {left_out}."
        departures.append(Departure(words, "Teach them too", undo))
        collection = work.without_models(collection, unmodeled)

    collection = testable(collection)
    with query_place:
        picture = as_collection(pick_query(collection.test, PHOTOS, "Classify", title, OPENING))
    query = LitPicture(picture, stops, warmth)

classic = work.ClassicObjects(collection.train, *chosen)
together.note_contestant(*contestant(classic, strictness))
bench = work.Bench(collection, classic, loaded_file("objects", work.check_model), strictness)

with top, camera_or_photo(bench, query):
    bench, trained_on = result(bench, query, departures, STAGED * (title == THINGS))

with page.reporting():
    match page.tabs("Steps", "Lighting", "Reject", "Evaluate", "Download"):
        case "Steps":
            steps(bench, query)
            ladder_steps(collection, query)
            pretrained_steps(bench, query)
            check_homework("objects")
        case "Lighting":
            tabs.lighting(bench, query)
        case "Reject":
            tabs.reject(bench.scored)
        case "Evaluate":
            tabs.evaluate(bench.scored)
        case "Download":
            tabs.downloads(bench, trained_on)

page.try_this(
    {
        "The classic method takes the bowl for flowers. Which pixels fooled it?": (
            "The backdrop. The step “Where it fails: the backdrop” marks the pixels that the "
            "flowers' picture has too. On the ladder, favoring the center helps the most."
        ),
        "Choose `ball-3` and dim the light by two stops. Which method still knows it?": (
            "The refined one, which undoes the light first. In the classic histogram, the pixels "
            "have slid into darker bins."
        ),
        "Choose an umbrella, which was never taught. What does a Strictness of −1 do?": (
            "Every method now names something, and is wrong. Without a threshold, a classifier "
            "cannot say “none of these”."
        ),
    }
)
