"""The same analysis again: from the call, from what is kept, and from the saved table."""

import json
import re
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pca_explainer import explore
from tests.chapters import page_of, press
from tests.own_data.explorer.steps import captions, choose, saved, upload
from tests.workbooks import xlsx

RNG = np.random.default_rng(0)
NAMES = ["it's", 'say "x"', "back\\slash", "'); import os #", "体重 $"]
FRAME = pd.DataFrame(np.exp(RNG.normal(size=(40, 5))).round(2) + 0.5, columns=NAMES)
FRAME = FRAME.assign(id=RNG.permutation(40) + 100, email=[f"p{i}@example.org" for i in range(40)])
FRAME.iloc[[3, 8], 1] = -999
CSV = f"A title\n\n{FRAME.to_csv(index=False)}".encode()


def make_a_choice(explorer, rng):
    controls = explorer.controls
    columns = controls["columns"]

    def some(names):
        return tuple(name for name in names if rng.random() < 0.6)

    def pick(key):
        options = [x[1] if isinstance(x, tuple) else x for x in controls[key].options]
        controls[key].value = options[rng.integers(len(options))]

    saves = ("Save", "Open", "Continue")
    buttons = [caption for caption in captions(explorer) if not caption.startswith(saves)]
    choices = [
        lambda: setattr(columns, "value", some([*NAMES, "id"])),
        lambda: setattr(columns, "labels", some(columns.every)),
        lambda: setattr(columns, "log", some(NAMES)),
        lambda: setattr(columns, "codes", dict.fromkeys(some(columns.every), "1.5")),
        lambda: choose(explorer, z_scores=bool(rng.integers(2)), keep=int(rng.integers(1, 5))),
        lambda: choose(explorer, leave_out=" ".join(map(str, rng.integers(1, 25, 3)))),
        lambda: choose(explorer, missing=str(rng.choice(["", "0.9; not known", "1.1 -999"]))),
        lambda: choose(explorer, last_row=str(rng.choice(["", "35"])), header="3"),
        lambda: pick(str(rng.choice(["gaps", "colour", "names", "across", "arrows"]))),
        lambda: press(explorer, str(rng.choice(buttons))),
        lambda: press(explorer, str(rng.choice(buttons))),
    ]
    choices[rng.integers(len(choices))]()


@pytest.mark.parametrize("seed", range(8))
def test_after_any_choices_the_shown_call_and_the_kept_choices_give_the_same_analysis(seed):
    rng = np.random.default_rng(seed)
    upload(explorer := explore(), "my 'data'.csv", CSV)
    compared = 0
    for _ in range(10):
        make_a_choice(explorer, rng)
        if '"pca-call">' not in page_of(explorer):  # some choices leave nothing to analyse
            continue
        shown = unescape(re.search(r'"pca-call">([^<]*)', page_of(explorer))[1])
        again = eval(shown, {"explore": explore})
        assert_array_equal(again.table.values, explorer.table.values)
        assert_array_equal(again.fit.eigenvectors, explorer.fit.eigenvectors)
        assert repr(again).splitlines()[1:] == repr(explorer).splitlines()[1:]
        press(continued := explore(), "Continue with my_data_.csv")
        assert repr(continued) == repr(again)
        compared += 1
    assert compared


def test_a_bare_explore_offers_to_continue_and_a_call_with_a_path_ignores_what_is_kept():
    upload(first := explore(), "trial.csv", CSV)
    choose(first, z_scores=False, leave_out="2", keep=3)
    first.controls["columns"].labels = ("id",)
    assert "pca-explorer.json" in page_of(first) and "pca-uploads/trial.csv" in first.call
    choose(explore(), dataset="stars", keep=1)  # playing with another table loses nothing

    second = explore()
    assert second.table.names[0] == "bill_length_mm"
    press(second, "Continue with trial.csv")
    assert repr(second) == repr(first) and "email" not in second.table.labels

    afresh = explore("pca-uploads/trial.csv")
    assert afresh.controls["z_scores"].value and "Continue" not in "".join(captions(afresh))


def test_uploading_it_again_neither_copies_it_nor_wipes_out_its_choices():
    upload(first := explore(), "trial.csv", CSV)
    choose(first, keep=3)
    upload(second := explore(), "trial.csv", CSV)
    assert second.controls["keep"].value == 3
    upload(second, "../trial.csv", CSV.replace(b"A title", b"Another"))
    assert {path.name for path in Path("pca-uploads").glob("*.csv")} == {"trial-2.csv", "trial.csv"}
    assert Path("pca-uploads/trial.csv").read_bytes() == CSV


def test_the_form_that_the_manual_gives_is_read_and_a_changed_file_gets_its_rows_back():
    Path("trial.csv").write_bytes(CSV)
    keywords = {"log": ["it's"], "leave_out": [2], "keep": 3}
    analysis = {"kind": "path", "table": "trial.csv", "keywords": keywords, "fingerprint": "1-0"}
    Path("pca-explorer.json").write_text(json.dumps({"format": 1, "analyses": [analysis]}))
    press(explorer := explore(), "Continue with trial.csv")
    assert explorer.call == """explore('trial.csv', log=["it's"], keep=3)"""
    assert "The file has changed" in page_of(explorer)


@pytest.mark.parametrize("kept", ["{", "[]", '{"format": 2, "analyses": []}'])
def test_a_file_of_choices_that_cannot_be_read_is_left_alone(kept):
    Path("pca-explorer.json").write_text(kept)
    upload(explorer := explore(), "trial.csv", CSV)
    assert "could not be kept" in page_of(explorer) and len(explorer.table.values) == 38
    assert Path("pca-explorer.json").read_text() == kept


@pytest.mark.parametrize("z_scores", [False, True])
def test_the_saved_table_gives_the_same_numbers_by_itself(z_scores):
    explorer = explore(FRAME.assign(constant=7.5), log=NAMES[:2], gaps="fill", z_scores=z_scores)
    press(explorer, "Save table")
    press(explorer, "Save methods")
    table = pd.read_csv("table-table.csv").to_numpy()
    matrix = np.corrcoef(table.T) if z_scores else np.cov(table.T)
    assert_allclose(np.linalg.eigvalsh(matrix)[::-1][:5], explorer.fit.eigenvalues[:5])
    methods = Path("table-methods.txt").read_text(encoding="utf-8")
    assert explorer.call in methods and f"scale. = {str(z_scores).upper()}" in methods


def test_the_scores_have_the_rows_the_lines_the_labels_and_the_factors_and_no_more():
    Path("trial.csv").write_bytes(CSV)
    press(explore("trial.csv", omit=["email", NAMES[0]], up=4, codes={"id": 100}), "Save factors")
    header, *rows = saved("trial-factors.csv")
    assert header == ["row", "line", "id", "F1", "F2", "F4"]
    assert rows[0][:2] == ["1", "4"] and rows[3][:2] == ["5", "8"]
    assert [row[2] for row in rows].count("") == 1  # a code on a label


def test_a_row_has_one_number_in_the_preview_the_findings_and_leave_out():
    values = RNG.normal(10, 1, (30, 3)).round(2)
    values[1, 0] = 90
    rows = [[f"s{i}", *row] for i, row in enumerate(values.tolist())]
    upload(explorer := explore(), "a.xlsx", xlsx(S=[["Title"], [], [], [*"nabc"], *rows]))
    assert '>sheet row 6</td><td dir="auto">row 2</td><td dir="auto">s1<' in page_of(explorer)
    assert "s1 (row 2, sheet row 6)" in repr(explorer)
    choose(explorer, leave_out="2")
    assert "s1" not in explorer.table.labels["n"]


def test_rows_left_out_and_a_typed_header_stay_with_their_sheet_and_file():
    rows = [[*"abc"], *RNG.normal(size=(20, 3)).round(2).tolist()]
    upload(explorer := explore(), "a.xlsx", xlsx(Jan=[["Title"], *rows], Feb=rows))
    choose(explorer, header="2", leave_out="2 17", z_scores=False)
    choose(explorer, sheet="Feb")
    assert explorer.table.values.shape == (20, 3) and not explorer.controls["z_scores"].value
    choose(explorer, leave_out="3", last_row="15")
    upload(explorer, "b.xlsx", xlsx(Feb=[*rows, [1, 2, 3]]))
    assert explorer.table.values.shape == (21, 3)


def test_a_chosen_decimal_mark_stays_with_its_file_and_with_a_corrected_one():
    file = b"name;people;area\nA;15.217;64\nB;2.400;12\nC;8.125;31\n"
    upload(explorer := explore(), "a.csv", file)
    assert "taken to be a point: '15.217' is 15.217" in repr(explorer)
    choose(explorer, decimal=",")
    for again in (file, file.replace(b"64", b"65")):
        upload(explorer, "a.csv", again)
        assert explorer.table.values[0, 0] == 15217
    upload(explorer, "b.csv", file.replace(b"15.217", b"15.2"))
    assert explorer.table.values[1, 0] == 2.4


def test_a_column_that_was_left_out_stays_out_when_the_other_choices_no_longer_fit():
    Path("trial.csv").write_bytes(CSV)
    explorer = explore("trial.csv", omit="email", log=NAMES[0])
    upload(explorer, "next.csv", FRAME.assign(**{NAMES[0]: 0}).to_csv(index=False).encode())
    press(explorer, "Save factors")
    assert saved("next-factors.csv")[0] == ["row", "line", "id", "F1", "F2"]
