"""The table of dishes that the page works on, and what is computed from it."""

from dataclasses import dataclass

from visrec import recipes
from visrec.core import evaluation
from visrec.plots.exhibits import Exhibits
from visrec.recipes import METHODS, insight, reader
from visrec.recipes.classifier import check_trainable
from visrec.ui.kit.text import plain
from visrec.ui.labs.recipes import plots
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File


@dataclass(frozen=True)
class DishFile:
    """A file of labeled dishes. Everything here is computed once."""

    file: File
    as_written: bool = False
    ingredients: str | None = None  # these three are as in `recipes.read`
    cuisine: str | None = None
    row: str | None = None

    @cached("Reading the dishes")
    def dishes(self) -> recipes.Dishes:
        dishes = self._read(self.file, "train", self.cuisine)
        check_trainable(dishes)
        return dishes

    def _read(self, file: File, part: str, cuisine: str | None = None) -> recipes.Dishes:
        """Test dishes are read just as the training dishes were."""
        return recipes.read(
            file.data,
            name=file.name,
            part=part,
            as_written=self.as_written,
            ingredients=self.ingredients,
            cuisine=cuisine,
            row=self.row,
        )

    @cached("Counting")
    def counts(self) -> insight.Counts:
        return insight.count(self.dishes())

    @cached("Training on every dish")
    def model(self, method: str) -> recipes.CuisineModel:
        return recipes.fit(self.dishes(), method)

    @cached("Classifying")
    def answer(self, method: str, typed: str) -> recipes.Explanation:
        return self.model(method).explain(typed)

    @cached("Cross-validating four classifiers")
    def validations(self, folds: int) -> dict[str, recipes.Validation]:
        return recipes.validate_all(self.dishes(), folds=folds, progress=report_progress)

    def accuracy_rows(self, folds: int) -> list[list[str]]:
        """A header, then each classifier's accuracy on each fold and on average."""
        rows = [["Classifier", *(f"Fold {fold + 1}" for fold in range(folds)), "Mean"]]
        for method, each in self.validations(folds).items():
            shares = (f"{share:.4f}" for share in (*each.accuracies, each.mean))
            rows.append([recipes.METHODS[method], *shares])
        return rows

    @cached("Classifying the test dishes")
    def submission(self, method: str, test: File) -> list[tuple[str, str]]:
        return self.model(method).submission(self._read(test, "test"))


@cached("Reading the dishes")
def headings(file: File) -> list[str]:
    return reader.headings(file.data, file.name)


@cached("Comparing the answers")
def evaluations(table: DishFile, first: str, folds: int) -> dict[str, evaluation.Evaluation]:
    dishes, validations = table.dishes(), table.validations(folds)
    return {
        METHODS[method]: evaluation.evaluate(dishes.labels, validations[method].predicted)
        for method in sorted(METHODS, key=lambda method: method != first)
    }


@cached("Listing the dishes")
def exhibits(table: DishFile) -> Exhibits:
    dishes = table.dishes()
    texts = [", ".join(dishes.ingredients_of(dish)) for dish in range(len(dishes))]
    return Exhibits(dishes.ids.tolist(), texts=texts, shared=table.file.shared)


@cached("Training on every dish")
def dish_figures(table: DishFile, dish: int) -> tuple[str, str]:
    dishes = table.dishes()
    vector = plots.vector_figure(dishes.vectors[[dish]].toarray()[0], dishes.ingredients)
    weights = table.model("words").terms(dishes.ingredients_of(dish))
    return vector.to_json(), plots.values_figure(weights, "TF-IDF weight").to_json()


@cached("Drawing")
def bell_figures(table: DishFile, cuisine: str) -> list[tuple[str, str, str]]:
    figures = []
    for ingredient, bell in table.counts().bells(cuisine).items():
        heading = f"**{plain(ingredient)}**: {bell.count:,} of {bell.size:,} dishes"
        gaussian, bernoulli = (_signed(-penalty) for penalty in bell.penalties)
        effect = f"It adds {gaussian} to the Gaussian's log score, and {bernoulli} to Bernoulli's."
        figures.append((heading, plots.bell_figure(bell).to_json(), effect))
    return figures


def _signed(value: float) -> str:
    """Such as −4.2 or −3.0 billion."""
    for name, unit in ("billion", 1e9), ("million", 1e6):
        if abs(value) >= unit:
            return f"{_signed(value / unit)} {name}"
    return f"{value:z,.1f}".replace("-", "−")
