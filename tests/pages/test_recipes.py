import re

import pytest

from devkit.uploads import own_file
from devkit.views import frames_shown, layers_by_key
from visrec.recipes import METHODS
from visrec.ui.labs.recipes.work import DishFile, submission
from visrec.ui.server.uploads import File

TABS = ["Steps", "Cuisines", "Evaluate", "Download"]


def uploaded(text, key="dishes"):
    return own_file(key, "mine.csv", text.encode())


def words(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


def test_opens_on_the_lesson_of_the_real_table(open_page, monkeypatch):
    monkeypatch.setattr("visrec.recipes.fit", None)  # nothing is trained
    app = open_page("recipes")
    assert re.search(r"Classic:\W*brazilian.*Refined:\W*thai", words(app.markdown), re.DOTALL)
    for expected in "39,774 dishes, 20 cuisines", "Unknown: fresh lemongrass":
        assert expected in words(app.caption)
    bars = layers_by_key(app)["accuracies"][0]["frames"]
    assert re.findall(r"<big>(\d+)", bars[1]) == ["38", "68", "77", "79"]
    assert len(bars) == 4


@pytest.mark.parametrize("method", ["bernoulli", "logistic"])
def test_the_classic_rung_is_a_choice(open_page, method):
    app = open_page("recipes", recipes_classifier=METHODS[method])
    assert re.search(r"Classic:\W*thai", words(app.markdown))


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("table", ["Kaggle's", "Small sample"])
def test_both_tables_that_ship(open_page, table, tab):
    app = open_page("recipes", table=table, tab=tab, folds=5)
    assert not app.error
    assert ("model-written" in words(app.caption)) == (table == "Small sample")


def test_a_cell_of_the_real_table_shows_what_two_cuisines_share(open_page):
    app = open_page("recipes", tab="Evaluate", cell="thai → vietnamese")
    assert "fish sauce</td>" in " ".join(each.proto.body for each in app.get("html"))


def test_a_long_table_is_cross_validated_only_as_asked(open_page):
    app = open_page("recipes", uploaded("cuisine,ingredients\n" + "a,garlic\nb,rye\n" * 200))
    bars = layers_by_key(app)["accuracies"][0]
    assert ["aria-busy" in bars["frames"][at] for at in bars["order"]] == [True, False, True, True]


def test_only_unknown_ingredients_give_no_ranking(open_page):
    app = open_page("recipes", ingredients="moon dust")
    assert "Unknown: moon dust" in words(app.info)
    assert "Refined:" not in words(app.markdown)


@pytest.mark.parametrize("tab", TABS)
def test_a_tiny_table_with_awkward_names(open_page, tab):
    table = "cuisine,ingredients\n**a**,garlic\n**a**,garlic\n<b>,garlic"
    app = open_page("recipes", uploaded(table), tab=tab)
    assert not app.error
    assert "3 dishes, 2 cuisines, 1 ingredients" in words(app.caption)
    assert r"\*\*a\*\*" in " ".join(text.value for text in app.markdown)
    assert tab != "Steps" or "&lt;b&gt;" in frames_shown(app)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("cuisine,ingredients\nthai,lime\ngreek,", "mine.csv, line 3"),
        ("id,ingredients\n1,lime", "nothing to learn from"),
    ],
)
def test_a_bad_table_is_reported_and_the_shipped_fit_stays(open_page, table, message):
    app = open_page("recipes", uploaded(table))
    assert message in words(app.error)
    assert "real recipes" in words(app.caption)


def test_more_folds_than_dishes(open_page):
    app = open_page("recipes", uploaded("cuisine,ingredients\na,x\nb,y\na,x"), folds=5)
    assert "3 dishes into 5 folds" in words(app.error)


def test_a_bad_test_file_leaves_the_other_downloads(open_page):
    app = open_page("recipes", uploaded("id\n1", "test dishes"), tab="Download")
    assert 'no column named "ingredients"' in words(app.error)
    assert "Results" in words(app.subheader)


def test_the_visitor_chooses_between_two_columns(open_page):
    rows = "cuisine,main ingredients,other ingredients\n" + "a,oats,milk\nb,rye,milk\n" * 6
    app = open_page("recipes", uploaded(rows))
    assert "Choose the column" in words(app.error)
    app.selectbox(key="ingredients-column").select("main ingredients").run()
    assert "12 dishes, 2 cuisines, 2 ingredients" in words(app.caption)
    assert 'Ingredients are in "main ingredients"' in words(app.caption)


@pytest.mark.parametrize("as_written", [False, True])
def test_the_test_file_is_read_as_the_training_file_was(as_written):
    train = File("train.csv", b"cuisine,ingredients\n" + b"greek,Feta\nthai,Lime\n" * 3)
    test = File("test.csv", b"id,ingredients\n1,Lime\n2,Feta\n")
    rows = submission(DishFile(train, as_written), "bernoulli", test)
    assert rows[1:] == [("1", "thai"), ("2", "greek")]
