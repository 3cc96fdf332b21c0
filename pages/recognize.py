"""Who is this?"""

import streamlit as st

from visrec.ui.kit import page, settings
from visrec.ui.labs.faces import inputs, people, recognition, testing, work
from visrec.ui.server.cache import is_warming_up

result, controls = inputs.lab("recognize")

with controls:
    collection = inputs.pick_faces()
    rank_place, method_place = st.container(), st.container()
    chosen = inputs.pick_training(collection)
    train = people.with_added(chosen)
    query = inputs.pick_query(collection.test or collection, "Recognize")
    with rank_place:
        rank = settings.slider("Eigenfaces, r", 1, work.most_eigenfaces(train), 40, key="r")
    with method_place:
        method = settings.menu("Classic method", list(work.METHODS), key="classic")

with result:
    default = testing.default_or_loaded(train)
    textbook = work.Recognizer(train, work.METHODS[method], rank)
    recognition.result(default, textbook, query, collection.test)
    people.invite()

with page.reporting():
    match page.tabs("Steps", "Add yourself", "Accuracy by r", "Evaluate", "Download"):
        case "Steps":
            recognition.steps(work.Recognizer(train), textbook, query)
        case "Add yourself":
            people.add_yourself(chosen, query)
        case "Accuracy by r":
            testing.by_rank(textbook, collection.test)
        case "Evaluate":
            testing.evaluate(default, textbook, collection.test)
        case "Download":
            testing.downloads(default, textbook, collection.test)

page.try_this(
    "In Accuracy by r, find where each curve levels off. What do the faces that stay wrong share?",
    "Train on one picture a person. Which method can no longer be fitted, and why?",
    "Choose Photo: a stranger is “unknown”. Add yourself, then try a new photo in other light.",
)

if is_warming_up():
    for each in range(1, 5):
        work.evaluation(work.Recognizer(inputs.thinned(train, each)), collection.test, False)
