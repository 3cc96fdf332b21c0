import json

import pytest

from visrec import InputError, recipes
from visrec.data.exports import zip_archive
from visrec.data.tables import split_items
from visrec.recipes import dishes
from visrec.recipes import reader as dish_files

RECORDS = [
    {"id": 7, "cuisine": "greek", "ingredients": ["feta", "crème fraîche"]},
    {"id": 9, "cuisine": "thai", "ingredients": ["lime"]},
]
JSON = json.dumps(RECORDS, indent=1).encode()
LINES = "\r\n\r\n".join(map(json.dumps, RECORDS)).encode()


def contents(found):
    return [(found.ids[i], found.labels[i], found.ingredients_of(i)) for i in range(len(found))]


@pytest.mark.parametrize(
    "data",
    [
        JSON,
        LINES,
        b"// mine\n```json\n" + JSON + b"\n```",
        zip_archive([("a.json", JSON), ("__MACOSX/._a.json", b"x")]),
        zip_archive([("train.json.zip", zip_archive([("t.json", JSON)])), ("test.json", b"[]")]),
        'id,cuisine,ingredients\n7,greek,"feta, crème fraîche"\n9,thai,lime',
        '\ufeffIngredients\n\nID;Cuisine ;Ingredients\n7;greek;"FETA;Crème  fraîche"\n9;thai;lime',
        "id,cuisine,ingredients\n7.0,greek,feta,cre\u0300me fraîche,feta\n9,thai,lime,,\n,,",
        "ingredients\tcuisine\tid\nfeta | crème fraîche\tgreek\t7\nlime\tthai\t9",
        "id,cuisine,ingredient 1,ingredient 2,notes\n7,greek,feta,crème fraîche,x\n9,thai,lime",
        "id,cuisine,ingredient\n7,greek,feta\n9,thai,lime\n7,greek,crème fraîche",
        "id,cuisine,ingredients\n7,greek,feta\n7,greek,crème fraîche\n9,thai,lime",
        'Id,Type of cuisine,Main ingredients\n7,greek,"feta, crème fraîche"\n9,thai,lime',
        "id,cuisine id,cuisine,ingredients\n7,1,greek,feta，crème fraîche\n9,2,thai,lime",
        "Food, ingredients\nid,cuisine,ingredients\n7,greek,feta、crème fraîche\n9,thai,lime",
        json.dumps({"count": 2, "recipes": RECORDS}),
        json.dumps({"test": RECORDS[:1], "train": RECORDS}),
        ",id,cuisine,ingredients\n0,7,greek,\"['feta', 'crème fraîche']\"\n1,9,thai,['lime']",
    ],
    ids=lambda data: repr(data[:20]),
)
def test_every_format_gives_the_same_dishes(data):
    found = recipes.read(data.encode() if isinstance(data, str) else data)
    assert contents(found) == [("7", "greek", ["crème fraîche", "feta"]), ("9", "thai", ["lime"])]


def test_commas_inside_an_ingredient():
    assert split_items("tomato (ripe, red), salt") == ["tomato (ripe, red)", "salt"]
    assert split_items("tomato, diced; salt") == ["tomato, diced", "salt"]


def test_a_cuisine_keeps_its_most_common_spelling():
    found = recipes.read(b"cuisine,ingredients\nthai.,a\nThai,b\nThai,c\nGreek,d")
    assert found.labels == ["Thai", "Thai", "Thai", "Greek"]
    assert found.ids.tolist() == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'[{"ingredients": ["a"]},\n 5]', "f, line 2, dish 2: expected"),
        (b'{"id": 4, "ingredients": ["a", 3]}', r"dish 1 \(id 4\): an ingredient must be text"),
        (b'{"ingredients": {"a": 1}}', "must be a list"),
        (b'{"cuisine": [], "ingredients": "a"}', "cuisine must be text"),
        (b'{"ingredients": "a"}\n{"ingredients": [}', "dish 2: this is not valid JSON .*line 2"),
        (JSON[:-2], "cut off after dish 2"),
        (b"[" * 100_000, "not valid JSON"),
        (json.dumps({"a": RECORDS, "b": RECORDS}).encode(), 'part="a"'),
        (b"[]", "no dishes"),
        (b"cuisine,ingredients\nthai,lime\n\n,feta", "line 4: this dish has no cuisine"),
        (b"cuisine,ingredients\nthai,lime\ngreek,", 'line 3: this dish has no "ingredients"'),
        (b"ingredients,cuisine\nlime,rice,thai", "line 2: 3 cells under 2 headings"),
        (b"thai,lime\ngreek,feta", 'no column named "ingredients"'),
        (zip_archive([("xl/workbook.xml", b"x")]), "save a workbook as"),
        (zip_archive([("a.json", JSON)])[:60], "damaged"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_malformed_dish_is_reported_with_its_position(data, message):
    with pytest.raises(InputError, match=message):
        recipes.read(data, name="f")


def test_limits(monkeypatch):
    monkeypatch.setattr(dish_files, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(dishes, "MAX_DISHES", 1)
    with pytest.raises(InputError, match="over 1 dishes"):
        recipes.read(JSON)
    with pytest.raises(InputError, match="1 MB"):
        recipes.read(zip_archive([("a.json", b" " * 2_000_000)]))


def test_two_tables_pasted_under_a_title_in_brackets_are_one():
    header = "id;cuisine;ingredients"
    text = f"[My dishes]\n{header}\n7;greek;[ 'feta', 'oil' ]\n{header}\n9;thai;lime"
    found = contents(recipes.read(text.encode()))
    assert found == [("7", "greek", ["feta", "oil"]), ("9", "thai", ["lime"])]


def test_a_heading_of_two_words_does_not_make_spaces_the_separator():
    found = recipes.read(b'Cuisine,Main ingredients\nThai,"rice noodles, lime"\nGreek,"feta, oil"')
    assert contents(found)[0] == ("1", "Thai", ["lime", "rice noodles"])
    assert found.cuisines == ("Greek", "Thai")


def test_two_readings_are_named_and_an_option_decides():
    columns = b"country,main ingredients,other ingredients\nthai,lime,salt"
    with pytest.raises(InputError, match=r'"main ingredients", "other ingredients".*ingredients='):
        recipes.read(columns)
    found = recipes.read(columns, ingredients="Other ingredients", cuisine="country")
    assert contents(found) == [("1", "thai", ["salt"])]
    rows = b'id,ingredients\n1,"tomato, diced"\n1,basil\n2,rice'
    with pytest.raises(InputError, match='row="dish" or row="ingredient"'):
        recipes.read(rows)
    assert [len(recipes.read(rows, row=row)) for row in ("dish", "ingredient")] == [3, 2]
