"""The controls of the recipes page, and the visitor's own table."""

import streamlit as st

from visrec import recipes
from visrec.errors import InputError
from visrec.recipes.kaggle import FOLDS
from visrec.recipes.reader import MAX_MEGABYTES
from visrec.recipes.table import ROWS
from visrec.ui.kit import settings
from visrec.ui.kit.page import show_error
from visrec.ui.kit.text import plain
from visrec.ui.labs.recipes.work import Cookbook, DishFile, Kaggle, headings, is_shared
from visrec.ui.pickers.files import pick_file, shared_file
from visrec.ui.server.uploads import File

CLASSICS = {title: method for method, title in recipes.METHODS.items() if method != "words"}
AUTO, REAL, SMALL = "Auto", "Kaggle's", "Small sample"
TYPED = "garlic, chicken, lime, coconut milk, fish sauce, fresh lemongrass"
KAGGLE = "https://www.kaggle.com/c/whats-cooking/data"


def pick_classic() -> str:
    return CLASSICS[settings.menu("Classic classifier", list(CLASSICS), key="recipes-classifier")]


def pick_folds() -> int:
    hint = "The table is cut into this many parts. Each is tested once, after training on the rest."
    return settings.slider(
        "Folds of cross-validation", FOLDS[0], FOLDS[-1], 3, key="folds", help=hint
    )


def pick_cuisine(table: Cookbook) -> str:
    counts = table.counts()
    own, largest = () if is_shared(table) else counts.cuisines, counts.largest_first()[0]
    return settings.menu("Cuisine", counts.cuisines, largest, key="cuisine", own=own, width=300)


def pick_table() -> Cookbook:
    """The visitor's table if they have given a readable one, or else one that ships."""
    bundled = st.container()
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
        "Give a CSV or JSON table with the columns *cuisine* and *ingredients*, such as "
        f"train.json from [Kaggle's What's Cooking]({KAGGLE}). Zipped is fine."
    )
    with bundled:
        is_real = settings.choice("Table of dishes", [REAL, SMALL], key="table") == REAL
    return Kaggle() if is_real else DishFile(shared_file(recipes.SAMPLE))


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
