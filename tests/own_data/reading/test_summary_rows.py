"""A summary row is known by its numbers."""

import itertools

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pca_explainer import read_table

VALUES = np.random.default_rng(0).normal([40, 17, 200], [5, 2, 14], (30, 3)).round(1)
ROWS = [(f"bird {i}", row) for i, row in enumerate(VALUES)]
STATISTICS = {
    "sum": VALUES.sum(axis=0),
    "mean": VALUES.mean(axis=0),
    "sd": VALUES.std(axis=0, ddof=1),
    "median": np.median(VALUES, axis=0),
    "max": VALUES.max(axis=0),
    "count": [30] * 3,
}


def read(rows, **keywords):
    lines = [",".join([name, *(f"{x:.2f}" for x in row)]) for name, row in rows]
    return read_table("\n".join(["name,a,b,c", *lines]).encode(), **keywords)


@pytest.mark.parametrize(
    "foot",
    [
        {"Yhteensä": "sum"},
        {"Mean": "mean"},
        {"Hajonta": "sd"},
        {"Keskiarvo": "mean", "Hajonta": "sd", "Lukumäärä": "count"},
        {"Suurin": "max", "Mediaani": "median", "Keskiarvo": "mean"},
        {"Median": "median"},
        {"Total": "sum", "Count": "count"},
    ],
)
def test_summaries_at_the_foot_in_any_language(foot):
    table = read([*ROWS, *((name, STATISTICS[kind]) for name, kind in foot.items())])
    assert_array_equal(table.values, VALUES)
    assert any("totals or summaries: line 32" in note for note in table.notes)


@pytest.mark.parametrize("name", ["Total {}", "Alue {}"])
@pytest.mark.parametrize("is_above", [False, True])
@pytest.mark.parametrize("statistic", [np.sum, np.mean])
def test_subtotals_and_their_grand_total(name, is_above, statistic):
    rows = []
    for start in range(0, 30, 6):
        group = ROWS[start : start + 6]
        summary = [(name.format(start), statistic(VALUES[start : start + 6], axis=0))]
        rows += summary + group if is_above else group + summary
    grand = [("Kaikki", statistic(VALUES, axis=0))]
    assert_array_equal(read(grand + rows if is_above else rows + grand).values, VALUES)


@pytest.mark.parametrize(
    ("name", "row"),
    [("SD", [41, 16, 190]), ("Max", [41, 16, 190]), ("bird 99", STATISTICS["max"])],
)
def test_an_ordinary_last_row_stays(name, row):
    assert len(read([*ROWS, (name, row)]).values) == 31


RATES = np.array([1, 0.621, 2.4, 12.5, 2.5, 15])
KINDS = {
    "ratings": lambda rng, shape: rng.integers(1, 6, shape),
    "counts": lambda rng, shape: rng.poisson(0.7, shape),
    "skewed": lambda rng, shape: np.exp(rng.normal(3, 2, shape)).round(),
    "normal": lambda rng, shape: rng.normal(size=shape).round(1),
    "walks": lambda rng, shape: rng.uniform(size=shape).cumsum(axis=0).round(1),
    "proportional": lambda rng, shape: (
        rng.uniform(1, 30, (shape[0], 1)) * RATES[: shape[1]]
    ).round(2),
    "quantities": lambda rng, shape: (rng.integers(1, 10, (shape[0], 1)) * RATES[: shape[1]]).round(
        2
    ),
    "trends": lambda rng, shape: (
        np.arange(shape[0])[:, None] * RATES[: shape[1]] * 7 + rng.normal(size=shape)
    ).round(),
    "repeats": lambda rng, shape: rng.normal(size=shape).round(2)[np.arange(shape[0]) // 3],
}


@pytest.mark.parametrize("kind", KINDS)
def test_chance_takes_no_row_from_a_clean_table(kind):
    rng = np.random.default_rng(1)
    for _ in range(60):
        shape = rng.choice([5, 12, 40, 300]), rng.integers(2, 7)
        frame = pd.DataFrame(KINDS[kind](rng, shape)).add_prefix("v")
        table = read_table(frame.to_csv(index=False).encode(), numbers=list(frame))
        assert len(table.values) == len(frame), table.notes


def test_the_third_standard_of_a_calibration_is_no_total():
    areas = [[10, 152, 310], [20, 305, 618], [30, 457, 929], [40, 611, 1236], [50, 760, 1549]]
    assert_array_equal(read((f"S{row[0]}", row) for row in areas).values, areas)


def test_the_last_row_keeps_a_row_that_has_only_the_numbers_or_only_the_name():
    for last in [("Kaikki", STATISTICS["sum"]), ("Total", [41, 16, 190])]:
        assert len(read([*ROWS, last], last_row=32).values) == 31


IN_DOUBT = {
    "a lone mean": ([*ROWS, ("平均", STATISTICS["mean"])], [32]),
    "a firm at the foot": ([*ROWS, ("Total", [41, 16, 190])], [32]),
    "a firm in the middle": ([*ROWS[:9], ("Total", [41, 16, 190]), *ROWS[9:]], [11]),
    "an inexact total": ([*ROWS, ("Total (all sites)", 1.05 * STATISTICS["sum"])], [32]),
    "limits in the middle": ([*ROWS[:9], ("LOD_ppm", [0.5, 1, 0.2]), *ROWS[9:]], [11]),
    "limits on top": ([("LOD", [0.5, 1, 0.2]), ("LOQ", [1.5, 3, 0.6]), *ROWS], [2, 3]),
    "limits at the foot": ([*ROWS, ("Detection limit", [0.5, 1, 0.2])], [32]),
}


@pytest.mark.parametrize(("rows", "lines"), IN_DOUBT.values(), ids=IN_DOUBT)
def test_a_row_that_allows_two_readings_is_asked_about(rows, lines):
    with pytest.raises(ValueError, match=f"Is line {lines[0]} ") as asked:
        read(rows)
    assert f"keep_rows={lines}" in str(asked.value) and f"skip_rows={lines}" in str(asked.value)
    values = np.array([row for _, row in rows]).round(2)
    assert_allclose(read(rows, keep_rows=lines).values, values, atol=0.011)
    assert_allclose(read(rows, keep_rows=True).values, values, atol=0.011)
    without = np.delete(values, np.subtract(lines, 2), axis=0)
    assert_array_equal(read(rows, skip_rows=lines).values, without)


def test_a_plain_summary_can_be_kept_and_a_wrong_line_is_refused():
    rows = [*ROWS, ("Total", STATISTICS["sum"])]
    assert len(read(rows, keep_rows=32).values) == 31
    with pytest.raises(ValueError, match="Line 33 is no row"):
        read(rows, skip_rows=33)


def test_all_of_a_files_questions_come_together():
    rows = [*ROWS, ("old", [99, 17, 200]), ("Total", [41, 16, 190])]
    with pytest.raises(ValueError, match="Total") as asked:
        read(rows)
    assert len(str(asked.value).splitlines()) == 2 and "is 99" in str(asked.value)


WIDE = np.random.default_rng(2).uniform(5, 60, (12, 6)).round(2)
CORNERS = [*itertools.product([21.5, 40.3], [1.52, 2.58], [110, 330], [6.2, 8.4])]
CENTRE = (30.9, 2.05, 220, 7.3)


@pytest.mark.parametrize(
    "values",
    [
        np.insert(WIDE, 2, WIDE[:2].mean(axis=0), axis=0),
        np.insert(WIDE, 2, WIDE[:2].sum(axis=0), axis=0),
        np.insert(WIDE[:4], [2, 4], [WIDE[:2].mean(axis=0), WIDE[2:4].mean(axis=0)], axis=0),
        [*CORNERS, CENTRE],
        [*CORNERS, *[CENTRE] * 3],
    ],
    ids=["blend", "pool", "two blends", "centre point", "three centre points"],
)
def test_a_blend_or_a_centre_point_is_asked_about(values):
    file = pd.DataFrame(values).add_prefix("v").to_csv(index=False).encode()
    with pytest.raises(ValueError, match="an observation"):
        read_table(file)
    assert len(read_table(file, keep_rows=True).values) == len(values)
