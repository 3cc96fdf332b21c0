import csv
import io
import re

import numpy as np

from visrec import read_collection
from visrec.core.evaluation import evaluate
from visrec.data.exports import png
from visrec.plots.confusion import confusion_figure
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.plots.report import html_report, results_csv, summary_table

ODD = "=<script>x</script>"
RESULT = evaluate(
    [ODD, "pen", "cat"],
    [ODD, ODD, "pen"],
    [ODD, "pen"],
    accepted=[True, True, False],
    scores=[0.9, -0.5, 0.1],
)
PICTURES = Exhibits(["a.png", '"><b>.png', "c.png"], [np.zeros((1, 900, 3), np.uint8)] * 3)


def test_the_table_has_file_match_and_score_and_no_formula():
    rows = list(csv.reader(io.StringIO(results_csv(RESULT, PICTURES).decode("utf-8-sig"))))
    assert rows[0] == ["file", "match", "score", "closest", "actual", "right"]
    assert rows[2] == ['"><b>.png', f"'{ODD}", "-0.5", f"'{ODD}", "pen", "no"]
    assert rows[3] == ["c.png", "reject", "0.1", "pen", "cat", "yes"]


def test_the_report_needs_no_other_file_and_names_stay_text():
    page = html_report(ODD, {ODD: RESULT}, PICTURES).decode()
    assert "<script" not in page
    assert '"><b>.png' not in page
    assert "Mistakes: 1<" in page
    assert re.findall(r'(?:src|href)="(\w+):', page) == ["data"]


def test_a_report_on_many_texts_stays_small():
    actual = [f"cuisine {n % 20}" for n in range(40_000)]
    result = evaluate(actual, actual[1:] + actual[:1])
    exhibits = Exhibits([str(n) for n in range(40_000)], texts=["salt & pepper"] * 40_000)
    page = html_report("Recipes", {"Words": result}, exhibits).decode()
    assert page.count("salt &amp; pepper") == 200
    assert "Mistakes: 40,000" in page


def test_the_summary_gives_accuracy_with_and_without_rejection():
    (row,) = summary_table({"Default": RESULT})
    assert (row["Right"], row["Closest class right"]) == ("2 of 3", "50.0%")


def test_the_figure_colors_right_and_wrong_apart_and_escapes_names():
    figure = confusion_figure(RESULT, marked=(2, 2))
    assert np.sign(figure.data[0].z).tolist() == [[1, 0, 0], [-1, 0, 0], [0, 0, 1]]
    assert (figure.layout.xaxis.ticktext[-1], figure.layout.shapes[0].x0) == ("reject", 1.5)
    assert "<" not in figure.layout.yaxis.ticktext[0] + figure.data[0].text[0][0]


def test_a_picture_is_shown_beside_the_nearest_of_the_class_it_was_taken_for():
    names = ["test/a/1.png", "train/a/1.png", "train/b/1.png", "train/b/2.png"]
    collection = read_collection(dict.fromkeys(names, png(np.zeros((2, 2), np.uint8))))
    exhibits = picture_exhibits(collection, {"Mine": (np.array([[5], [0], [4]]), np.array([[5]]))})
    assert exhibits.lookalike("Mine", 0, "b").name == "train/b/2.png"
    assert exhibits.lookalike("Other", 0, "b").name == "train/b/1.png"
