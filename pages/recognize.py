"""Who is this?"""

import streamlit as st

from visrec.faces.framing import mean_face_of
from visrec.ui.kit import answers, page, settings
from visrec.ui.kit.model_panel import loaded_file, show_loaded
from visrec.ui.kit.training import show_training
from visrec.ui.labs.faces import inputs, measured, people, work
from visrec.ui.labs.recognize import tabs
from visrec.ui.labs.recognize.group import show_group
from visrec.ui.labs.recognize.result import show_doubts, show_result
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
    switches, switched_off = inputs.pick_steps()
    departures += switched_off + people.departures()

with result:
    fitted = work.Recognizer(train, steps=switches)
    refined = work.Recognizer(train, file=loaded_file("faces", mean_face_of), steps=switches)
    classic = work.Recognizer(train, work.METHODS[method], rank)
    show_group(refined, query)
    show_result(refined, classic, query, collection.test)
    with answers.details():
        show_doubts(refined, query)
        if refined.file:
            show_loaded("faces", refined.file, train, collection.test)
        trained_on = show_training("faces", train, departures, "people")
        if train is chosen:
            st.caption("To be recognized too, open the **Add yourself** tab below.")

with page.reporting():
    match page.tabs("Steps", "Add yourself", "Accuracy by r", "Evaluate", "Download"):
        case "Steps":
            steps(fitted, classic, query)
        case "Add yourself":
            people.add_yourself(chosen, query)
        case "Accuracy by r":
            tabs.by_rank(fitted, classic, collection.test)
        case "Evaluate":
            with page.reporting():
                tabs.evaluate(refined, classic, collection.test)
            measured.show_errors_by_lightness()
        case "Download":
            tabs.downloads(refined, classic, collection.test, trained_on)

page.try_this(
    "In Accuracy by r, find where each curve levels off. What do the faces that stay wrong share?",
    "Train on one picture a person. Which method can no longer be fitted, and why?",
    "Choose Photo: a stranger is “unknown”. Add yourself, then try a new photo in other light.",
)
