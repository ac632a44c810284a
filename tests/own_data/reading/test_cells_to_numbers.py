"""A value is read rightly, or kept as typed in a label, or asked about. It is never guessed."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pca_explainer import read_table

GAP = np.nan


def read(cells, **keywords):
    """A file with these cells in its column b."""
    lines = [f"r{i}\t{i * i + 0.5}\t{cell}" for i, cell in enumerate(cells)]
    return read_table("\n".join(["name\ta\tb", *lines]).encode(), **keywords)


def column(cells, **keywords):
    return read(cells, **keywords).select("b").values[:, 0]


@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        (["<0.5", "2", "< 0.1", ">100", "7"], [0.25, 2, 0.05, 100, 7], "half of that limit"),
        (["<0.5"] * 4 + ["7"], [0.25] * 4 + [7], "4 cells of b"),
        (["1 - Never", "3", "5 - Always", "5 - Always"], [1, 3, 5, 5], "wording"),
        (["1 (low)", "2", "1 (low)", "6 - Don't know"], [1, 2, 1, GAP], "wording"),
        (["0", "1", "3+", "2"], [0, 1, 3, 2], "set to that limit"),
        (["$5", "$-", "$12"], [5, 0, 12], "point"),
        (["5 kg", "7 kg", "12 kg"], [5, 7, 12], "b (kg)"),
        (["5 g", "7 g", "12 g"], [5, 7, 12], "b (g)"),
        (["125 b", "130", "128 ep", ": c", "12*"], [125, 130, 128, GAP, 12], "flag"),
        (["+13%", "-5 %", "0"], [13, -5, 0], "point"),
        (["1.5", "2.25", "3,5", "4.75"], [1.5, 2.25, 3.5, 4.75], "point"),
    ],
)
def test_a_cell_that_holds_a_value_gives_it(cells, values, note):
    assert_array_equal(column(cells), values)
    assert note in " ".join(read(cells).notes)


@pytest.mark.parametrize(
    "cells",
    [
        ["900", "5 k", "750", "820"],
        ["900", "5k", "750", "820"],
        ["900000", "3 M", "750000", "950 K"],
        ["900000000", "1.2 b", "750000000", "820000000"],
        ["900000000", "1.2 bn", "750000000", "820000000"],
        ["1.2", "500 ppb", "0.8", "0.9"],
        ["2", "45 sec", "3", "5"],
        ["45 m", "2 h", "30 m", "50 m"],
        ["45 s", "2 d", "30 s", "50 s"],
        ["900 g", "5 kg", "750 g", "820 g"],
        ["13%", "0.12", "0.4", "0.2"],
        ["$13", "€12", "$4", "$2"],
        ["50¢", "2", "4", "3"],
        ["10²", "2", "4", "3"],
    ],
)
def test_a_mark_that_changes_a_size_is_never_dropped(cells):
    table = read(cells)
    assert list(table.labels["b"]) == cells
    assert "different units: b (as in" in " ".join(table.notes)
    assert np.isnan(column(cells, numbers="b")).any()


def test_a_dash_among_counts_with_no_zero_is_asked_about():
    counts = np.random.default_rng(0).poisson(1.5, 60)
    cells = [count or "-" for count in counts]
    with pytest.raises(ValueError, match=r"'b', is '-' \(line \d+\).*zero='-'.*missing='-'"):
        read(cells)
    assert_array_equal(column(cells, zero="-"), counts)
    assert_array_equal(column(cells, missing="-"), np.where(counts, counts, GAP))
    assert np.isnan(column([0, *cells])).any()  # with a 0 in the column, a dash is a gap
    assert np.isnan(column(["-", "-", "-", 171, 165, 180, 158])).sum() == 3


def test_a_word_for_undetected_is_asked_about_however_many_there_are():
    cells = ["0.4", "ND", "ND", "1.5", "ND"]
    with pytest.raises(ValueError, match=r"is 'ND' .* a 0 or a gap"):
        read(cells)
    assert_array_equal(column(cells, zero="ND"), [0.4, 0, 0, 1.5, 0])


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("a;b\n1.234;950\n987;1.200\n12.345;3.400\n650;720\n", "1.234"),
        ("a;b\n13.200;2,500\n10,000;3,5\n8,100;4,1\n8,800;1,2\n", "13.200"),
    ],
)
def test_a_mark_that_may_be_out_by_a_thousand_is_asked_about(text, cell):
    with pytest.raises(ValueError, match=f"does '{cell}' mean.*decimal='.'.*decimal=','"):
        read_table(text.encode())
    assert read_table(text.encode(), decimal=".").values[0, 0] == float(cell)
    assert read_table(text.encode(), decimal=",").values[0, 0] == 1000 * float(cell)


@pytest.mark.parametrize(("late", "first"), [("3,125;4,250", 3.125), ("1.234,5;2", 1234.5)])
def test_a_cell_far_down_has_its_say_on_the_decimal_mark(late, first):
    lines = [f"{i % 7};{i % 11}" for i in range(3000)]
    lines[2101] = late
    assert read_table("\n".join(["a;b", *lines]).encode()).values[2101, 0] == first


RNG = np.random.default_rng(0)
RATINGS = RNG.integers(1, 6, 80).tolist()
HEIGHTS = RNG.normal(170, 9, 80).round(1).tolist()


@pytest.mark.parametrize(
    ("real", "codes"),
    [
        (RATINGS, [99]),
        (RATINGS, [98, 99]),
        (HEIGHTS, [-99]),
        (HEIGHTS, [-999.25]),
        ([4.2], [-999] * 9),
        (HEIGHTS, [-999]),
        (HEIGHTS, [999.9, -200, -200, -200]),
    ],
)
def test_a_plain_code_is_a_gap_unless_it_is_said_to_be_real(real, codes):
    assert_array_equal(column([*codes, *real]), [GAP] * len(codes) + real)
    assert f"pass real={codes[0]}" in " ".join(read([*codes, *real]).notes)
    assert_array_equal(column([*codes, *real], real=codes), codes + real)
    assert_array_equal(column([*codes, *real], real={"b": codes}), codes + real)


@pytest.mark.parametrize(
    "values",
    [
        [99, *RNG.integers(40, 99, 60)],
        [-1, -1, -1, *RNG.integers(0, 9, 40)],
        [9, 9, 9, *RNG.poisson(1, 200)],
        [-1, -1, -1, 0, *[1] * 20],
        [95, 96, *[97, 98, 99] * 9],
        [*range(1, 10)] * 9,
        [77, *RNG.integers(18, 40, 60)],
        [-200, -200, -200, *RNG.normal(0, 80, 60).round()],
    ],
)
def test_a_real_value_that_looks_like_a_code_stays(values):
    assert_array_equal(column(values), values)


@pytest.mark.parametrize(
    ("suspects", "rest"),
    [
        ([99], RNG.integers(69, 82, 60)),
        ([99], RNG.integers(18, 23, 60)),
        ([99] * 9, RNG.integers(18, 70, 200)),
        ([99], RNG.choice([19, 29, 39, 49], 40)),
        ([999], RNG.integers(100, 400, 60)),
        ([9, 9, 9], RATINGS),
        ([-9], RATINGS),
        ([-1, -1, -1], RATINGS),
        ([-99], RNG.integers(5, 500, 60)),
        ([-100, -100, -100], RNG.integers(0, 40, 40)),
        ([9], RNG.integers(0, 2, 80)),
        ([8, 8], RATINGS),
        ([888], RNG.integers(50, 90, 60)),
        ([-99], RNG.integers(-60, -40, 60)),
        ([-200], RNG.integers(-20, 40, 40)),
    ],
)
def test_any_other_that_stands_apart_is_asked_about(suspects, rest):
    cells = [*suspects, *rest]
    code = suspects[0]
    with pytest.raises(
        ValueError, match=rf"'b', is .*line 2.*real=.'b': {code}.*codes=.'b': {code}"
    ):
        read(cells)
    assert_array_equal(column(cells, real={"b": code}), cells)
    for keywords in ({"codes": {"b": code}}, {"missing": code}):
        assert_array_equal(column(cells, **keywords), [GAP] * len(suspects) + list(rest))


@pytest.mark.parametrize("amount", ["$9999", "-999%", "(999)"])
def test_an_amount_with_a_sign_is_never_plainly_a_code(amount):
    rest = [amount.replace("9999", "{}").replace("-999", "{}").replace("(999)", "{}")] * 30
    with pytest.raises(ValueError, match="a real value"):
        read([amount, *(form.format(10 + i * 7 % 30) for i, form in enumerate(rest))])


def from_columns(keywords=None, **columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode(), **keywords or {})


def test_a_code_is_never_a_gap_in_one_column_and_an_amount_in_the_next_unasked():
    columns = {"rating": [99, *RATINGS], "score": [99, *RNG.integers(40, 101, 80)]}
    with pytest.raises(ValueError, match="In 'score', is 99"):
        from_columns(**columns)
    assert_array_equal(from_columns({"real": {"score": 99}}, **columns).values[0], [GAP, 99])
    assert from_columns({"labels": "score"}, **columns).names == ("rating",)


def test_a_plain_code_speaks_for_its_own_rows_and_for_other_columns_that_rule_it_out():
    days = [-1] * 4 + RNG.integers(1, 31, 80).tolist()
    wide = [*RNG.integers(10, 900, 80), *[-200] * 4]
    table = from_columns(days=days, height=[-200] * 4 + HEIGHTS)
    assert np.isnan(table.values[:4]).all()
    assert np.isnan(from_columns(wide=wide, height=[-200] * 4 + HEIGHTS).values).sum() == 8


def test_a_column_that_is_nearly_all_below_its_limit_is_a_label_until_it_is_asked_for():
    cells = ["<0.5"] * 19 + ["7"]
    assert list(read(cells).labels["b"]) == cells and "limit" in read(cells).notes[-1]
    assert_array_equal(column(cells, numbers="b"), [0.25] * 19 + [7])


def test_words_at_the_ends_of_a_scale_do_not_become_gaps():
    cells = ["Never", "2", "3", "4", "3", "2", "Always"] * 4
    assert list(read(cells).labels["b"]) == cells
    assert np.isnan(column(["Refused", 2, 3, 4, 3, 2, 1] * 4)).sum() == 4
