"""What is added to a clean table changes no result, and findings name the likeliest cause."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pca_explainer import explore, find_dependencies, load_dataset, pca
from tests.chapters import page_of, press
from tests.own_data.explorer.steps import captions, choose, upload

every_seed = pytest.mark.parametrize("seed", range(12))


def clean_table(rng):
    """Measurements, ratings or counts, with a shared cause."""
    rows = rng.integers(25, 150)
    shared = rng.normal(size=(rows, 1)) + rng.normal(size=(rows, rng.integers(3, 8)))
    kinds = [
        (20 + 3 * shared).round(2),
        np.clip(3 + shared, 1, 5).round(),
        (60 + 7 * shared).round(),
    ]
    frame = pd.DataFrame(kinds[rng.integers(3)]).add_prefix("v")
    return frame.set_index(pd.Index([f"case {i}" for i in range(rows)], name="name"))


def assert_gives(frame, clean):
    frame.to_csv("table.csv")
    found = explore("table.csv")
    assert found.table.names == tuple(clean)
    assert_allclose(found.table.values, clean)
    assert_allclose(found.fit.eigenvalues, pca(clean, z_scores=True).eigenvalues)
    return repr(found)


@every_seed
def test_a_summary_row(seed):
    rng = np.random.default_rng(seed)
    clean = clean_table(rng)
    statistics = rng.choice(["sum", "mean", "std"], rng.integers(1, 4), replace=False).tolist()
    foot = clean.agg(statistics).round(3).set_axis([f"ligne {x}" for x in "abc"[: len(statistics)]])
    assert "Set aside as totals" in assert_gives(pd.concat([clean, foot]), clean)


@every_seed
def test_an_id(seed):
    rng = np.random.default_rng(seed)
    clean = clean_table(rng)
    name, values = [
        ("whatever", np.arange(len(clean)) + rng.integers(500)),
        ("subject_id", rng.permutation(10**6)[: len(clean)]),
        ("site", [f"{x:04}" for x in rng.integers(1, 2000, len(clean))]),
    ][seed % 3]
    frame = clean.copy()
    frame.insert(rng.integers(len(clean.columns)), name, values)
    assert re.search(f"Kept as labels, since .*: {name}", assert_gives(frame, clean))


@every_seed
def test_a_nearly_empty_column(seed):
    rng = np.random.default_rng(seed)
    clean = clean_table(rng)
    is_filled = rng.permutation(len(clean)) < rng.integers(2, len(clean) // 3)
    retest = np.where(is_filled, rng.normal(size=len(clean)).round(2), np.nan)
    said = assert_gives(clean.assign(retest=retest), clean)
    assert f"retest ({is_filled.sum()} filled)" in said


@every_seed
def test_a_missing_code(seed):
    rng = np.random.default_rng(seed)
    clean = clean_table(rng)
    is_coded = np.zeros(clean.shape, bool)
    is_coded.flat[rng.choice(is_coded.size, rng.integers(1, 8))] = True
    frame = clean.mask(is_coded, [-999, 999, -99, 9999][seed % 4])
    said = assert_gives(frame, clean[~is_coded.any(axis=1)])
    assert "was read as a gap" in said.splitlines()[-1] and "No values were missing" not in said


def test_each_line_of_the_summary_can_be_overruled():
    clean = clean_table(np.random.default_rng(0))
    frame = clean.assign(year=2000 + np.arange(len(clean)) % 3, retest=clean.v0[:5] ** 2)
    frame.iloc[7, 0] = -999
    explorer = explore(frame)
    press(explorer, "−999 is a real value")
    assert explorer.table.values[7, 0] == -999 and "real={'v0': [-999]}" in explorer.call
    press(explorer, "Take them as gaps")
    press(explorer, "Fill the gaps instead")
    assert len(explorer.table.values) == len(clean)
    press(explorer, "Analyse year")
    press(explorer, "Analyse retest")
    assert explorer.table.names == tuple(frame)
    assert "Gaps: retest has the most gaps" in repr(explorer)


def test_scattered_gaps_do_not_cost_most_of_the_rows():
    rng = np.random.default_rng(0)
    values = np.where(rng.random((100, 40)) < 0.04, np.nan, rng.normal(size=(100, 40)))
    assert explore(values).table.values.shape == (100, 40)


def test_detection_limits_and_ordered_categories_are_values_and_the_methods_say_so():
    frame = pd.DataFrame({"zinc": ["<0.5", "2.5", "<0.5", "1.25"], "iron": [1, 4, 2, 8]})
    frame["taste"] = pd.Categorical(
        ["ok", "good", "bad", "ok"], ["bad", "ok", "good"], ordered=True
    )
    frame["stars"] = pd.Categorical([5, 2, 2, 4], range(1, 6), ordered=True)
    explorer = explore(frame)
    assert explorer.table.values[:2].tolist() == [[0.25, 1, 2, 5], [2.5, 4, 3, 2]]
    methods = repr(explorer).splitlines()[-1]
    assert "half of that limit, in 2 cells of zinc" in methods and "bad < ok < good" in methods


@pytest.mark.parametrize(
    ("text", "caption", "first", "keyword"),
    [
        ("a,b\n-,4\n1,2\n-,7\n3,5\n-,1\n2,9", "“-” means 0", [0, 4], "zero=['-']"),
        ("a,b\n-,4\n1,2\n-,7\n3,5\n-,1\n2,9\n4,4", "“-” is a gap", [1, 2], "missing=['-']"),
        ("a;b\n1.234;9\n987;1\n650;7", "A point separates thousands", [1234, 9], "decimal=','"),
    ],
)
def test_a_question_comes_first_with_a_button_for_each_reading(text, caption, first, keyword):
    upload(explorer := explore(), "a.csv", text.encode())
    page = page_of(explorer)
    assert page.index("a.csv needs an answer") < page.index("penguins")
    press(explorer, caption)
    assert explorer.table.values[0].tolist() == first and keyword in explorer.call
    assert "needs an answer" not in page_of(explorer)

    Path("a.csv").write_text(text)
    with pytest.raises(ValueError, match="Pass") as asked:
        explore("a.csv")
    for advice in re.findall(r"\w+='.'", str(asked.value)):  # explore takes each of them
        assert eval(f"explore('a.csv', {advice})").fit.rank


def test_long_tails_come_before_odd_rows_and_one_button_takes_logarithms():
    with_odd_rows = 0
    for seed in range(10):
        values = np.exp(np.random.default_rng(seed).normal(size=(200, 6)))
        explorer = explore(values)
        assert repr(explorer).index("Long tails:") < repr(explorer).index("Odd rows:")
        assert "Leave out the odd rows" not in captions(explorer)
        press(explorer, "Take their logarithms")
        assert_allclose(explorer.table.values, np.log(values))
        assert "Long tails" not in repr(explorer) and "natural logarithms of x1" in repr(explorer)
        with_odd_rows += "None is past" not in repr(explorer)
    assert with_odd_rows <= 2
    assert explore(values, log="x2").table.names[:3] == ("x1", "log(x2)", "x3")
    with pytest.raises(ValueError, match="x1 has no logarithm, since it is 0 in row 2"):
        explore([[1, 2], [0, 3], [4, 4]], log=["x1"])


def test_normal_data_with_a_wild_value_has_no_long_tail():
    for seed in range(10):
        values = np.random.default_rng(seed).normal(50, 5, (60, 5))
        values[3, 1] = 500
        assert "Long tails" not in repr(explore(values))


def test_a_double_click_leaves_out_only_the_first_round():
    values = np.random.default_rng(0).normal(size=(80, 4))
    values[[4, 9], 0] = 500, 9  # the first hides the second
    explorer = explore(values)
    for _ in range(2):
        press(explorer, "Leave out the odd rows")
    assert explorer.controls["leave_out"].value == "5"
    assert repr(explorer).count("Odd rows") == 1 and "Row 10 " in repr(explorer)


def test_groups_are_named_before_drift():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(np.repeat(2 * rng.normal(size=(10, 8)), 20, 0) + rng.normal(size=(200, 8)))
    said = repr(explore(frame.assign(species=np.repeat([*"ABCDEFGHIJ"], 20))))
    assert "groups by species" in said and "Series that drift" not in said


def test_a_plain_floor_further_down_is_named():
    rng = np.random.default_rng(0)
    bands = np.exp(
        -((np.linspace(0, 1, 200) - np.array([[0.3], [0.45], [0.6], [0.7]])) ** 2) / 0.05
    )
    spectra = rng.uniform(0.5, 1.5, (150, 1)) * rng.uniform(0.9, 1.1, (150, 4)) @ bands
    said = repr(explore(spectra + 1e-4 * rng.normal(size=spectra.shape)))
    assert "At least 1 factor beats chance" in said and "4 factors stand clear" in said
    assert "floor" not in repr(explore(load_dataset("abilities")))


def test_a_near_equation_does_not_rest_on_a_few_huge_rows():
    rng = np.random.default_rng(0)
    sizes = 1.5 * rng.normal(size=(30, 200, 1))
    tables = np.exp(sizes + 0.3 * rng.normal(size=(30, 200, 8)))
    assert sum(bool(find_dependencies(table)) for table in tables) <= 4
    total = tables[0, :, 0] + tables[0, :, 1] + 0.05 * rng.normal(size=200)
    (found,) = find_dependencies(np.column_stack([tables[0, :, :2], total]))[:1]
    assert str(found).startswith("x3 ≈ x1 + x2")


def test_a_colour_key_has_a_title_bands_for_a_quantity_and_every_small_group():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(30_000, 3)), columns=[*"abc"])
    frame["kind"] = np.where(np.arange(30_000) % 10_000 == 5, "rare", "common")
    frame["depth"] = rng.uniform(0, 100, 30_000)
    explorer = explore(frame, labels="depth")
    axes = explorer.figure().axes[-1]
    assert axes.get_legend().get_title().get_text() == "kind" and "<b>kind</b>" in page_of(explorer)
    assert {x.get_label(): len(x.get_offsets()) for x in axes.collections}["rare"] == 3

    choose(explorer, colour="depth")
    labels = [cloud.get_label() for cloud in explorer.figure().axes[-1].collections]
    starts = [float(label.partition(" to ")[0]) for label in labels]
    assert_allclose(starts, [0, 20, 40, 60, 80], atol=1)
