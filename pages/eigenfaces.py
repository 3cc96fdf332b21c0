"""What does face space look like?"""

from visrec.ui.kit import page
from visrec.ui.kit.training import show_training
from visrec.ui.labs.eigenfaces import tabs
from visrec.ui.labs.eigenfaces.result import show_result
from visrec.ui.labs.eigenfaces.steps import steps
from visrec.ui.labs.faces import inputs, work

result, controls = inputs.lab("eigenfaces")

with controls:
    collection = inputs.pick_faces()
    train = collection.train
    rank = inputs.pick_rank("Eigenfaces, r", train)
    query = inputs.pick_query(collection, "Rebuild")
    face = inputs.face_of(query, work.Recognizer(train))

with result:
    show_result(train, face, rank)
    show_training("faces", train, noun="people")

with page.reporting():
    match page.tabs("Steps", "Walk", "Face space", "Evaluate", "Download"):
        case "Steps":
            steps(train, face)
        case "Walk":
            tabs.walk(train)
        case "Face space":
            tabs.in_3d(collection)
        case "Evaluate":
            tabs.evaluate(collection)
        case "Download":
            tabs.downloads(collection, rank)

page.try_this(
    "Raise r from 1. When can you tell who it is? Then rebuild a test face, such as s01/06.",
    "In Walk, move one slider at a time. Which eigenfaces change the light, and which the person?",
    "Rebuild a photo of someone who is not in the set. Why does no r make it sharp?",
)
