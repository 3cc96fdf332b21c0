"""The table of dishes that the page works on, and what is computed from it."""

from dataclasses import dataclass

from visrec import recipes
from visrec.core import evaluation
from visrec.plots.exhibits import Exhibits
from visrec.recipes import METHODS, insight, ladder, reader
from visrec.recipes.classifier import check_trainable
from visrec.recipes.kaggle import FOLDS
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File

QUICK_TABLE = 300  # dishes; a longer table is cross-validated only with the chosen folds
LONGEST_DISH = 12  # ingredients that the steps follow


@dataclass(frozen=True)
class Kaggle:
    """What was fitted to Kaggle's table. It answers as a `DishFile` does, but has no dishes."""

    def counts(self) -> insight.Counts:
        return recipes.kaggle_fit().counts

    def labels(self) -> list[str]:
        return recipes.kaggle_fit().labels

    def model(self, method: str) -> recipes.CuisineModel:
        return recipes.kaggle_fit().models[method]

    @cached("Reading the results")
    def validations(self, folds: int) -> dict[str, recipes.Validation]:
        return recipes.kaggle_fit().validations(folds)

    def quick_folds(self) -> range:
        return FOLDS

    def read_test(self, file: File) -> recipes.Dishes:
        return recipes.read(file.data, name=file.name, part="test")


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

    @cached("Counting")
    def counts(self) -> insight.Counts:
        return insight.count(self.dishes())

    def labels(self) -> list[str]:
        return self.dishes().labels

    @cached("Training on every dish")
    def model(self, method: str) -> recipes.CuisineModel:
        return recipes.fit(self.dishes(), method)

    @cached("Cross-validating four classifiers")
    def validations(self, folds: int) -> dict[str, recipes.Validation]:
        return recipes.validate_all(self.dishes(), folds=folds, progress=report_progress)

    def quick_folds(self) -> range:
        """The numbers of folds that are worth trying before they are asked for."""
        count = len(self.dishes())
        return range(FOLDS.start, min(FOLDS.stop, count + 1) if count <= QUICK_TABLE else 0)

    def read_test(self, file: File) -> recipes.Dishes:
        """Test dishes are read just as the training dishes were."""
        return self._read(file, "test")

    def _read(self, file: File, part: str, cuisine: str | None = None) -> recipes.Dishes:
        return recipes.read(
            file.data,
            name=file.name,
            part=part,
            as_written=self.as_written,
            ingredients=self.ingredients,
            cuisine=cuisine,
            row=self.row,
        )


Cookbook = Kaggle | DishFile
Dish = tuple[str, ...]


def is_shared(table: Cookbook) -> bool:
    return isinstance(table, Kaggle) or table.file.shared


@cached("Reading the dishes")
def headings(file: File) -> list[str]:
    return reader.headings(file.data, file.name)


@cached("Classifying")
def answer(table: Cookbook, method: str, dish: str | Dish) -> recipes.Explanation:
    return table.model(method).explain(dish)


@cached("Classifying")
def example(table: Cookbook, typed: str) -> Dish:
    """The dish that the steps follow: the typed one, unless the table has none of it."""
    counts = table.counts()
    dish = tuple(table.model("gaussian").spelled(typed)[:LONGEST_DISH])
    if set(dish) & set(counts.ingredients):
        return dish
    return tuple(counts.bells(counts.cuisines[0]))


@cached("Classifying")
def one_by_one(table: Cookbook, method: str, dish: Dish) -> list[recipes.Explanation]:
    return ladder.one_by_one(table.model(method), dish)


@cached("Classifying")
def terms(table: Cookbook, dish: Dish) -> dict[str, float]:
    return table.model("words").terms(dish, top=6)


@cached("Training on every dish")
def stops(table: Cookbook, folds: int, dish: Dish) -> dict[str, ladder.CuisineStop]:
    models = {method: table.model(method) for method in METHODS}
    return ladder.ladder(models, table.validations(folds), dish)


@cached("Cross-validating with other numbers of folds")
def by_folds(table: Cookbook) -> dict[int, dict[str, recipes.Validation]]:
    return {folds: table.validations(folds) for folds in table.quick_folds()}


def accuracy_rows(validations: dict[str, recipes.Validation]) -> list[list[str]]:
    """A header, then each classifier's accuracy on each fold and on average."""
    folds = len(validations["words"].accuracies)
    rows = [["Classifier", *(f"Fold {fold + 1}" for fold in range(folds)), "Mean"]]
    for method, each in validations.items():
        shares = (f"{share:.4f}" for share in (*each.accuracies, each.mean))
        rows.append([METHODS[method], *shares])
    return rows


@cached("Classifying the test dishes")
def submission(table: Cookbook, method: str, test: File) -> list[tuple[str, str]]:
    return table.model(method).submission(table.read_test(test))


@cached("Comparing the answers")
def evaluations(table: Cookbook, folds: int) -> dict[str, evaluation.Evaluation]:
    labels = table.labels()
    return {
        METHODS[method]: evaluation.evaluate(labels, found.predicted)
        for method, found in table.validations(folds).items()
    }


@cached("Listing the dishes")
def exhibits(table: Cookbook) -> Exhibits:
    if isinstance(table, Kaggle):
        return Exhibits([], shared=True)
    dishes = table.dishes()
    texts = [", ".join(dishes.ingredients_of(dish)) for dish in range(len(dishes))]
    return Exhibits(dishes.ids.tolist(), texts=texts, shared=table.file.shared)
