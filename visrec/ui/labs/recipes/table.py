"""The table of dishes that the page works on, and what is computed from it."""

from dataclasses import dataclass

import streamlit as st

from visrec import recipes
from visrec.errors import InputError
from visrec.recipes import insight
from visrec.recipes.model import check_trainable
from visrec.recipes.reader import MAX_MEGABYTES
from visrec.ui.kit import settings
from visrec.ui.kit.page import show_error
from visrec.ui.pickers.files import File, kept_files, shared_file
from visrec.ui.server.cache import cached, report_progress

KAGGLE = "https://www.kaggle.com/c/whats-cooking/data"


@dataclass(frozen=True)
class Table:
    """A file of labeled dishes. Everything here is computed once."""

    file: File
    as_written: bool = False

    @property
    def is_sample(self) -> bool:
        return self.file.shared

    @cached("Reading the dishes")
    def dishes(self) -> recipes.Dishes:
        dishes = recipes.read(self.file.data, self.file.name, as_written=self.as_written)
        check_trainable(dishes)
        return dishes

    @cached("Counting")
    def counts(self) -> insight.Counts:
        return insight.count(self.dishes())

    @cached("Training on every dish")
    def model(self, method: str) -> recipes.Model:
        return recipes.fit(self.dishes(), method)

    @cached("Classifying")
    def answer(self, method: str, typed: str) -> recipes.Answer:
        return self.model(method).explain(typed)

    @cached("Cross-validating four classifiers")
    def validations(self, folds: int) -> dict[str, recipes.Validation]:
        return recipes.validate_all(self.dishes(), folds, report_progress)

    def accuracy_rows(self, folds: int) -> list[list[str]]:
        """A header, then each classifier's accuracy on each fold and on average."""
        rows = [["Classifier", *(f"Fold {fold + 1}" for fold in range(folds)), "Mean"]]
        for method, each in self.validations(folds).items():
            shares = (f"{share:.4f}" for share in (*each.accuracies, each.mean))
            rows.append([recipes.METHODS[method], *shares])
        return rows

    @cached("Classifying the test dishes")
    def submission(self, method: str, test: File) -> list[tuple[str, str]]:
        return self.model(method).submission(recipes.read(test.data, test.name, part="test"))


def pick_cuisine(table: Table) -> str:
    cuisines = table.dishes().cuisines
    return st.selectbox("Cuisine", cuisines, key="cuisine", width=300, persist_state="page")


def pick_table() -> Table:
    """The visitor's table if they have given a readable one, or else the sample."""
    files = kept_files("Your own dishes", "dishes", max_megabytes=MAX_MEGABYTES)
    if files:
        as_written = settings.toggle(
            "Spellings as written",
            key="as-written",
            help='Count "Salt" and "salt" as two ingredients, as most homework does.',
        )
        try:
            table = Table(files[0], as_written)
            table.dishes()
            return table
        except InputError as error:
            show_error(error)
    st.caption(
        f"Get train.json and test.json from [Kaggle's What's Cooking]({KAGGLE}), with a free "
        "account; zipped is fine. Or give a CSV or JSON Lines table with the columns *cuisine* "
        "and *ingredients*."
    )
    return Table(shared_file(recipes.SAMPLE))
