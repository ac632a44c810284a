"""Whatever arrives with names is matched by name, and never by position."""

import pickle
from collections import namedtuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pca_explainer import Table, biplot, labs, pca
from pca_explainer.panels import Bars, Matrix

VALUES = np.random.default_rng(0).normal(size=(30, 3)) * [1, 5, 20] + [3, 50, 100]
ROWS = [f"S{number}" for number in range(30)]


class LikePolars:
    """It has names, and it also turns into an array that has lost them."""

    def __init__(self, frame):
        self.columns = list(frame)
        self._frame = frame

    def __getitem__(self, name):
        return self._frame[name].to_numpy()

    def __array__(self, *_arguments, **_options):
        return self._frame.to_numpy()


FORMS = {
    "frame": lambda frame: frame,
    "Table": lambda frame: Table(frame),
    "pickled Table": lambda frame: pickle.loads(pickle.dumps(Table(frame))),
    "records": lambda frame: frame.to_records(index=False),
    "dicts": lambda frame: frame.to_dict("records"),
    "lists by name": lambda frame: frame.to_dict("list"),
    "Series by name": lambda frame: frame.to_dict("series"),
    "Series": lambda frame: [row for _, row in frame.iterrows()],
    "named tuples": lambda frame: list(frame.itertuples(index=False)),
    "Polars": LikePolars,
}


def frame_of(names):
    return pd.DataFrame(VALUES, index=ROWS, columns=names)


@pytest.mark.parametrize("names", [["x1", "x2", "x3"], ["a", "b", "c"]])
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_reordered_columns_give_the_same_factors_in_every_form(form, names):
    frame = frame_of(names)
    turned = form(frame.iloc[:, [2, 0, 1]])
    assert_allclose(pca(frame).factors(turned), pca(VALUES).factors(VALUES))
    assert pca(turned).names == (names[2], names[0], names[1])
    assert_allclose(pca(turned).factors(frame), pca(frame).factors(frame))


def test_one_row_with_names():
    frame = frame_of(["x1", "x2", "x3"])
    turned = frame[["x3", "x1", "x2"]]
    fit = pca(frame)
    tuples = [namedtuple("Row", turned.columns)(*turned.iloc[0]), next(turned.itertuples())]
    for row in [turned.iloc[0], turned.iloc[0].to_dict(), turned.to_records()[0], *tuples]:
        assert_allclose(fit.factors(row), fit.factors(VALUES[0]))


def test_only_what_has_no_names_goes_by_position():
    frame = frame_of(["x1", "x2", "x3"])
    with_gap = Table(np.vstack([VALUES, [np.nan] * 3]))
    turned = pca(frame[["x3", "x1", "x2"]])
    for unnamed in (with_gap.complete(), pickle.loads(pickle.dumps(Table(VALUES)))):
        assert_allclose(turned.factors(unnamed), turned.factors(VALUES))
    assert_allclose(pca(VALUES).factors(frame_of([*"abc"])), pca(VALUES).factors(VALUES))
    assert_allclose(pca(VALUES).factors(frame.iloc[:, ::-1]), pca(VALUES).factors(VALUES))
    with pytest.raises(ValueError, match="no column 'x1'"):
        pca(frame).factors(frame_of([*"abc"]))


def test_the_rows_keep_their_index_in_every_form_that_has_one():
    frame = frame_of([*"abc"])
    out_of_step = {"a": frame.a, "b": frame.b[::-1], "c": frame.c}
    for rows in (FORMS["Series"](frame), out_of_step, list(frame.itertuples())):
        scores = pca(frame).scores(rows)
        assert_allclose(scores.loc[ROWS], pca(frame).scores(frame))
    numbered = frame.set_axis(np.arange(30) * 7 + 100).iloc[:, :2]
    assert list(labs.rotation(numbered).panels[0].marks[0].names[:2]) == ["100", "107"]


def test_a_table_takes_a_frames_columns_and_a_labels_rows_by_name():
    frame = frame_of([*"abc"])
    table = Table(frame, ["c", "a"], labels={"who": pd.Series(ROWS, ROWS)[::-1]})
    assert_array_equal(table.values, VALUES[:, [2, 0]])
    assert list(table.labels["who"]) == ROWS


def test_factors_are_rebuilt_by_their_names():
    frame = frame_of([*"abc"])
    fit = pca(frame)
    scores = fit.scores(frame, keep=3)
    assert_allclose(fit.reconstruct(scores.iloc[:, ::-1]), VALUES)
    second_only = scores.to_numpy() * [0, 1, 0]
    assert_allclose(fit.reconstruct(scores[["F2"]]), fit.reconstruct(second_only))
    assert_allclose(fit.reconstruct(scores.iloc[0].iloc[::-1]), VALUES[:1])
    with pytest.raises(ValueError, match="no factor 'PC2'"):
        fit.reconstruct(scores.rename(columns={"F2": "PC2"}))


@pytest.mark.parametrize("as_table", [False, True])
def test_a_biplot_matches_colours_and_names_by_their_index(as_table):
    frame = frame_of([*"abc"])
    data = Table(frame) if as_table else frame
    fit = pca(frame)
    groups = pd.Series(["low"] * 10 + ["high"] * 20, ROWS)
    clouds = biplot(fit, data, colour=groups[::-1]).collections
    low = next(cloud for cloud in clouds if cloud.get_label() == "low")
    standardised = fit.factors(frame, 2) / np.sqrt(fit.eigenvalues[:2])
    assert_allclose(low.get_offsets(), standardised[:10])
    for keyword in ("colour", "names"):
        with pytest.raises(ValueError, match=f"index of {keyword} lacks 'S0'"):
            biplot(fit, data, **{keyword: groups.set_axis(range(1, 31))})
    plt.close("all")


def test_a_panel_takes_pandas_values_by_name():
    r = frame_of([*"abc"]).corr()
    assert str(Bars("", ["c", "a"], r["a"])) == str(Bars("", ["c", "a"], [r.a.c, 1]))
    assert_allclose(Matrix("", [*"cab"], r).values, r.to_numpy()[np.ix_([2, 0, 1], [2, 0, 1])])


@pytest.mark.parametrize("kind", ["bool", "boolean", "Int64", "Float64", "category", "object"])
def test_a_column_of_another_type_gives_the_same_numbers(kind):
    frame = frame_of([*"abc"]).assign(a=np.arange(30) % 2)
    assert_array_equal(Table(frame.astype({"a": kind})).values, frame.to_numpy(float))
