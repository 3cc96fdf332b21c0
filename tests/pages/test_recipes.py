import pytest

from devkit.uploads import own_file
from visrec.recipes import METHODS
from visrec.ui.labs.recipes.work import DishFile
from visrec.ui.server.uploads import File

TABS = ["Steps", "Cuisines", "Evaluate", "Download"]


def uploaded(text, key="dishes"):
    return own_file(key, "mine.csv", text.encode())


def words(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


@pytest.mark.parametrize("method", METHODS.values())
def test_opens_on_an_answer_from_the_labeled_sample(open_page, method):
    app = open_page("recipes", recipes_classifier=method)
    assert app.selectbox(key="recipes-classifier").value == method
    for expected in "108 dishes, 6 cuisines", "model-written", "**thai**", "Unknown:", "kale":
        assert expected in words(app.markdown)


def test_only_unknown_ingredients_give_no_ranking(open_page):
    app = open_page("recipes", ingredients="moon dust")
    assert "Unknown: moon dust" in words(app.info)
    assert "Closest cuisine" not in words(app.markdown)


@pytest.mark.parametrize("tab", TABS)
def test_a_tiny_table_with_awkward_names(open_page, tab):
    table = "cuisine,ingredients\n**a**,garlic\n**a**,garlic\n<b>,garlic"
    app = open_page("recipes", uploaded(table), tab=tab)
    assert not app.error
    assert "3 dishes, 2 cuisines, 1 ingredients" in words(app.markdown)
    assert r"**\*\*a\*\***" in " ".join(text.value for text in app.markdown)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("cuisine,ingredients\nthai,lime\ngreek,", "mine.csv, line 3"),
        ("id,ingredients\n1,lime", "nothing to learn from"),
    ],
)
def test_a_bad_table_is_reported_and_the_sample_stays(open_page, table, message):
    app = open_page("recipes", uploaded(table))
    assert message in words(app.error)
    assert "model-written" in words(app.markdown)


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
    assert "12 dishes, 2 cuisines, 2 ingredients" in words(app.markdown)
    assert 'Ingredients are in "main ingredients"' in words(app.caption)


@pytest.mark.parametrize("as_written", [False, True])
def test_the_test_file_is_read_as_the_training_file_was(as_written):
    train = File("train.csv", b"cuisine,ingredients\n" + b"greek,Feta\nthai,Lime\n" * 3)
    test = File("test.csv", b"id,ingredients\n1,Lime\n2,Feta\n")
    rows = DishFile(train, as_written).submission("bernoulli", test)
    assert rows[1:] == [("1", "thai"), ("2", "greek")]
