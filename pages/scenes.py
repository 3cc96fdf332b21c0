"""What kind of place is this?"""

import streamlit as st

from visrec.scenes import BIN_COUNTS
from visrec.scenes.tasks import TASKS
from visrec.ui.kit import page, settings
from visrec.ui.labs.scenes import tabs, work
from visrec.ui.labs.scenes.result import result
from visrec.ui.labs.scenes.steps import steps
from visrec.ui.pickers.collections import pick_collection
from visrec.ui.pickers.query import as_collection, pick_query

SETS = {"Four kinds of place": "scenes"}
PHOTOS = {
    "Mountains": "sky/picosdeeuropa.jpg",
    "Palace": "sky/china.jpg",
    "Sunset": "sky/sunset.jpg",
}

top, controls = page.lab("scenes")

with controls:
    collection = pick_collection("scenes", SETS, ["scenes"], box_format="ignore")
    bins = settings.steps("Bins a channel (classic)", BIN_COUNTS, 8, key="channel-bins")
    task = settings.menu("Task", ["Every class", *TASKS], key="task")
    if task in TASKS:
        everything, collection = collection, work.for_task(collection, task)
        if len(collection) < len(everything):
            st.caption(f"Left out, as they fit neither side: {len(everything) - len(collection):,}")
    query = as_collection(pick_query(collection.test, PHOTOS, "Classify"))
    if settings.toggle("Upside down", key="upside-down"):
        query = work.upside_down(query)

with top:
    result(collection, query, bins)

with page.reporting():
    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            steps(collection, query, bins)
        case "Evaluate":
            tabs.evaluate(collection, bins)
        case "Download":
            tabs.downloads(collection, bins)

page.try_this(
    "Set the bins to 1. Why does every picture get the same answer?",
    "In Evaluate, open the classic method's mistakes. What does each pair share, apart from color?",
    "Switch on Upside down. Which method's scores change, and why?",
)
