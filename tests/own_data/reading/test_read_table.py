"""Files as people really save them, each kind in miniature."""

import io
import unicodedata
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pca_explainer import read_table
from pca_explainer.own_data.reading import source, workbook
from pca_explainer.own_data.reading.meanings import Meanings
from pca_explainer.own_data.reading.reader import as_planned
from pca_explainer.own_data.reading.reading import read_frame
from tests.workbooks import xlsx

GAP = np.nan
CLEAN = "town,rain,sun\nAyr,1.5,1200\nEly,-0.25,3400.5\nRye,7,560\n"
VALUES = [[1.5, 1200], [-0.25, 3400.5], [7, 560]]
WAVES = ("400", "410", "420", "430", "440")
HEADER, BODY = CLEAN.split("\n", 1)


def read(content, **keywords):
    return read_table(content.encode(), **keywords)


def said(table, *parts):
    return any(all(part in note for part in parts) for note in table.notes)


def from_frame(frame):
    return as_planned(read_frame(frame), Meanings())


def assert_clean(table):
    assert table.names == ("rain", "sun")
    assert_array_equal(table.values, VALUES)
    assert [list(column) for column in table.labels.values()] == [["Ayr", "Ely", "Rye"]]


FORMS = {
    "clean": (CLEAN, "commas"),
    "tabs": (CLEAN.replace(",", "\t"), "tabs"),
    "pipes": (CLEAN.replace(",", "|"), "pipes"),
    "spaces": (CLEAN.replace(",", "   "), "spaces"),
    "spaces and tabs": ('town rain\tsun\n"Ayr"\t1.5  1200.\nEly\t-.25 3400.5\nRye\t7 560', "spa"),
    "padded": (CLEAN.replace(",", " , "), "commas"),
    "decimal commas": (CLEAN.replace(",", ";").replace(".", ","), "mark is a comma"),
    "quoted commas": ('town,rain,sun\nAyr,"1,5",1.200\nEly,"-0,25","3400,5"\nRye,7,560', "comma."),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";"), "line 2"),
    "crlf": (CLEAN.replace("\n", "\r\n"), "line 1"),
    "cr": (CLEAN.replace("\n", "\r"), "line 1"),
    "cr cr lf": (CLEAN.replace("\n", "\r\r\n"), "line 1"),
    "trailing separator": (CLEAN.replace("\n", ",\n"), "line 1"),
    "ragged empty cells": (CLEAN.replace("3400.5", "3400.5,,,"), "line 1"),
    "title": ("Weather, 2024\n\n" + CLEAN, "Weather"),
    "export details": ("Year,2024,\nRows,3,\n" + CLEAN, "Rows 3"),
    "comments": ("# one, two\n" * 200 + CLEAN, "196 more"),
    "comment among rows": (CLEAN.replace("Ely", "# a, b, c, d\nEly"), "line 3 (# a b"),
    "blank rows": (CLEAN.replace("Ely", "\n,,\n  \nEly") + ",,\n\n", "lines 3, 4, 5"),
    "footnotes": (CLEAN + "\nSource: Met Office, 2024\n* provisional,,\n", "Met Office"),
    "units": (f"{HEADER}\n,mm,hours\n{BODY}", "mm hours"),
    "one unit": (f"{HEADER}\n-,mm,-\n{BODY}", "mm"),
    "groups": (",Weather,Weather\n" + CLEAN, "Weather"),
    "repeated header": (CLEAN.replace("Rye", HEADER + "\nRye"), "repeated in line 4"),
    "second table": (CLEAN + "\ncity,wind,snow\nYork,1,2\nBath,3,4\n", "header=6"),
    "total": (CLEAN + "Grand Total,8.25,5160.5\n", "line 5"),
    "total first": (f"{HEADER}\nTotal,8.25,5160.5\n{BODY}", "totals"),
    "subtotal": (CLEAN.replace("Rye", "North total,1.25,4600.5\nRye"), "line 4"),
    "nameless total": (CLEAN + ",8.25,5160.5\n", "line 5"),
    "summaries": (CLEAN + "Mean,2.75,1720\nMax,7,3400.5\n", "1720), line 6 (Max"),
    "write.csv": (CLEAN.replace("town", '""'), "line 1"),
    "write.table": (CLEAN.replace("town,", "").replace(",", " "), "as in R"),
    "end-of-file mark": (CLEAN + "\x1a", "line 1"),
}


@pytest.mark.parametrize(("content", "note"), FORMS.values(), ids=FORMS)
def test_a_form_reads_like_the_clean_file(content, note):
    assert_clean(table := read(content))
    assert said(table, note)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    table = read_table("Größe,T (°C),€\n1,2,4\n3,5,4\n".encode(encoding))
    assert table.names == ("Größe", "T (°C)", "€")


def test_utf_8_full_of_symbols_is_still_utf_8():
    assert read("°C,€\n1,2\n3,5\n").names == ("°C", "€")


def test_other_encodings_go_by_keyword():
    assert read_table("рост,вес\n1,2\n3,5".encode("cp1251"), encoding="cp1251").names[0] == "рост"
    with pytest.raises(ValueError, match="encoding="):
        read_table(CLEAN.encode("utf-16-le"))
    assert_clean(read_table(CLEAN.encode("utf-16-le"), encoding="utf-16-le"))


def test_accents_have_one_form():
    assert read(unicodedata.normalize("NFD", "é,b\n1,2\n3,5")).names == ("é", "b")


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(cell, 1234567.5) for cell in ("1,234,567.5", "1 234 567.5", "1'234'567.5")],
        *[(cell, 1234567.5) for cell in ("12,34,567.5", "1.234.567,5", "1\u202f234\u202f567,5")],
        *[(cell, -13) for cell in ("−13", "(13)", "13.00-", "-$13", "$-13", "($13.00)")],
        *[(cell, 13) for cell in ("+13", "£13", "13 €", "EUR 13", "１３", "1.3E+01")],
        *[(cell, GAP) for cell in ("NA", "?", "***", "#N/A", "", "-")],
    ],
)
def test_a_number_as_people_write_it(cell, value):
    table = read(f"a\tb\n{cell}\t1\n4\t3\n6\t2\n")
    assert_array_equal(table.values[:, 0], [value, 4, 6])
    assert not said(table, "not numbers")


@pytest.mark.parametrize("cell", ["oops", "#DIV/0!", "1,2,3", "13-", "1-2", "inf", "1_0"])
def test_a_stray_word_is_a_gap_and_is_named(cell):
    table = read(f"Title\na;b\n4;1\n{cell};3\n6;2\n")
    assert_array_equal(table.values[:, 0], [4, GAP, 6])
    assert said(table, repr(cell), "(a, line 4)")


@pytest.mark.parametrize(
    ("content", "guess", "other", "mark"),
    [
        ("a;b\n1,234;1\n2,500;5", 1.234, 1234, "."),
        ('a,b\n"1,234",1\n"2,500",5', 1234, 1.234, ","),
        ("a;b\n1.234;1\n2.500;5", 1.234, 1234, ","),
    ],
)
def test_an_ambiguous_mark_is_noted_and_settled(content, guess, other, mark):
    assert read(content).values[0, 0] == guess
    assert said(read(content), "guess", f"decimal={mark!r}")
    assert read(content, decimal=mark).values[0, 0] == other
    assert not said(read(content, decimal=mark), "guess")


def test_long_numbers_keep_their_digits():
    values = np.random.default_rng(0).normal(size=(50, 4)) * [1, 1e-2, 1e-4, 1e9]
    values[0, 0] = 0.000123456789012345
    assert_allclose(read(pd.DataFrame(values).to_csv()).values, values, rtol=1e-15)


@pytest.mark.parametrize(
    ("content", "names", "first"),
    [
        ("1,2,3\n2,1,3\n4,4,8", ("x1", "x2", "x3"), [1, 2, 3]),
        ("NA,2\n3,4\n5,7", ("x1", "x2"), [GAP, 2]),
        ("2019,5\n2020,7\n2021,6", ("x1", "x2"), [2019, 5]),
        ("1,5 2,5\n3,5 4,7", ("x1", "x2"), [1.5, 2.5]),
        ("x\n1,5\n2,5\n7", ("x",), [1.5]),
        ("country,2019,2020,2021\nA,1,2,4\nB,4,5,7", ("2019", "2020", "2021"), [1, 2, 4]),
        ("Title\nland,area,2019,2020\nA,5,1,2\nB,7,4,5", ("area", "2019", "2020"), [5, 1, 2]),
        ("2019 2020\nA 1 2\nB 4 5", ("2019", "2020"), [1, 2]),
        ("n a b\nA 1,200.5 -3,000.5\nB -7,000.5 2.5", ("a", "b"), [1200.5, -3000.5]),
        ("a,b,c\n1,2\n3,4\n4,5", ("a", "b"), [1, 2]),
        ("x,y\n-,-\n1,2\n3,4", ("x", "y"), [1, 2]),
        ("Sold,Stock\n2019,2020\n2020,2100", ("Sold", "Stock"), [2019, 2020]),
        (",0,1\n0,1.5,2\n1,3,4\n2,5,1", ("0", "1"), [1.5, 2]),
        (",A,,B\nn,x,y,x\nr,1,2,3\ns,5,7,6", ("A x", "y", "B x"), [1, 2, 3]),
        (",A,A,B\n,x,y,x\nn,,,\nr,1,2,3\ns,5,7,6", ("A x", "y", "B x"), [1, 2, 3]),
        (",A,,B\nn,2019,2020,2019\nr,1,2,3\ns,5,7,6", ("A 2019", "2020", "B 2019"), [1, 2, 3]),
        (",x1,b\n1.5,2,3\n4,6,1", ("x1 (2)", "x1", "b"), [1.5, 2, 3]),
        ("a,a,\n1,2,3\n4,6,5", ("a", "a (2)", "x3"), [1, 2, 3]),
        ('"a,\nb",{c}\n1,2\n3,5', ("a, b", "{c}"), [1, 2]),
        (
            "s,400,410,420,430,440\nA,.1,.2,.3,.2,.1\nB,.2,.5,.1,.1,.1",
            WAVES,
            [0.1, 0.2, 0.3, 0.2, 0.1],
        ),
        ("Report,Sales\nRows,3\n\nn,a\nA,1\nB,5\nC,2", ("a",), [1]),
        ("n,a\nAnn,absent\nBob,3\nCy,9\nDi,4", ("a",), [GAP]),
        ("a,b,c\n1,,\n5,6,7\n8,1,2", ("a", "b", "c"), [1, GAP, GAP]),
        ("colour,a\n#f00,5\n#0f0,7\n#00f,1", ("a",), [5]),
    ],
)
def test_headers(content, names, first):
    table = read(content)
    assert table.names == names
    assert_array_equal(table.values[0], first)


def test_aligned_names_with_spaces_go_by_keyword():
    content = "city  a  b\nNew York  1  2\nRome      3  4\nSan Jose  5  7"
    with pytest.raises(ValueError, match=r"Line 3 .*'  ' if aligned"):
        read(content)
    assert read(content, sep="  ").values.tolist() == [[1, 2], [3, 4], [5, 7]]


def test_the_header_keyword():
    assert read("7,3\n1,2\n5,4", header=True).names == ("7", "3")
    assert read("9,9\n7,3\n1,2\n5,4", header=2).names == ("7", "3")
    assert read("A,B\n7,7\n1,2\n5,4", header=(1, 2)).names == ("A 7", "B 7")
    assert read("# a,b\n1,2\n5,4", header=1).names == ("a", "b")
    for none in (None, False):
        assert read("2019,2020\n1,2\n5,4", header=none).values[0].tolist() == [2019, 2020]


@pytest.mark.parametrize("name", ["id", "ID", "customer_id", "No.", "#", "", "Unnamed: 0"])
def test_a_row_counter_is_a_label(name):
    table = read(f"{name},a,b\n1,3,1\n2,-3,-1\n3,1,3\n4,-1,-3")
    assert table.names == ("a", "b")
    assert said(table, "count the rows", "numbers=")


def test_text_and_dates_are_labels():
    table = read("day,time,date,ok,a\n1/2/24,18.00.00,20240115,TRUE,5\nNA,9.00.00,20240116,FALSE,7")
    assert table.names == ("ok", "a") and table.values.tolist() == [[1, 5], [0, 7]]
    first = [column[0] for column in table.labels.values()]
    assert first == ["1/2/24", "18.00.00", "20240115"]
    assert table.labels["day"][1] == "NA"


def test_codes_keep_their_zeros_as_labels():
    assert read("zip,a\n01234,5\n90210,7", labels="zip").labels["zip"][0] == "01234"


def test_labels_and_numbers_overrule():
    table = read("id,kind,a\n1,1.50,5\n2,,3\n3,2,4", labels="kind", numbers=["id"])
    assert table.names == ("id", "a")
    assert table.labels["kind"].tolist() == ["1.50", "", "2"]


@pytest.mark.parametrize(
    "rows",
    [
        "Shell,4,9\nTotal War,1,2\nBP,3,5",
        "Ann,1,2\nBob,3,5\nMax,9,1",
        "mean,1,2\nmean,3,5\nmean,9,1",
    ],
)
def test_a_row_that_only_sounds_like_a_summary_stays(rows):
    assert len(read("name,a,b\n" + rows).values) == 3


def test_a_word_can_be_a_code():
    table = read("a,b\n1,x\n2,x\n4,x\n3,5\n7,6", missing=["x"])
    assert_array_equal(table.values[:, 1], [GAP, GAP, GAP, 5, 6])


def test_mended_rows_are_named():
    assert said(read("a b\n1 2\n3\n4 5\n6 6"), "too few cells in line 3")
    table = read('n,a\nAnn,0\n"Bob,1\nCy",3\nDi,x\nEd,7')
    assert said(table, "several lines from line 3")
    assert said(table, "'x' (a, line 5)")


@pytest.mark.parametrize("name", ["n{}", '"n\n{}"'])
def test_a_stray_word_far_down(name):
    rows = [f"{name.format(i)},{i % 7},{'oops' if i == 700 else i / 4}" for i in range(1200)]
    table = read("name,a,b\n" + "\n".join(rows))
    assert_array_equal(table.values, [[i % 7, GAP if i == 700 else i / 4] for i in range(1200)])
    assert table.labels["name"][-1] == name.format(1199).strip('"')
    assert said(table, f"line {1402 if len(name) > 3 else 702})")


def test_a_long_row_is_refused_wherever_it_is():
    for row in range(248, 256):
        with pytest.raises(ValueError, match=f"Line {row + 2} has 4 cells"):
            read("a,b\n" + "1,2\n" * row + "1,2,,3\n" + "1,2\n" * 300)


def test_a_workbook_with_a_cover_sheet_and_an_offset_table():
    rows = [["town", "rain", "sun"], ["Ayr", 1.5, 1200], ["Ely", "-0,25", 3400.5], ["Rye", 7, 560]]
    rows = [["Weather"], [], *([None, *row] for row in rows), [None, "Total", 8.25, 5160.5]]
    data = xlsx(About=[["Made in", 2024]], Data=rows, More=[["a", "b"], [1, 2], [3, 5]])
    assert_clean(table := read_table(data))
    assert said(table, "'Data' was read", "sheet=", "'More'")
    assert said(table, "totals", "row 7")
    assert read_table(data, sheet="More").names == read_table(data, sheet=3).names == ("a", "b")
    with pytest.raises(ValueError, match=r"no sheet 0.*About, Data, More"):
        read_table(data, sheet=0)


def test_a_workbook_keeps_its_types():
    table = read_table(xlsx(S=[["day", "a"], [datetime(2024, 1, 31), 1.234], ["later", 2.345]]))
    assert table.values.tolist() == [[1.234], [2.345]]
    assert table.labels["day"].tolist() == ["2024-01-31", "later"]
    assert not said(table, "guess")


def test_sources(tmp_path, monkeypatch):
    (path := tmp_path / "my data.CSV").write_text(CLEAN)
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    data = CLEAN.encode()
    for given in (path, str(path), "~/my data.CSV", bytearray(data), io.BytesIO(data)):
        assert_clean(read_table(given))
    for given, cause in [(tmp_path, "folder"), (tmp_path / "no", "no file"), (CLEAN, "encode")]:
        with pytest.raises(ValueError, match=cause):
            read_table(given)
    with pytest.raises(ValueError, match="web address"):
        read_table("https://example.invalid/data.csv")


def zipped(name):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr(name, "a,b")
    return saved.getvalue()


BAD = [
    (b"", "empty"),
    (b" \n,,\n", "empty"),
    (b"%PDF-1.7\n1 0 obj", "PDF"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old Excel file \(.xls\)"),
    (b"\x89PNG\r\n", "picture"),
    (b"$FL2@(#) SPSS DATA FILE\0\0", "SPSS file. Export"),
    (b"a,b\n1\x002,3\n4,5\n6,8", "Line 2 holds a NUL"),
    (b" a     b     c\n1.1  2.5  300\n1.4       310\n1.2  2.7  290", "which is blank"),
    (b"<!DOCTYPE html><p>1,2", "web page"),
    (b'[{"a": 1}, {"a": 2}]', "JSON"),
    (bytes(range(256)), "binary"),
    (bytes(range(128)), "binary"),
    (xlsx(S=[[1, 2]])[:500], "damaged"),
    (zipped("xl/workbook.xml"), "damaged"),
    (zipped("data.csv"), "zip archive"),
    (xlsx(S=[]), "empty"),
    (b"a,b\nx,y\nz,w", "no numeric column"),
    (b"a,b\n1,2", "only one row"),
    (b"1,2", "only one row"),
    (b"a,b\n", "no rows"),
    (b"a,b\n1,2\n3,4,5\n4,5\n6,7", "Line 3 has 3 cells"),
    (b'n,a\nAnn,1\n"Bob,3\nCy,5', "quotation mark"),
]


@pytest.mark.parametrize(("data", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_a_bad_file_names_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(data)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"header": 0}, "header=1"),
        ({"header": 9}, "past the end"),
        ({"sep": "::"}, "one plain character"),
        ({"decimal": ";"}, "decimal must"),
        ({"sheet": 1}, "xlsx"),
        ({"encoding": "klingon"}, "klingon"),
        ({"labels": "wind"}, "no column 'wind'.*rain"),
        ({"labels": "rain", "numbers": "rain"}, "both"),
    ],
)
def test_a_bad_keyword_names_its_cause(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        read(CLEAN, **keywords)


def test_limits_are_checked_before_parsing(tmp_path, monkeypatch):
    monkeypatch.setattr(pd, "read_csv", None)
    monkeypatch.setattr(openpyxl, "load_workbook", None)
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(source.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        read_table(path)
    with pytest.raises(ValueError, match=r"25,001 columns.*limit is 25,000"):
        read(("1," * 25_000 + "1\n") * 2)
    with pytest.raises(ValueError, match="limit is 25,000,000"):
        read(("1," * 99 + "1\n") * 250_001)
    monkeypatch.setattr(workbook, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(ValueError, match="unpacks to"):
        read_table(xlsx(S=[[1, 2]]))


def test_a_frame_follows_the_same_rules():
    frame = pd.DataFrame(
        {
            "id": [1, 2, 3],
            "day": pd.to_datetime(["2024-01-31", None, "2024-02-02"]),
            "kind": pd.Categorical([7, 8, 7]),
            "a": pd.array([1, None, 5], dtype="Int64"),
            "b": ["1,200.5", 3, "oops"],
        },
        index=["x", "y", "z"],
    )
    before, table = frame.copy(), from_frame(frame)
    assert table.names == ("a", "b")
    assert_array_equal(table.values, [[1, 1200.5], [GAP, 3], [5, GAP]])
    assert {name: column.tolist() for name, column in table.labels.items()} == {
        "index": ["x", "y", "z"],
        "id": ["1", "2", "3"],
        "day": ["2024-01-31", "", "2024-02-02"],
        "kind": ["7", "8", "7"],
    }
    assert said(table, "'oops' (b, row 3)")
    assert frame.equals(before)


def test_a_plain_frame_needs_no_notes():
    table = from_frame(pd.DataFrame(VALUES, columns=["rain", "sun"]))
    assert (table.values.tolist(), dict(table.labels), table.notes) == (VALUES, {}, ())
