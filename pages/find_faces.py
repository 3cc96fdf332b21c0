"""Where are the faces?"""

from visrec.ui.kit import page
from visrec.ui.labs.faces import inputs, measured
from visrec.ui.labs.finder import steps, tabs
from visrec.ui.labs.finder.inputs import pick_settings
from visrec.ui.labs.finder.live import camera_or_photo
from visrec.ui.labs.finder.result import show_result
from visrec.ui.pickers.photos import pick_photo

SAMPLES = {
    "Collage of separate pictures": "people/collage.jpg",
    "Astronaut": "people/astronaut.jpg",
    "Grace Hopper": "people/grace_hopper.jpg",
    "Opera": "people/italy.webp",
    "Mariachi band": "people/mexico.webp",
    "Empty kitchen": "scenes/indoor/kitchen.jpg",
}

result, controls = inputs.lab("find-faces")

with controls:
    photo = pick_photo(SAMPLES)
    classic, count, cut = pick_settings(photo)

with result, camera_or_photo(classic, count, cut):
    boxes = show_result(photo, classic, cut)

match page.tabs("Steps", "Score map", "Evaluate", "Download"):
    case "Steps":
        steps.the_problem(photo)
        if boxes:
            steps.classic_steps(photo, classic, cut)
            steps.the_ladder(photo, classic)
        steps.refined_steps(photo)
    case "Score map":
        with page.reporting():
            tabs.score_map(photo, classic)
    case "Evaluate":
        with page.reporting():
            tabs.evaluate(classic.space)
        measured.show_lightness(["People", "Photos searched"], ["Found", "Found when small"])
    case "Download":
        tabs.downloads(photo, boxes[:count], cut)

page.try_this(
    {
        "Choose Grace Hopper. Her face is about 225 pixels tall, and the window is 28. Which "
        "scale fits? Set both Min scale and Max scale to it.": (
            "28 ÷ 225 is about 0.12. With that scale alone, the best box is on her face. With many "
            "scales, a small window elsewhere scores better and strikes hers out."
        ),
        "Choose the empty kitchen and lower Refined's lowest score. When does a face appear?": (
            "At 0.1, because the most face-like spot scores 0.18. It is a false alarm. The usual "
            "limit of 0.5 was set so that about one empty photo in thirty gets a box."
        ),
        "In Evaluate, tilt the faces by 60°. Which search gives up, and why?": (
            "Classic does, since all its eigenfaces are upright. Refined also searches turned "
            "copies of the photo, so it still finds them."
        ),
    }
)
