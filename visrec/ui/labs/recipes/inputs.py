"""The controls of the recipes page, and the visitor's own table."""

import streamlit as st

from visrec import recipes
from visrec.errors import InputError
from visrec.recipes.reader import MAX_MEGABYTES
from visrec.ui.kit import settings
from visrec.ui.kit.page import show_error
from visrec.ui.labs.recipes.work import DishFile
from visrec.ui.pickers.files import pick_file, shared_file

BY_TITLE = {title: method for method, title in recipes.METHODS.items()}
TYPED = "chicken, coconut milk, limes, fresh lemongrass, garlic, kale"
KAGGLE = "https://www.kaggle.com/c/whats-cooking/data"


def pick_method() -> str:
    best = recipes.METHODS["words"]
    return BY_TITLE[settings.menu("Classifier", list(BY_TITLE), best, key="recipes-classifier")]


def pick_cuisine(table: DishFile) -> str:
    cuisines = table.dishes().cuisines
    own = () if table.file.shared else cuisines
    return settings.menu("Cuisine", cuisines, key="cuisine", own=own, width=300)


def pick_table() -> DishFile:
    """The visitor's table if they have given a readable one, or else the sample."""
    if file := pick_file("Your own dishes", "dishes", max_megabytes=MAX_MEGABYTES):
        as_written = settings.toggle(
            "Spellings as written",
            key="as-written",
            help='Count "Salt" and "salt" as two ingredients, as most homework does.',
        )
        try:
            table = DishFile(file, as_written)
            table.dishes()
            return table
        except InputError as error:
            show_error(error)
    st.caption(
        f"Get train.json and test.json from [Kaggle's What's Cooking]({KAGGLE}), with a free "
        "account; zipped is fine. Or give a CSV or JSON Lines table with the columns *cuisine* "
        "and *ingredients*."
    )
    return DishFile(shared_file(recipes.SAMPLE))
