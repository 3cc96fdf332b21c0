"""The guide's demos of Recipes, and of SVD and LDA."""

import csv
import json
import tempfile
from pathlib import Path

from visrec import recipes


def recipes_demo(t):
    yield [t.reads(r"Classic: (\w+)").title(), t.reads(r"Gaussian naive Bayes (\d+\.\d%)")]

    t.type("ingredients", "feta, olives, oregano")
    yield [t.reads(r"Refined: (\w+)").title(), t.reads(r"Unknown: (\w+)")]

    t.press("Reset settings")
    yield [t.reads(r"never uses (\d+%)")]

    t.press("+ Words")
    yield [t.reads(rf"{idea} ▲ (\S+%)") for idea in ("Coin tosses", "Learned weights", "Words")]

    t.tab("Evaluate")
    t.choose("Click a cell", "italian → greek")
    t.sees("have in common", "olive oil")
    t.tab("Cuisines")
    t.sees("What gives a cuisine away")
    yield

    with tempfile.TemporaryDirectory() as folder:
        train, test = Path(folder, "train.csv"), Path(folder, "test.json")
        train.write_bytes(recipes.SAMPLE.read_bytes())
        test.write_text(json.dumps([{"id": 7, "ingredients": ["fish sauce", "coconut milk"]}]))
        t.upload(train)
        t.sees("Remove train.csv")
        t.tab("Download")
        t.upload(test, place=1)
        t.switch("Spellings as written")
        rows = csv.reader(t.download("id,cuisine").read_text().splitlines())
        assert list(rows) == [["id", "cuisine"], ["7", "thai"]]
        yield


def svd_demo(t):
    t.slide("Rank k of the matrix", 2)
    yield ["error is " + t.reads(r"The difference: error (\S+)")]

    t.sees("share their nonzero eigenvalues", "Assemble U, Σ and V")
    yield

    t.choose("Photo", "Astronaut")
    t.slide("Rank k of the photo", 16)
    yield [t.reads(each) for each in (r"Rank (20):", r": error (\S+%)", r"Storage (\S+%)")]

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
    t.slide("Points in class 1", 11)
    assert float(t.reads(r"boundaries are ([\d.]+) apart")) > 0.1
    yield


DEMOS = {"Recipes": recipes_demo, "SVD and LDA": svd_demo}
