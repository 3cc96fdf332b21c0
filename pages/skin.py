"""Which pixels are skin, and whose skin does the model miss?"""

from visrec.skin.classic import THRESHOLD
from visrec.ui.kit import page, settings
from visrec.ui.labs.skin import classic, default
from visrec.ui.labs.skin.downloads import downloads
from visrec.ui.labs.skin.evaluate import evaluate
from visrec.ui.labs.skin.fairness import fairness
from visrec.ui.labs.skin.inputs import pick_training
from visrec.ui.labs.skin.methods import Classic, Default, show_results
from visrec.ui.labs.skin.repair import repair
from visrec.ui.labs.skin.truth import LINE_UP
from visrec.ui.pickers.photos import pick_photo

SAMPLES = {
    "Astronaut": "people/astronaut.jpg",
    "Line-up": LINE_UP,
    "Grace Hopper": "people/grace_hopper.jpg",
    "Mariachi band": "people/mexico.webp",
    "Opera": "people/italy.webp",
}

result, controls = page.lab("skin")

with controls:
    photo = pick_photo(SAMPLES)
    threshold = settings.slider("Classic threshold", 0, 100, THRESHOLD, key="threshold")
    cut = settings.slider("Default: least chance of skin", 0.05, 0.95, 0.5, key="cut", step=0.05)
    opacity = settings.slider("Opacity", 0.0, 1.0, 0.6, key="opacity", step=0.05)
    training = pick_training(photo, messages=result)

default_method, classic_method = methods = Default(cut), Classic(training, threshold)

with result:
    show_results(default_method, classic_method, photo, opacity)

match page.tabs("Steps", "Colorspace", "Fairness", "Repair", "Evaluate", "Download"):
    case "Steps":
        classic.steps(training, photo)
        default.steps(photo)
    case "Colorspace":
        classic.colorspace(training, photo, threshold)
    case "Fairness":
        fairness(training, threshold)
    case "Repair":
        repair(classic_method, photo, opacity)
    case "Evaluate":
        evaluate(methods, photo)
    case "Download":
        downloads(methods, photo, opacity)

page.try_this(
    "Pick the line-up and raise the threshold until everyone is marked. What else is by then?",
    "In Repair, reweight the model's own tones, then add new ones. Which closes the gap, and why?",
    "Photograph your hand under a lamp and by a window. Does one threshold serve both?",
)
