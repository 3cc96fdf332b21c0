"""Which cuisine, and why do the classifiers differ?"""

import streamlit as st

from visrec import recipes
from visrec.ui import page, settings
from visrec.ui.recipes import results, steps, tabs
from visrec.ui.recipes.table import pick_table

TYPED = "chicken, coconut milk, limes, fresh lemongrass, garlic, kale"

result, controls = page.lab("recipes")

with controls:
    method = settings.menu(
        "Classifier",
        list(recipes.METHODS),
        "words",
        key="recipes-classifier",
        format_func=recipes.METHODS.get,
    )
    folds = settings.slider("Folds", 2, 5, 3, key="folds")
    table = pick_table()

with result:
    typed = st.text_input(
        "Type ingredients, separated by commas",
        TYPED,
        max_chars=2000,
        key="typed ingredients",
        persist_state="session",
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
    "Upload Kaggle's train.json. Which two cuisines are confused most, and what do they share?",
)
