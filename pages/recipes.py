"""Which cuisine, and why do the classifiers differ?"""

from visrec.ui.kit import page, settings
from visrec.ui.labs.recipes import inputs, result, steps, tabs

top, controls = page.lab("recipes")

with top:
    label = "Type a dish's ingredients, separated by commas"
    typed = settings.line(label, inputs.TYPED, max_chars=2000, key="ingredients")

with controls:
    classic = inputs.pick_classic()
    folds = inputs.pick_folds()
    table = inputs.pick_table()

with top:
    result.answers(table, classic, typed)
    result.comparison(table, folds)

match page.tabs("Steps", "Cuisines", "Evaluate", "Download"):
    case "Steps":
        steps.steps(table, folds, typed)
    case "Cuisines":
        tabs.cuisines(table)
    case "Evaluate":
        tabs.evaluate(table, folds)
    case "Download":
        tabs.downloads(table, folds)

page.try_this(
    {
        'Type "spaghetti, tomatoes, garlic, basil". What does Gaussian naive Bayes say, and why?': (
            "Filipino, with certainty. Small cuisines have never used most ingredients, so they "
            "are rewarded most for all that this dish lacks. Filipino is the best rewarded of "
            "those that have used all four."
        ),
        "Raise the folds from 2 to 5, which leaves more dishes to train on. Who gets worse?": (
            "Only Gaussian naive Bayes, from 41% to 36%. More data cannot mend a model of the "
            "wrong shape. Bernoulli naive Bayes gains most, from 66% to 70%."
        ),
        "Choose the small sample. Why does Gaussian naive Bayes look good there?": (
            "Its six cuisines are equally large, and each keeps to its own few ingredients. So "
            "ruling out a cuisine for one unseen ingredient is usually right. Real cooks borrow."
        ),
    }
)
