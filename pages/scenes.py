"""What kind of place is this?"""

from functools import partial

from visrec.scenes import BIN_COUNTS
from visrec.scenes.tasks import TASKS
from visrec.ui.kit import page, settings
from visrec.ui.kit.classifying import testable
from visrec.ui.kit.training import Departure, chosen_set, show_training
from visrec.ui.labs.scenes import tabs, work
from visrec.ui.labs.scenes.result import result
from visrec.ui.labs.scenes.steps import pretrained_steps, steps
from visrec.ui.pickers.collections import pick_collection
from visrec.ui.pickers.homework import check_homework
from visrec.ui.pickers.query import as_collection, pick_query
from visrec.ui.server import workspace

SETS = {"Four kinds of place": "scenes"}
PHOTOS = {
    "Mountains": "sky/picosdeeuropa.jpg",
    "Palace": "sky/china.jpg",
    "Sunset": "sky/sunset.jpg",
}

top, controls = page.lab("scenes")

with controls:
    collection = pick_collection(
        "scenes", SETS, ["scenes"], box_format="ignore", leaves_one_out=True
    )
    title = chosen_set("scenes")
    task = settings.menu(
        "What to tell apart", ["Every class", *TASKS], key="task", belongs_to=title
    )
    departures = []
    if task in TASKS:
        everything, collection = collection, work.for_task(collection, task)
        words = f"Relabeled for the task “{task}”."
        if left_out := len(everything) - len(collection):
            words += f" Left out, as they fit neither side: {left_out:,}."
        undo = partial(workspace.current().choose, "task", "Every class")
        departures.append(Departure(words, "Use every class", undo))
    collection = testable(collection)
    query = as_collection(pick_query(collection.test, PHOTOS, "Classify", title))
    hint = "The classic method cuts the range of red, of green and of blue into this many parts."
    bins = settings.steps("Bins per channel", BIN_COUNTS, 8, key="channel-bins", help=hint)
    if settings.toggle("Upside down", key="upside-down"):
        query = work.upside_down(query)

with top, result(collection, query, bins):
    trained_on = show_training("scenes", collection.train, departures)

with page.reporting():
    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            steps(collection, query, bins)
            pretrained_steps(collection.train, query)
            check_homework("scenes")
        case "Evaluate":
            tabs.evaluate(collection, bins)
        case "Download":
            tabs.downloads(collection, bins, trained_on)

page.try_this(
    {
        "Set the bins to 1. Why does every picture get the same answer?": (
            "One bin holds all the pixels, so every picture has the numbers 1, 1, 1. All distances "
            "are 0, and the first class wins the tie."
        ),
        "In step 2, point at the brightest blue bin of a landscape. Is it only the sky?": (
            "Not if the picture has anything white, which is high in all three channels. Three "
            "separate histograms do not know which values came together in one pixel."
        ),
        "Switch on Upside down. Which methods' scores change, and why?": (
            "The classic distances stay the same, because turning only moves the pixels. The other "
            "methods know the top of a picture from its bottom, so their scores change."
        ),
    }
)
