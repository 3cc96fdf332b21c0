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
    rank_place = st.container()
    collection = inputs.pick_faces()
    faces_asked = collection.test or collection
    query = inputs.pick_query(faces_asked, "Face to recognize", inputs.TELLING_FACE)
    method = settings.menu("Classic method", list(work.METHODS), key="classic")
    chosen, departures = inputs.pick_training(collection)
    train = people.with_added(chosen)
    with rank_place:
        rank = inputs.pick_rank(train)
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
            steps(fitted, classic, query, collection.test)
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
    {
        "Drag r down from 40. When does the classic method mistake the sample face?": (
            "At r = 20 it is taken for s17, and below 10 the closest person keeps changing. The "
            "first eigenfaces describe hair and light, which many people share."
        ),
        "Train on one picture per person. Which method can no longer be fitted, and why?": (
            "Fisherfaces. They need to see how one person's pictures differ from each other, and "
            "one picture cannot show that."
        ),
        "On the ladder, the inner face makes the sample faces harder to recognize. Why keep it?": (
            "Each sample person has the same hair in most of their pictures, which is an easy "
            "clue. In news photos, taking this idea out of the refined method lowers its accuracy "
            "from 96% to 81%."
        ),
    }
)
