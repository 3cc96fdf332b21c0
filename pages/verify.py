"""Is this the person they claim to be?"""

import streamlit as st

from visrec.ui.kit import answers, page, settings
from visrec.ui.kit.training import show_training
from visrec.ui.labs.faces import inputs, measured, people, work
from visrec.ui.labs.verify import tabs
from visrec.ui.labs.verify.result import pick_claim, say_where_measured, show_result, type_threshold
from visrec.ui.labs.verify.steps import steps

result, controls = inputs.lab("verify")

with controls:
    claim_place = st.container()
    collection = inputs.pick_faces()
    train, test = people.with_added(collection.train), collection.test
    query = inputs.pick_query(test or collection, "Face to verify", inputs.TELLING_FACE)
    first = "Classic" if collection.shared and not isinstance(query, inputs.Portrait) else "Refined"
    name = settings.choice("Method", ["Classic", "Refined"], first, key="verifier")
    classic = work.Recognizer(train, "nearest", inputs.pick_rank(train))
    typing_place = st.container()
    switches, switched_off = inputs.pick_steps()
    methods = {"Classic": classic, "Refined": work.Recognizer(train, steps=switches)}
    method = methods[name]
    with typing_place:
        typed = type_threshold(method)
    with claim_place:
        claim = pick_claim(method, inputs.face_of(query, method))

with result:
    line = show_result(method, test, claim, typed)
    with answers.details():
        say_where_measured(method, claim)
        show_training("faces", train, switched_off + people.departures(), "people")

with page.reporting():
    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            steps(method, classic, test, claim, line)
        case "Evaluate":
            with page.reporting():
                tabs.evaluate(methods, method, test, line)
            measured.show_errors_by_lightness()
        case "Download":
            tabs.downloads(method, test)

page.try_this(
    {
        "Move the classic threshold. Can you bring both kinds of error to zero?": (
            "No. Some impostors are closer than some true claims, so any line gets one kind wrong. "
            "Only a better distance can fix that: try Refined."
        ),
        "Where would you put the threshold for a phone's lock? And for sorting holiday photos?": (
            "Low for the lock: letting an impostor in is costly, and the owner can try again. "
            "Higher for the photos, where a wrong match is easy to undo."
        ),
        "Add yourself in Recognize, then choose Photo here. How could a friend get in as you?": (
            "By holding a photo of you up to the camera. Nothing here checks that a face is alive."
        ),
    }
)
