"""Which of my objects is this, if any?"""

from functools import partial

import streamlit as st

from visrec.ui.kit import page, settings, together
from visrec.ui.kit.model_panel import loaded_file
from visrec.ui.kit.training import Departure, chosen_set, listed
from visrec.ui.labs.classroom.work import contestant
from visrec.ui.labs.objects import tabs, work
from visrec.ui.labs.objects.inputs import classic_settings
from visrec.ui.labs.objects.live import camera_or_photo
from visrec.ui.labs.objects.pretrained_steps import pretrained_steps
from visrec.ui.labs.objects.result import result
from visrec.ui.labs.objects.steps import steps
from visrec.ui.pickers.collections import pick_collection
from visrec.ui.pickers.query import as_collection, pick_query
from visrec.ui.server import workspace

SAMPLES = {"Outfits": "outfits", "Staged outfits, with boxes": "staged"}
PHOTOS = {"Astronaut": "people/astronaut.jpg", "Rocket": "sky/rocket.jpg"}

top, controls = page.lab("objects")

with controls:
    collection = pick_collection("objects", SAMPLES, ["cartons"], leaves_one_out=True)
    title = chosen_set("objects")
    stops = settings.slider("Light, in stops", -3.0, 2.0, 0.0, key="light", step=0.25)
    query_place = st.container(gap="xsmall")
    chosen = classic_settings()

    with (
        st.popover("Test conditions", icon=":material/science:", width="stretch"),
        st.container(width=280),
    ):
        classes = len(collection.train.classes)
        # A sample starts with some classes unmodeled. A visitor's own classes all get a model.
        usual = classes // 4 if collection.shared else 0
        unmodeled = settings.slider(
            "Classes left without a model", 0, classes - 1, usual, key="unmodeled", belongs_to=title
        )
        warmth = settings.slider(
            "Light, from cool to warm", -1.5, 1.5, 0.0, key="warmth", step=0.25
        )
    departures = []
    if unmodeled:
        left_out = listed(collection.train.classes[-unmodeled:])
        undo = partial(workspace.current().choose, "unmodeled", "0")
        departures.append(Departure(f"Left without a model: {left_out}.", "Model them all", undo))
        collection = work.without_models(collection, unmodeled)

    if not collection.shared:
        collection = work.with_folds(collection)

    hint = "0 is the calibrated reject threshold; −1 accepts every test picture and 1 none."
    strictness = settings.slider(
        "Strictness", -1.0, 1.0, 0.0, key="strictness", step=0.05, help=hint
    )
    with query_place:
        picture = as_collection(pick_query(collection.test, PHOTOS, "Classify", title))
    query = work.LitPicture(picture, stops, warmth)

classic = work.ClassicObjects(collection.train, *chosen)
together.note_contestant(*contestant(classic, strictness))
bench = work.Bench(collection, classic, loaded_file("objects", work.check_model), strictness)

with top, camera_or_photo(bench, query):
    bench, trained_on = result(bench, query, departures)

with page.reporting():
    match page.tabs("Steps", "Lighting", "Reject", "Evaluate", "Download"):
        case "Steps":
            steps(bench, query)
            pretrained_steps(bench, query)
        case "Lighting":
            tabs.lighting(bench, query)
        case "Reject":
            tabs.reject(bench.scored)
        case "Evaluate":
            tabs.evaluate(bench.scored)
        case "Download":
            tabs.downloads(bench, trained_on)

page.try_this(
    "Dim the light by two stops. Which color spaces still rank the outfit first, at what price?",
    "Choose the staged outfits and look at step 3. Did the person match, or the scenery?",
    "Photograph three things on your desk, four times each. Then show it a fourth thing.",
)
