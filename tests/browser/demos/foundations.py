"""The guide's demos of Recipes, and of SVD and LDA."""

import csv
import json
import tempfile
from pathlib import Path

from visrec import recipes


def recipes_demo(t):
    t.type("Type ingredients", "feta, olives, oregano")
    yield [t.reads(r"Closest cuisine: (\w+)").title()]

    t.press("Reset settings")
    t.sees("Known by their words only: fresh lemongrass")
    t.choose("Classifier", "Logistic regression")
    yield [t.reads(r"Unknown: ([\w ]+),")]

    yield [t.reads(r"never uses (\d+%)")]

    t.tab("Evaluate")
    t.choose("Click a cell", "italian → greek")
    t.sees("italian, taken for greek")
    t.tab("Cuisines")
    t.sees("Telling ingredients")
    yield

    with tempfile.TemporaryDirectory() as folder:
        train, test = Path(folder, "train.csv"), Path(folder, "test.json")
        train.write_bytes(recipes.SAMPLE.read_bytes())
        test.write_text(json.dumps([{"id": 7, "ingredients": ["fish sauce", "coconut milk"]}]))
        t.upload(train)
        t.sees("Remove train.csv")
        yield

        t.tab("Download")
        t.upload(test, place=1)
        t.switch("Spellings as written")
        rows = csv.reader(t.download("id,cuisine").read_text().splitlines())
        assert list(rows) == [["id", "cuisine"], ["7", "thai"]]
        yield


def svd_demo(t):
    t.slide("Rank k", 2)
    yield ["error is " + t.reads(r"The difference: error (\S+)")]

    t.sees("share their nonzero eigenvalues", "Assemble U, Σ and V")
    yield

    t.choose("Photo", "Astronaut")
    t.slide("Rank k", 14)
    yield [t.reads(each) for each in (r"Rank (20):", r": error (\S+%)", r"storage (\S+%)")]

    for example, sign in (
        ("Repeated eigenvalues", "M, of rank 2"),
        ("Nearly singular", "would spoil"),
    ):
        t.press("Load an example")
        t.press(example, "menuitem")
        t.sees(sign)
    yield

    t.pick("LDA")
    angles = []
    for correlation in 0.85, 0, -0.85:
        t.slide("Correlation", correlation)
        angles.append(t.reads(r"are (\d+°) apart"))
    yield ["{} apart at 0.85, {} at 0 and {} at −0.85".format(*angles)]

    t.sees("The boundaries coincide")
    t.slide("Points in class 1", 500)
    assert float(t.reads(r"boundaries are ([\d.]+) apart")) > 0.1
    yield


DEMOS = {"Recipes": recipes_demo, "SVD and LDA": svd_demo}
