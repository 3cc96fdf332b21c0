"""The controls of the recipes page, and the visitor's own table."""

import streamlit as st

from visrec import recipes
from visrec.errors import InputError
from visrec.recipes.reader import MAX_MEGABYTES
from visrec.recipes.table import ROWS
from visrec.ui.kit import settings
from visrec.ui.kit.page import show_error
from visrec.ui.kit.text import plain
from visrec.ui.labs.recipes.work import DishFile, headings
from visrec.ui.pickers.files import pick_file, shared_file
from visrec.ui.server.uploads import File

BY_TITLE = {title: method for method, title in recipes.METHODS.items()}
AUTO = "Auto"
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
            table = DishFile(file, as_written, *_pick_reading(file))
            if reading := table.dishes().reading:
                st.caption(plain(reading))
            return table
        except InputError as error:
            show_error(error)
    st.caption(
        f"Get train.json and test.json from [Kaggle's What's Cooking]({KAGGLE}), with a free "
        "account; zipped is fine. Or give a CSV or JSON Lines table with the columns *cuisine* "
        "and *ingredients*."
    )
    return DishFile(shared_file(recipes.SAMPLE))


def _pick_reading(file: File) -> list[str | None]:
    """A table's columns of ingredients and cuisines, and what a row holds. None is automatic."""
    if not (columns := headings(file)):
        return []
    menus = [
        ("Ingredients column", "ingredients-column", columns),
        ("Cuisine column", "cuisine-column", columns),
        ("Each row is one", "row", list(ROWS)),
    ]
    with st.expander("Choose the columns"):
        chosen = [
            settings.menu(label, [AUTO, *choices], key=key, own=columns, belongs_to=file.digest)
            for label, key, choices in menus
        ]
    return [None if each == AUTO else each for each in chosen]
