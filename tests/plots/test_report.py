import csv
import io
import re

import numpy as np

from visrec import read_collection
from visrec.core.evaluation import evaluate
from visrec.data.exports import png
from visrec.plots.confusion import confusion_figure
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.plots.overlays import outline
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
    rows = list(csv.reader(io.StringIO(results_csv("Mine", RESULT, PICTURES).decode("utf-8-sig"))))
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
    (row,) = summary_table({"Refined": RESULT})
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


def test_a_distance_is_positive_in_the_cards_the_table_and_the_report():
    result = evaluate(["sea"], ["city"], ["city", "sea"], scores=[-0.25])
    exhibits = Exhibits(["a.png"], PICTURES.images, units={"Classic": "distance"})
    page = html_report("Scenes", {"Classic": result}, exhibits, ["8 <bins>"]).decode()
    assert "distance 0.250" in page
    assert "<td>a.png</td><td>city</td><td>0.25</td>" in page
    assert "<p>8 &lt;bins&gt;</p>" in page
    assert "file,match,distance" in results_csv("Classic", result, exhibits).decode()


def test_no_two_rows_or_columns_read_the_same():
    middles = ["Low-Fat", "Low-Fat-Organic", "Whole", "a" * 40 + "1", "a" * 40 + "2", ""]
    names = [f"Arla-Ecological-{middle}-Vanilla-Yoghurt" for middle in middles] + ["pen"]
    layout = confusion_figure(evaluate(names, names)).layout
    for axis in layout.xaxis, layout.yaxis:
        assert len(set(axis.ticktext)) == len(names)
        assert max(map(len, axis.ticktext)) < 30


def test_a_frame_is_in_proportion_to_its_face_not_to_the_photo():
    photo = np.full((3000, 4000), 128, np.uint8)
    framed = outline(photo, [(100, 100, 130, 130), (1000, 100, 1300, 400)], lined=True)
    assert (framed[115, 100:130, 0] == 128).sum() == 26
    assert (framed[250, 1000:1300, 0] == 128).sum() == 270
