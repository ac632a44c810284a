"""Layouts of instruments, surveys and statistical offices, each kind in miniature."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pca_explainer import read_table
from tests.workbooks import rewritten, xlsx

VALUES = np.random.default_rng(0).uniform(1, 9, (12, 5)).round(2)
ROWS = [f"s{i}," + ",".join(map(str, row)) for i, row in enumerate(VALUES)]
NAMES, HEAD = tuple("abcde"), "name,a,b,c,d,e"
SUM = ",".join(map(str, VALUES.sum(axis=0).round(2)))


def read(*lines, **keywords):
    return read_table("\n".join(lines).encode(), **keywords)


def said(table, *parts):
    return any(all(part in note for part in parts) for note in table.notes)


@pytest.mark.parametrize(
    "axis",
    ["1100.0,1102.5,1105.0,1107.5,1110.0", "4000,3996,3992,3988,3984", "412,443,490,555,670"],
)
@pytest.mark.parametrize("second", [[], ["eV,31.1,29.2,25.3,22.4,18.5"]])
def test_a_header_of_numbers(axis, second):
    table = read(f"nm,{axis}", *second, *ROWS)
    assert table.names == tuple(axis.split(","))
    assert_array_equal(table.values, VALUES)


@pytest.mark.parametrize("first", [[1, 2, 4, 5, 8], [900, 100, 800, 200, 700]])
def test_a_first_row_that_only_rises_or_is_only_large_is_data(first):
    assert read("r," + ",".join(map(str, first)), *ROWS).values[0].tolist() == first


FORMS = {
    "questions": [
        HEAD,
        "Who?,How a?,How b?,How c?,How d?,How e?",
        "{n},{a},{b},{c},{d},{e}",
        *ROWS,
    ],
    "names on top": [HEAD, "," + "all ages," * 4 + "all ages", ",kg" * 5, *ROWS],
    "title": ["Printed,2024-01-01,by,Accounts,for,Ann", HEAD, *ROWS],
    "metadata": ["!id,v,w,x,y,z", "!channels" + ",1" * 5, "!age,4,6,5,9,8", "!begin", HEAD, *ROWS],
    "metadata with words under numbers": [
        "!id,v,w,x,y,z",
        "!age,4,6,5,9,8",
        "!lab,p,q,r,s,t",
        "!begin",
        HEAD,
        *ROWS,
    ],
    "second table": [HEAD, *ROWS, "", "By year", HEAD, *ROWS[:3]],
    "wider second table": [HEAD, *ROWS, "", "n,p,q,r,s,t,u", "x,1,2,3,4,5,6"],
    "pages": ["Page 1", HEAD, *ROWS[:6], "", "Page 2", HEAD, *ROWS[6:]],
    "total of any name": [HEAD, *ROWS, f"Gesamt,{SUM}"],
    "total on top": [HEAD, f"World,{SUM}", *ROWS],
    "scattered notes": [HEAD, *ROWS, "Some,,,,,", ",notes,,,,", ",,at the,foot,,"],
    "a key at the foot": [HEAD, *ROWS, "", ":,not available,,,,"],
    "flags": [HEAD, *(row + " b" for row in ROWS)],
}


@pytest.mark.parametrize("lines", FORMS.values(), ids=FORMS)
def test_a_form_reads_like_the_clean_file(lines):
    table = read(*lines)
    assert table.names == NAMES
    assert_array_equal(table.values, VALUES)
    assert len(table.notes) > len(read(HEAD, *ROWS).notes)


def test_gaps_remarks_and_flags_lose_no_row():
    table = read(
        HEAD, "p,:,:,:,:,:", "q,: c,4 p,:,:,:", *ROWS[:6], ",,,,,", "x,shut,refit,,,", *ROWS[6:]
    )
    assert table.names == NAMES and len(table.values) == 15 and table.values[1, 1] == 4
    assert_array_equal(table.complete().values, VALUES)
    assert said(table, "flag", "a (c)", "b (p)")


def test_the_last_row_cuts_and_also_reads_on():
    assert len(read(HEAD, *ROWS, last_row=5).values) == 4
    assert len(read(*FORMS["second table"], last_row=19).values) == 15
    with pytest.raises(ValueError, match="last_row must"):
        read(HEAD, *ROWS, last_row=0)


def test_observations_in_columns():
    frame = pd.DataFrame(VALUES, [f"s{i}" for i in range(12)], NAMES).assign(group=[*"uv"] * 6)
    for order in ([*NAMES, "group"], ["group", *NAMES]):
        table = read("A title", frame[order].T.to_csv(), "Source: us", transpose=True)
        assert table.names == NAMES and list(table.labels["group"]) == [*"uv"] * 6
        assert_array_equal(table.values, VALUES)


def test_labels_stay_as_typed_and_an_id_is_named():
    table = read(
        *(f"{840_000 + i * i},{['NA', '-', 'EU'][i % 3]},{row}" for i, row in enumerate(ROWS))
    )
    assert list(table.labels["x2"]) == ["NA", "-", "EU"] * 4
    assert table.labels["x1"][1] == "840001" and said(table, "IDs", "x1")


def test_any_name_of_an_encoding():
    assert read_table("é,b\n1,2\n3,5".encode("utf-8-sig"), encoding="utf_8_sig").names == ("é", "b")
    with pytest.raises(ValueError, match="no encoding called 'uft-8'"):
        read(HEAD, *ROWS, encoding="uft-8")


@pytest.mark.parametrize("sep", ", ")
def test_a_million_columns_are_refused_unsplit(sep, monkeypatch):
    monkeypatch.setattr("pca_explainer.own_data.reading.text.find_separator", None)
    with pytest.raises(ValueError, match="1,000,000 columns"):
        read(*[sep.join("1" * 1_000_000)] * 3)


def test_merged_cells_and_two_levels_of_names():
    rows = [
        ["Title"],
        ["group", "dose", "x"],
        ["a", 10, 1],
        [None, None, 5],
        ["b", 20, 2],
        [None, None, 7],
    ]
    table = read_table(xlsx(["A1:C1", "A3:A4", "B3:B4", "A5:A6", "B5:B6"], S=rows))
    assert list(table.labels["group"]) == [*"aabb"] and table.values[:, 0].tolist() == [
        10,
        10,
        20,
        20,
    ]
    columns = pd.MultiIndex.from_product([["before", "after"], ["h", "w"]])
    index = pd.MultiIndex.from_product([[*"AB"], [*"uvwxyz"]], names=["site", "plot"])
    pd.DataFrame(VALUES[:, :4], index, columns).to_excel(file := io.BytesIO())
    table = read_table(file.getvalue())
    assert table.names == ("before h", "before w", "after h", "after w")
    assert list(table.labels["site"]) == [*"AAAAAABBBBBB"]
    assert_array_equal(table.values, VALUES[:, :4])


@pytest.mark.parametrize(
    ("changes", "first"),
    [
        (
            {
                f"schemas.openxmlformats.org/{kind}/2006/{end}": f"purl.oclc.org/ooxml/{kind}/{end}"
                for kind, end in [("spreadsheetml", "main"), ("officeDocument", "relationships")]
            },
            123.5,
        ),
        ({'<family val="2"': '<family val="34"'}, 123.5),
        ({"</sheetData>": '<row r="1048576" ht="12" customHeight="1"/></sheetData>'}, 123.5),
        ({"<v>123.5</v>": "<v>NaN</v>"}, np.nan),
        ({"<v>123.5</v>": "<v>-INF</v>"}, np.nan),
    ],
)
def test_workbooks_from_other_programs(changes, first):
    rows = [[f"c{j}" for j in range(30)], [123.5] + [1] * 29, *np.tile(VALUES, 6).tolist()]
    table = read_table(rewritten(xlsx(S=rows), changes))
    assert table.values.shape == (13, 30)
    assert_array_equal(table.values[0, 0], first)


def test_formulas_with_and_without_results():
    data = xlsx(S=[["a", "b", "total"], *([i * i, i % 4, "=1+1"] for i in range(9))])
    assert said(table := read_table(data), "formulas in total") and table.names == ("a", "b")
    assert not said(table, "empty")
    calculated = rewritten(data, {"1+1</f>": "1+1</f><v>2</v>"})
    assert read_table(calculated).values[:, 2].tolist() == [2] * 9


@pytest.mark.parametrize("cells", [["500 K", "1.2 M", "2 B", "900"], ["1 A", "1 B", "2 A", "2 B"]])
def test_letters_that_mean_something_are_no_flags(cells):
    table = read("size,a", *(f"{cell},{i * i}" for i, cell in enumerate(cells)))
    assert list(table.labels["size"]) == cells


@pytest.mark.parametrize("first", ["Ann,Rome,,", "Ann,Rome,<0.1,<0.5", "Ann,Rome,ND,ND"])
def test_a_first_observation_without_a_number_stays(first):
    rows = [f"n{i},Oslo,{i * i},{i % 3}" for i in range(9)]
    table = read("name,city,a,b", first, *rows, zero="ND")
    assert table.labels["name"][0] == "Ann" and table.names == ("a", "b")


def test_a_title_over_one_column():
    assert read("My study", "len", "cm", "6", "4", "7").names == ("len",)


def test_formulas_that_are_all_stored_as_zero_were_never_calculated():
    data = xlsx(S=[["a", "b", "total"], *([i * i, i % 4, "=1+1"] for i in range(9))])
    table = read_table(rewritten(data, {"1+1</f>": "1+1</f><v>0</v>", "<v />": ""}))
    assert table.names == ("a", "b") and said(table, "formulas in total")


def test_excels_escape_for_a_carriage_return():
    table = read_table(xlsx(S=[["Weight_x000D_\n(kg)", "Height"], [61, 170], [75, 181]]))
    assert table.names == ("Weight (kg)", "Height")


def test_a_header_of_minutes_is_read_or_asked_about():
    values = np.random.default_rng(0).normal([90, 150, 140, 120, 100], 15, (30, 5)).astype(int)
    rows = [f"S{i},{','.join(map(str, row))}" for i, row in enumerate(values)]
    assert read("Sample,0,30,60,90,120", *rows).names == ("0", "30", "60", "90", "120")
    with pytest.raises(ValueError, match=r"Is line 1 .* header=True .* header=None"):
        read("Sample,0,15,30,60,100", *rows)
    assert_array_equal(read("Sample,0,15,30,60,100", *rows, header=True).values, values)


def test_a_header_of_item_numbers():
    ratings = np.random.default_rng(0).integers(1, 6, (20, 5))
    rows = [f"s{i},{','.join(map(str, row))}" for i, row in enumerate(ratings)]
    assert_array_equal(read("student,1,2,3,4,5", *rows).values, ratings)


def test_a_row_of_words_neither_ends_the_table_nor_heads_it_unasked():
    errors = "x,#DIV/0!,#VALUE!,#NUM!,#REF!,#NAME?"
    assert_array_equal(read(HEAD, *ROWS[:6], errors, *ROWS[6:]).complete().values, VALUES)
    lines = [HEAD, ROWS[0], "x,dry,lost,shut,DNF,DNS", *ROWS[1:]]
    with pytest.raises(ValueError, match=r"second table start at line 3.*last_row=2.*last_row=14"):
        read(*lines)
    assert_array_equal(read(*lines, last_row=14).complete().values, VALUES)
    assert read("name,run,swim", "A,7.1,2", "D,DNF,DNS", "B,6.8,4", "C,5,9").names == (
        "run",
        "swim",
    )


def test_a_last_column_that_no_row_reaches_is_empty():
    assert_array_equal(read(f"{HEAD},note", *ROWS).values, VALUES)


def test_lines_that_a_spreadsheet_has_quoted_whole():
    lines = [HEAD, *(row.replace(",", ' ""big"",', 1) for row in ROWS)]
    table = read(*(f'"{line}"' for line in lines))
    assert table.names == NAMES and table.labels["name"][0].endswith(' "big"')
    assert_array_equal(table.values, VALUES)
    assert read('"depth"', '"1,5"', '"2,25"', '"4,5"').values.ravel().tolist() == [1.5, 2.25, 4.5]


def test_names_units_and_years_with_a_footnote():
    top = [
        ",,Life span,,Schooling,Income",
        "Rank,Country,(years),,(years),(dollars)",
        ",,2022,a,2022,2021",
    ]
    rows = [f"{i + 1},Land {i},{a},,{b},{c}" for i, (a, b, c) in enumerate(VALUES[:, :3])]
    table = read(*top, *rows)
    assert table.names == ("Life span", "Schooling", "Income")
    assert_array_equal(table.values, VALUES[:, :3])


CORRELATIONS = np.corrcoef(VALUES.T).round(2)


@pytest.mark.parametrize(
    "matrix",
    [
        CORRELATIONS,
        np.cov(VALUES.T).round(2),
        np.tril(CORRELATIONS),
        np.vstack([CORRELATIONS, [120] * 5]),
        np.where(np.tri(5), CORRELATIONS, np.nan),
        np.where(np.tri(5).T, CORRELATIONS, np.nan),
    ],
)
def test_a_matrix_of_pairs_is_asked_about(matrix):
    rows = [",".join([name, *map(str, row)]) for name, row in zip("abcdeN", matrix, strict=False)]
    with pytest.raises(ValueError, match=r"correlation matrix.*keep_rows=True"):
        read(HEAD, *rows)
    assert_array_equal(read(HEAD, *rows, keep_rows=True).values, matrix)
