"""What does face space look like?"""

from visrec.ui.kit import answers, page
from visrec.ui.kit.training import show_training
from visrec.ui.labs.eigenfaces import tabs
from visrec.ui.labs.eigenfaces.result import show_result
from visrec.ui.labs.eigenfaces.steps import steps
from visrec.ui.labs.faces import inputs, work
from visrec.ui.pickers.homework import check_homework

result, controls = inputs.lab("eigenfaces")

with controls:
    collection = inputs.pick_faces()
    train = collection.train
    query = inputs.pick_query(collection, "Face to rebuild")
    face = inputs.face_of(query, work.Recognizer(train))

with result:
    rank = show_result(train, face)
    with answers.details():
        show_training("faces", train, noun="people")

with page.reporting():
    match page.tabs("Steps", "Walk", "Face space", "Evaluate", "Download"):
        case "Steps":
            steps(train, face)
            check_homework("faces")
        case "Walk":
            tabs.walk(train)
        case "Face space":
            tabs.places(collection)
        case "Evaluate":
            tabs.evaluate(collection)
        case "Download":
            tabs.downloads(collection, rank)

page.try_this(
    {
        "Raise r from 1 to the end. Then do the same for a test face, such as s01/06.png. What "
        "is different?": (
            "A training face comes out exact, because the eigenfaces were made from it. The test "
            "face stays blurred, with an error of 18.3 gray levels."
        ),
        "In Walk, move one slider at a time. Do the first eigenfaces describe who someone is?": (
            "Only roughly. They change large areas: the hair, how bright the face is, and which "
            "side is lighter. The details that tell people apart are spread over many later ones."
        ),
        "Rebuild a photo of someone who is not in the set. Why does no r make it sharp?": (
            "The result is always a mix of the training faces. The 200 sample faces span only 199 "
            "of the 10,304 directions that a picture has, and the rest of the new face is lost."
        ),
    }
)
