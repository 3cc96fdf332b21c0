"""Which cuisine, and why do the classifiers differ?"""

from visrec.ui.kit import page
from visrec.ui.labs.recipes import inputs, result, steps, tabs

top, controls = page.lab("recipes")

with controls:
    method = inputs.pick_method()
    folds = inputs.pick_folds()
    table = inputs.pick_table()

with top:
    result.answer(table, method, inputs.pick_ingredients())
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
