import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from visrec import InputError
from visrec.data import tables
from visrec.data.tables import decode, parse_number, read_table


@pytest.mark.parametrize(
    "text",
    [
        "1,2.5,3\n4,5,6",
        "1\t2.5\t3\r\n4\t5\t6\r\n",
        "1;2,5;3\r4;5;6\r",
        "  1   2.5 \t 3\n\n 4 5 6 \n",
        "1\N{NO-BREAK SPACE}2.5 3\n4 5 6",
        '"1", "2.5", "3",\n,,,\n4, 5, 6,',
        "Homework, page two\nExported,2026\n\na,b,c\n1,2.5,3\n4,5,6",
        "1|2.5|3\n4|5|6",
        "sep=;\n1;2.5;3\n4;5;6",
        "```csv\n1,2.5,3\n4,5,6\n```",
    ],
)
def test_every_way_of_writing_a_table_gives_the_same_numbers(text):
    table = read_table(text, "t")
    assert [table.numbers(column).tolist() for column in range(3)] == [[1, 4], [2.5, 5], [3, 6]]


@given(
    st.lists(st.tuples(*[st.text('ab,;\t"\n ').map(lambda text: f"x{text}x")] * 2), min_size=1),
    st.sampled_from(",;\t"),
)
def test_quoted_text_survives_a_round_trip(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("one", "two"), *rows])
    table = read_table(file.getvalue(), "t", is_header=lambda row: "two" in row)
    assert (table.header, table.rows) == (("one", "two"), rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\n1,2\n\n3,x", r't\.csv, line 5: column 2 holds "x"'),
        ("1,x\n3,4", 'line 1: column 2 holds "x"'),
        ("1,2\n3", "line 2: column 2 is empty"),
        ("1,2\n3,inf", 'holds "inf"'),
        ("1;2\n3;1,234", "could be 1.234 or 1234"),
        ('1,2\n3,"4\n5,6', "line 2: .* quotation marks"),
        ("\n,,\n", "no rows|is empty"),
    ],
)
def test_errors_name_file_line_and_value(text, message):
    with pytest.raises(InputError, match=message):
        read_table(text, "t.csv").numbers(1)


def test_too_much_text_is_refused(monkeypatch):
    monkeypatch.setattr(tables, "MAX_MEGABYTES", 1)
    with pytest.raises(InputError, match="over 1 MB"):
        read_table("1,2\n" * 300_000, "t")


def test_only_utf8_is_read():
    assert decode("crème".encode("utf-8-sig"), "t") == "crème"
    with pytest.raises(InputError, match="t, line 2: this is not UTF-8"):
        decode("a\ncrème".encode("latin-1"), "t")


def test_numbers_as_typeset():
    assert [parse_number(cell) for cell in ("−2", "0,125", "1E+2", "")] == [-2, 0.125, 100, None]
    assert [parse_number(cell) for cell in ("–2", "０．５")] == [-2, 0.5]
