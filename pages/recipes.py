"""Which cuisine, and why do the classifiers differ?"""

from visrec.ui.kit import page, settings
from visrec.ui.labs.recipes import inputs, result, steps, tabs

top, controls = page.lab("recipes")

with controls:
    method = inputs.pick_method()
    folds = settings.slider("Folds", 2, 5, 3, key="folds")
    table = inputs.pick_table()

with top:
    label = "Type ingredients, separated by commas"
    typed = settings.line(label, inputs.TYPED, max_chars=2000, key="ingredients")
    result.answer(table, method, typed)
    result.comparison(table, folds)

match page.tabs("Steps", "Cuisines", "Evaluate", "Download"):
    case "Steps":
        steps.steps(table, folds)
    case "Cuisines":
        tabs.cuisines(table)
    case "Evaluate":
        tabs.evaluate(table, method, folds)
    case "Download":
        tabs.downloads(table, method, folds)

page.try_this(
    "Switch to logistic regression. Which typed ingredient does it no longer know, and why?",
    "With Gaussian naive Bayes, type one Italian dish and add a single Thai ingredient. "
    "How sure is it, and should it be?",
    "Upload Kaggle's train.json. In Evaluate, open the commonest mistake. What do the two "
    "cuisines share?",
)
