"""What the explorer reports is true, and what it stores holds nothing out of sight."""

import base64
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from pca_explainer import explore, labs
from pca_explainer.data.datasets import DATASETS
from tests.chapters import page_of, press
from tests.own_data.explorer.steps import choose
from tests.workbooks import xlsx

RNG = np.random.default_rng(0)
SOIL = pd.DataFrame(RNG.uniform(1, 9, (60, 3)).round(2), columns=["Cu", "Zn", "Pb"])


def methods_of(explorer):
    return repr(explorer).partition("Methods:")[2]


def test_the_methods_count_only_analysed_cells_and_give_the_files_own_limits():
    frame = SOIL.astype(object)
    frame.loc[:12, "Cu"] = "<0.5"
    frame.loc[0, "Pb"] = "<0.02"
    frame.loc[:5, "Zn"] = None
    frame.loc[[30, 31], "Pb"] = -999
    methods = methods_of(explore(frame, leave_out=[7, 31]))
    assert "limit (<0.5) were set to half of that limit, in 6 cells of Cu." in methods
    assert "−999 was read as a gap in 1 cell of Pb" in methods
    assert "dropped 7 rows with missing values (1–6, 32)" in methods


def test_the_methods_name_the_sheet_and_all_that_was_not_analysed():
    many = {f"extra {i}": SOIL.Cu + RNG.normal(size=60) for i in range(40)}
    frame = SOIL.assign(**many, year=2000 + np.arange(60) % 4, unused=None, site="A")
    rows = [list(frame), *frame.to_numpy().tolist()]
    Path("a.xlsx").write_bytes(xlsx(Notes=[["Read me"]], Soil=rows))
    methods = methods_of(explore("a.xlsx", omit=list(many), last_row=50, skip_rows=[3]))
    for words in [
        "'Soil', and not 'Notes'",
        "year, site",
        "unused",
        "sheet row 3",
        "row 51",
        *many,
    ]:
        assert words in methods
    assert "multiplied by sdev" in methods


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (np.eye(3)[RNG.integers(3, size=200)], "x1 + x2 + x3 = 1"),
        (RNG.normal(size=(3, 3)).repeat(20, axis=0), "1 zero eigenvalue. Too few of its rows"),
        (RNG.normal(size=(3, 6)).repeat(20, axis=0), "4 zero eigenvalues"),
        (RNG.normal(size=(8, 30)), "forces 23 zero eigenvalues"),
        (RNG.normal(size=(12, 10)), "were not sought"),
        (RNG.normal(size=(800, 501)), "were not sought"),
    ],
)
def test_no_relation_is_said_only_after_a_whole_search_and_with_no_zero(table, said):
    assert said in repr(explorer := explore(table)) and "No relation" not in repr(explorer)
    assert "No relation was found" in repr(explore(SOIL))


def test_a_correlation_matrix_is_not_analysed_unasked():
    r = SOIL.assign(more=SOIL.Cu + SOIL.Zn**2).corr()
    for data in (r, r.to_numpy()):
        with pytest.raises(ValueError, match="correlation matrix"):
            explore(data)
        assert explore(data, keep_rows=True).call == "explore(data, keep_rows=True)"


def test_one_columns_gaps_never_cost_half_of_the_rows_unasked():
    explorer = explore(SOIL.assign(Se=SOIL.Cu[::2] ** 2))
    assert explorer.table.values.shape == (60, 3)
    press(explorer, "Analyse Se")
    assert explorer.table.values.shape == (60, 4)
    choose(explorer, gaps="drop", keep=1)
    assert explorer.table.values.shape == (30, 4)


def test_a_column_of_mostly_dashes_is_asked_about_before_it_is_called_empty():
    with pytest.raises(ValueError, match="a 0 or a gap"):
        explore(SOIL.assign(count=["-", "-", 1, "-", 2, "-"] * 10))


@pytest.mark.parametrize("name", DATASETS)
def test_no_bundled_set_is_asked_anything_or_loses_a_value_to_a_code(name):
    assert "was read as a gap" not in repr(explore(dataset=name))


def test_a_download_has_the_name_that_it_was_saved_under():
    explorer = explore(SOIL)
    for _ in range(2):
        press(explorer, "Save table")
    assert (
        'download="table-table-2.csv"' in page_of(explorer) and Path("table-table-2.csv").exists()
    )


def stored_by(shown):
    stored = str(shown._repr_mimebundle_())
    pictures = re.findall(r"base64,([A-Za-z0-9+/=]+)", stored)
    return stored + "".join(base64.b64decode(picture).decode() for picture in pictures)


@pytest.mark.parametrize("rows", [8, 60])
def test_a_still_holds_no_name_out_of_sight(rows):
    frame = SOIL[:rows].set_axis([f"Patient-{i}" for i in range(rows)])
    Path("a.csv").write_text(f"Patient-list of the ward\n\n{frame.to_csv()}")
    explorer = explore("a.csv")
    assert "Patient-" in page_of(explorer)
    for shown in (explorer, labs.rotation(frame[["Cu", "Zn"]]), labs.flat_cloud(frame)):
        assert "Patient-" not in stored_by(shown)
    assert "press Continue" in stored_by(explorer)


def test_a_stills_dollars_are_no_formula():
    frame = SOIL.set_axis(["price ($)", "tax ($)", "total ($)"], axis=1)
    frame["total ($)"] = frame["price ($)"] + frame["tax ($)"]
    lab = labs.hidden_total(frame).at(**dict.fromkeys(frame, True))
    still = BeautifulSoup(lab._repr_mimebundle_()[0]["text/html"], "html.parser")
    with_dollars = [text.find_parent("p") for text in still.strings if "$" in text]
    assert with_dollars and all("mathjax_ignore" in each["class"] for each in with_dollars)


def test_an_answer_that_became_a_gap_is_not_counted_as_a_number():
    frame = SOIL.assign(q=["1 - Never", "2 - Seldom", "3 - Often", "6 - Don't know"] * 15)
    methods = methods_of(explore(frame, gaps="fill"))
    assert "that number, in 45 cells of q" in methods and "Don't know" in methods


def test_an_equation_of_the_complete_rows_claims_no_zero_beside_filled_gaps():
    frame = SOIL.assign(total=SOIL.Cu + SOIL.Zn)
    frame.loc[3, "Cu"] = None
    said = repr(explore(frame, gaps="fill"))
    assert "total = Cu + Zn" in said and "a zero eigenvalue" not in said
