"""Which pixels are skin, and whose skin does the model miss?"""

from visrec.skin.classic import THRESHOLD
from visrec.ui.kit import page, settings
from visrec.ui.labs.skin.inputs import SAMPLES, pick_training
from visrec.ui.labs.skin.live import camera_or_photo
from visrec.ui.labs.skin.result import show_results
from visrec.ui.labs.skin.steps import classic_steps, pretrained_steps, refined_steps
from visrec.ui.labs.skin.tabs.colors import colorspace, fairness, repair
from visrec.ui.labs.skin.tabs.masks import downloads, evaluate
from visrec.ui.labs.skin.work import ClassicSkin, RefinedSkin
from visrec.ui.pickers.photos import pick_photo

result, controls = page.lab("skin")

with controls:
    photo = pick_photo(SAMPLES)
    threshold = settings.slider("Classic threshold", 0, 100, THRESHOLD, key="threshold")
    hint = "The refined and pretrained methods mark what has at least this chance of being skin."
    cut = settings.slider("Least chance of skin", 0.05, 0.95, 0.5, key="cut", step=0.05, help=hint)
    opacity = settings.slider("Opacity", 0.0, 1.0, 0.6, key="opacity", step=0.05)
    training = pick_training(photo, messages=result)

classic = ClassicSkin(training, threshold)

with result, camera_or_photo(classic, RefinedSkin(cut), opacity):
    methods = show_results(classic, RefinedSkin(cut), photo, opacity)

match page.tabs("Steps", "Colorspace", "Fairness", "Repair", "Evaluate", "Download"):
    case "Steps":
        classic_steps(training, photo)
        refined_steps(photo)
        if methods[2:]:
            with page.reporting():
                pretrained_steps(photo)
    case "Colorspace":
        colorspace(training, photo, threshold)
    case "Fairness":
        fairness(training, threshold)
    case "Repair":
        repair(classic, photo, opacity)
    case "Evaluate":
        evaluate(methods, photo)
    case "Download":
        downloads(methods, photo, opacity)

page.try_this(
    "Pick the line-up and raise the threshold until everyone is marked. What else is by then?",
    "In Repair, reweight the model's own tones, then add new ones. Which closes the gap, and why?",
    "Photograph your hand under a lamp and by a window. Does one threshold serve both?",
)
