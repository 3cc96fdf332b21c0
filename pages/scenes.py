"""What kind of place is this?"""

import streamlit as st

from visrec.data.collection import Collection
from visrec.scenes import BIN_COUNTS
from visrec.scenes.tasks import TASKS
from visrec.ui import page, settings
from visrec.ui.collection_picker import pick_collection
from visrec.ui.photos import own_photos, pick_photo
from visrec.ui.scenes import views, work

PHOTOS = {
    "Mountains": "sky/picosdeeuropa.jpg",
    "Palace": "sky/china.jpg",
    "Sunset": "sky/sunset.jpg",
}

result, controls = page.lab("scenes")

with controls:
    collection = pick_collection("scenes", {"Four kinds of place": "scenes"}, ["scenes"])
    bins = st.select_slider(
        "Bins a channel (classic)", BIN_COUNTS, 8, **settings._bound("channel-bins", 8)
    )
    task = settings.menu("Task", ["Every class", *TASKS], key="task")
    if task in TASKS:
        everything, collection = collection, work.for_task(collection, task)
        if len(collection) < len(everything):
            st.caption(f"Left out, as they fit neither side: {len(everything) - len(collection):,}")

    kinds = ["Test picture", "Photo"] if collection.test else ["Photo"]
    if settings.choice("Classify", kinds, kinds[-1 if own_photos() else 0], key="query") == "Photo":
        query = work.as_collection(pick_photo(PHOTOS))
    else:
        names = collection.test.names
        name = st.selectbox("Test picture", names, label_visibility="collapsed")
        query = Collection((collection.test.items[names.index(name)],))

with result:
    views.result(collection.train, query, bins)

with page.reporting():
    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            views.steps(collection, query, bins)
        case "Evaluate":
            views.evaluate(collection, bins)
        case "Download":
            views.downloads(collection, bins)

page.try_this(
    "Set the bins to 1. Why does every picture get the same answer?",
    "In Evaluate, open the classic method's mistakes. What does each pair share, apart from color?",
    "Turn a photo upside down and classify it again. Which method notices, and why?",
)
