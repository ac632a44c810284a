"""Which columns of numbers start as labels."""

import numpy as np
import pandas as pd
import pytest

from pca_explainer import read_table

RNG = np.random.default_rng(0)
BODY = pd.DataFrame(RNG.normal(20, 3, (60, 4)).round(2), columns=["mass", "span", "girth", "tail"])


def read_with(name, values, **keywords):
    return read_table(BODY.assign(**{name: values}).to_csv(index=False).encode(), **keywords)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("Deelnemer", range(1, 61), "count the rows"),
        ("id", np.delete(np.arange(1, 64), [7, 22, 40]), "count the rows"),
        ("Sample Number", np.arange(60) % 20 + 1, "count the rows"),
        ("countdown", range(60, 0, -1), "count the rows"),
        ("userid", RNG.permutation(9000)[:60], "IDs"),
        ("participant", np.tile(np.arange(101, 161, 3), 3), "IDs"),
        ("CLUB_ID", 7_000_100 + RNG.permutation(60), "IDs"),
        ("householdId", RNG.integers(1, 20, 60), "IDs"),
        ("Patient no.", RNG.permutation(900)[:60], "IDs"),
        ("area", [f"{x:05}" for x in RNG.integers(1000, 20_000, 60)], "leading zeros"),
        ("year", RNG.choice([2011, 2014, 2018], 60), "years"),
        ("model_year", RNG.integers(70, 83, 60), "years"),
        ("day", RNG.integers(45_000, 45_300, 60), "dates or times"),
        ("Month", RNG.integers(1, 13, 60), "dates or times"),
        ("Latitude (°N)", RNG.uniform(51, 53, 60).round(4), "coordinates"),
        ("group", RNG.integers(1, 4, 60), "classes"),
        ("Customer_Segment", RNG.integers(1, 4, 60), "classes"),
    ],
)
def test_it_is_a_label_with_its_reason_and_one_keyword_brings_it_back(name, values, reason):
    table = read_with(name, values)
    assert table.names == tuple(BODY)
    assert list(table.labels[name]) == [str(value) for value in values]
    assert any(reason in note and name in note for note in table.notes)
    assert name in read_with(name, values, numbers=name).names


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Maturity index", RNG.permutation(200)[:60]),
        ("children", RNG.integers(0, 5, 60)),
        ("No. of rooms", RNG.integers(1, 8, 60)),
        ("NO", RNG.integers(5, 30, 60)),
        ("weight", RNG.integers(1900, 2030, 60)),
        ("visits per year", RNG.integers(1000, 2000, 60)),
        ("years of school", RNG.integers(8, 20, 60)),
        ("long", RNG.uniform(6, 8, 60).round(2)),
        ("lat", RNG.uniform(100, 900, 60).round(2)),
        ("type", RNG.uniform(0, 1, 60).round(2)),
        *((name, RNG.permutation(9000)[:60]) for name in ("paid", "NO", "total number", "Chlorid")),
        ("total number", np.sort(RNG.permutation(9000)[:60])),
        ("acid", RNG.integers(3, 9, 60)),
        ("q7", RNG.integers(1, 6, 60)),
    ],
)
def test_a_count_a_rating_or_an_index_stays(name, values):
    assert read_with(name, values).names == (*BODY, name)


def test_with_no_header_the_values_decide():
    frame = BODY.assign(extra=BODY.mass * 2, kind=RNG.integers(1, 4, 60))
    assert list(read_table(frame.to_csv(header=False).encode()).labels) == ["x1", "x7"]
    ratings = pd.DataFrame(RNG.integers(1, 6, (60, 8)))
    assert not read_table(ratings.to_csv(header=False, index=False).encode()).labels
