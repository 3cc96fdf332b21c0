"""Who is this?"""

import streamlit as st

from visrec.faces.framing import mean_face_of
from visrec.ui.kit import answers, page, settings
from visrec.ui.kit.model_panel import loaded_file, show_loaded
from visrec.ui.kit.training import show_training
from visrec.ui.labs.faces import inputs, people, work
from visrec.ui.labs.recognize import tabs
from visrec.ui.labs.recognize.result import show_result
from visrec.ui.labs.recognize.steps import steps

result, controls = inputs.lab("recognize")

with controls:
    collection = inputs.pick_faces()
    rank_place, method_place = st.container(), st.container()
    chosen, departures = inputs.pick_training(collection)
    train = people.with_added(chosen)
    query = inputs.pick_query(collection.test or collection, "Recognize")
    with rank_place:
        rank = inputs.pick_rank("Eigenfaces, r", train)
    with method_place:
        method = settings.menu("Classic method", list(work.METHODS), key="classic")

with result:
    refined = work.Recognizer(train, file=loaded_file("faces", mean_face_of))
    classic = work.Recognizer(train, work.METHODS[method], rank)
    show_result(refined, classic, query, collection.test)
    with answers.details():
        if refined.file:
            show_loaded("faces", refined.file, train, collection.test)
        trained_on = show_training("faces", train, departures + people.departures(), "people")
        if train is chosen:
            st.caption("To be recognized too, open the **Add yourself** tab below.")

with page.reporting():
    match page.tabs("Steps", "Add yourself", "Accuracy by r", "Evaluate", "Download"):
        case "Steps":
            steps(work.Recognizer(train), classic, query)
        case "Add yourself":
            people.add_yourself(chosen, query)
        case "Accuracy by r":
            tabs.by_rank(classic, collection.test)
        case "Evaluate":
            tabs.evaluate(refined, classic, collection.test)
        case "Download":
            tabs.downloads(refined, classic, collection.test, trained_on)

page.try_this(
    "In Accuracy by r, find where each curve levels off. What do the faces that stay wrong share?",
    "Train on one picture a person. Which method can no longer be fitted, and why?",
    "Choose Photo: a stranger is “unknown”. Add yourself, then try a new photo in other light.",
)
