"""Which pixels are skin, and whose skin does the model miss?"""

from visrec.skin.classic import THRESHOLD
from visrec.ui.kit import page, settings
from visrec.ui.labs.skin.inputs import SAMPLES, pick_training
from visrec.ui.labs.skin.later_steps import pretrained_steps, refined_steps
from visrec.ui.labs.skin.live import camera_or_photo
from visrec.ui.labs.skin.result import show_results
from visrec.ui.labs.skin.steps import classic_steps
from visrec.ui.labs.skin.tabs.colors import explore, fairness, repair
from visrec.ui.labs.skin.tabs.masks import downloads, evaluate
from visrec.ui.labs.skin.work import ClassicSkin, RefinedSkin
from visrec.ui.pickers.homework import check_homework
from visrec.ui.pickers.photos import pick_photo

result, controls = page.lab("skin")

with controls:
    photo = pick_photo(SAMPLES)
    hint = "The classic method marks colors that lie closer than this to the axis of skin colors."
    threshold = settings.slider("Classic threshold", 0, 100, THRESHOLD, key="threshold", help=hint)
    hint = "The refined and pretrained methods mark pixels whose chance of skin is above this."
    cut = settings.slider("Chance threshold", 0.05, 0.95, 0.5, key="cut", step=0.05, help=hint)
    opacity = settings.slider("Opacity", 0.0, 1.0, 0.6, key="opacity", step=0.05)
    training = pick_training(photo, messages=result)

classic = ClassicSkin(training, threshold)

with result, camera_or_photo(classic, RefinedSkin(cut), opacity):
    methods = show_results(classic, RefinedSkin(cut), photo)

match page.tabs("Steps", "Colorspace", "Fairness", "Repair", "Evaluate", "Download"):
    case "Steps":
        classic_steps(classic, photo)
        refined_steps(training, RefinedSkin(cut), photo)
        if methods[2:]:
            with page.reporting():
                pretrained_steps(photo)
        check_homework("skin")
    case "Colorspace":
        explore(training, photo)
    case "Fairness":
        fairness(training, threshold)
    case "Repair":
        repair(classic, photo)
    case "Evaluate":
        evaluate(methods, photo)
    case "Download":
        downloads(methods, photo, opacity)

page.try_this(
    {
        "On the line-up, raise the classic threshold until everyone is marked. Who comes last?": (
            "The two with the darkest skin. At 20, the model finds no more than a tenth of their "
            "skin. It needs about 60 to find most of everyone's, and then marks more than twice "
            "as much of the rest."
        ),
        "In Repair, reweight the model's own tones. Then add new ones. Which closes the gap?": (
            "Adding new ones. Reweighting lets the model accept 7% of the darkest colors, and "
            "adding the range of human skin 86%. Weights cannot supply colors that are missing."
        ),
        "Point at a gray or white thing. How far is it from the axis, and why does it matter?": (
            "Between 58 and 75, for the textbook's model. A threshold that large takes in gray "
            "walls and white shirts, so widening the cylinder cannot repair the model."
        ),
    }
)
