"""Which cuisine, and why do the classifiers differ?"""

from visrec import recipes
from visrec.ui.kit import page, settings
from visrec.ui.labs.recipes import results, steps, tabs
from visrec.ui.labs.recipes.table import pick_table
from visrec.ui.server.cache import is_warming_up

BY_TITLE = {title: method for method, title in recipes.METHODS.items()}
MAX_FOLDS = 5
TYPED = "chicken, coconut milk, limes, fresh lemongrass, garlic, kale"

result, controls = page.lab("recipes")

with controls:
    title = settings.menu(
        "Classifier", list(BY_TITLE), recipes.METHODS["words"], key="recipes-classifier"
    )
    method = BY_TITLE[title]
    folds = settings.slider("Folds", 2, MAX_FOLDS, 3, key="folds")
    table = pick_table()

with result:
    typed = settings.line(
        "Type ingredients, separated by commas", TYPED, max_chars=2000, key="ingredients"
    )
    results.answer(table, method, typed)
    results.comparison(table, folds)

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

if is_warming_up():
    for other_folds in range(2, MAX_FOLDS + 1):
        table.validations(other_folds)
