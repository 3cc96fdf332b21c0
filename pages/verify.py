"""Is this the person they claim to be?"""

import streamlit as st

from visrec.ui.kit import page, settings
from visrec.ui.labs.faces import claims, inputs, people, work

result, controls = inputs.lab("verify")

with controls:
    collection = inputs.pick_faces()
    train, test = people.with_added(collection.train), collection.test
    threshold_place = st.container()
    name = settings.choice("Method", ["Default", "Classic"], key="verifier")
    most = work.most_eigenfaces(train)
    rank = settings.slider("Eigenfaces, r (classic)", 1, most, 40, key="r")
    query = inputs.pick_query(collection.test or collection, "Verify")
    methods = {
        "Default": work.Recognizer(train),
        "Classic": work.Recognizer(train, "nearest", rank),
    }
    method = methods[name]
    with threshold_place:
        threshold = claims.pick_threshold(method, test)

with result:
    face = inputs.face_of(query, method)
    claims.result(method, test, face, threshold)

with page.reporting():
    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            claims.steps(method, test)
        case "Evaluate":
            claims.evaluate(methods, test)
        case "Download":
            claims.downloads(method, test)

page.try_this(
    "Switch to Classic and move the threshold. Can you bring both kinds of error to zero?",
    "Where would you put the threshold for a phone's lock? And for sorting holiday photos?",
    "Add yourself in Recognize. Then come back, choose Photo, and let a friend claim your name.",
)
