"""Is this the person they claim to be?"""

import streamlit as st

from visrec.ui.kit import page, settings
from visrec.ui.kit.training import show_training
from visrec.ui.labs.faces import inputs, measured, people, work
from visrec.ui.labs.verify import tabs
from visrec.ui.labs.verify.result import pick_threshold, show_result
from visrec.ui.labs.verify.steps import steps

result, controls = inputs.lab("verify")

with controls:
    collection = inputs.pick_faces()
    train, test = people.with_added(collection.train), collection.test
    threshold_place = st.container()
    name = settings.choice("Method", ["Classic", "Refined"], "Refined", key="verifier")
    rank = inputs.pick_rank("Eigenfaces, r (classic)", train)
    query = inputs.pick_query(collection.test or collection, "Verify")
    switches, switched_off = inputs.pick_steps()
    methods = {
        "Classic": work.Recognizer(train, "nearest", rank),
        "Refined": work.Recognizer(train, steps=switches),
    }
    method = methods[name]
    with threshold_place:
        threshold = pick_threshold(method, test)

with result:
    face = inputs.face_of(query, method)
    show_result(method, test, face, threshold)
    show_training("faces", train, switched_off + people.departures(), "people")

with page.reporting():
    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            steps(method, test)
        case "Evaluate":
            with page.reporting():
                tabs.evaluate(methods, test)
            measured.show_errors_by_lightness()
        case "Download":
            tabs.downloads(method, test)

page.try_this(
    "Switch to Classic and move the threshold. Can you bring both kinds of error to zero?",
    "Where would you put the threshold for a phone's lock? And for sorting holiday photos?",
    "Add yourself in Recognize. Then come back, choose Photo, and let a friend claim your name.",
)
