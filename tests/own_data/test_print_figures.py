"""Figures for print."""

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from numpy.testing import assert_allclose

from pca_explainer import Table, biplot, load_dataset, pca, scree_plot, shuffle_test
from tests.chapters import assert_legible, texts_of

CRIME = load_dataset("usarrests")
FIT, STATES = pca(CRIME, z_scores=True), CRIME.labels["State"]


def axes_of(inches):
    return Figure((inches, inches), layout="constrained").subplots()


def test_points_arrows_and_groups_are_where_the_axes_say():
    groups = np.where(CRIME.values[:, 2] > 70, "_urban $1 $2", "rural")
    axes = biplot(FIT, CRIME, (3, 1), colour=groups, ax=axes_of(5))
    scores = FIT.factors(CRIME)[:, [2, 0]]
    scores /= scores.std(axis=0, ddof=1)
    for cloud in axes.collections:
        assert_allclose(cloud.get_offsets(), scores[groups == cloud.get_label()])
    stretch = float(axes.get_title().rpartition("× ")[2])
    tips = {text.get_text(): text.xy for text in axes.texts}
    correlations = np.corrcoef(CRIME.values.T, scores.T)[:4, 4:]
    assert_allclose([tips[name] for name in CRIME.names], stretch * correlations)
    assert axes.get_xlabel() == "F3 (8.9%), standardised"
    assert "_urban $1 $2" in dict(texts_of(axes.figure))


@pytest.mark.parametrize(("inches", "least"), [(3.5, 12), (7, 44)])
def test_names_keep_clear_of_each_other_and_of_the_arrows_after_resizing(inches, least):
    axes = biplot(FIT, CRIME, names=STATES, ax=axes_of(5))
    axes.figure.set_size_inches(inches, inches)
    assert_legible(axes.figure)
    shown = [text for text in axes.texts if text.get_visible() and text.get_text()]
    assert len(shown) >= least + 4 and {*CRIME.names} <= {text.get_text() for text in shown}
    tips = [text.xy for text in axes.texts if not text.get_text()]
    shafts = axes.transData.transform(np.linspace(0, tips, 200).reshape(-1, 2))
    assert not any(Text.get_window_extent(text).count_contains(shafts) for text in shown)
    assert min(text.get_size() for text in shown) > 6


def test_many_variables_with_long_names():
    names = [f"How satisfied were you with the service on day {j}?" for j in range(14)]
    table = Table(np.random.default_rng(0).normal(size=(40, 14)), names)
    axes = biplot(pca(table), table, colour=["x" * 60, "y"] * 20, ax=axes_of(7))
    assert_legible(axes.figure)
    drawn = [text for text, _ in texts_of(axes.figure)]
    assert sum("…" in text and text.endswith("?") for text in drawn) == 14
    assert "x" * 60 in [text.replace("\n", "") for text in drawn]


def test_the_scree_plot():
    test = shuffle_test(CRIME)
    with mpl.rc_context({"axes.labelsize": 14}):
        axes = scree_plot(FIT, test, axes_of(3.5))
    assert_allclose(
        [line.get_ydata() for line in axes.lines[:2]], [FIT.eigenvalues, test.threshold]
    )
    assert axes.xaxis.label.get_size() == 14
    assert_legible(axes.figure)


def test_without_axes_it_makes_a_pyplot_figure():
    from matplotlib import pyplot

    assert scree_plot(FIT).figure is pyplot.gcf()
    pyplot.close()


def test_what_is_refused():
    for call, cause in [
        (lambda: scree_plot(pca(CRIME), shuffle_test(CRIME)), "other eigenvalues"),
        (lambda: biplot(FIT, CRIME, (0, 1)), "from 1 to 4"),
        (lambda: biplot(FIT, CRIME, (2, 2)), "two different"),
        (lambda: biplot(FIT, CRIME, names="State"), "each of the 50 rows"),
        (lambda: biplot(FIT, CRIME, colour=[1, 2]), "each of the 50 rows"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


@pytest.mark.parametrize(
    ("groups", "key"),
    [
        (pd.Series([10, 2, None, 1, 2] * 10), ["1", "2", "10", "(blank)"]),
        (pd.Categorical(["high", "low"] * 25, ["low", "mid", "high"]), ["low", "high"]),
        (["b", None, "", "a", np.nan] * 10, ["a", "b", "(blank)"]),
    ],
)
def test_groups_keep_their_order_and_gaps_are_one_group(groups, key):
    axes = biplot(FIT, CRIME, colour=groups, ax=axes_of(5))
    assert [text.get_text() for text in axes.get_legend().texts] == key


def key_of(colour):
    values = np.random.default_rng(0).normal(size=(len(colour), 3))
    axes = biplot(pca(values), values, colour=colour)
    return {cloud.get_label(): len(cloud.get_offsets()) for cloud in axes.collections}


def test_a_value_that_fills_a_band_has_it_to_itself():
    assert key_of([0] * 84 + [*range(1, 17)]) == {
        "0": 84,
        "1 to 4": 4,
        "5 to 8": 4,
        "9 to 12": 4,
        "13 to 16": 4,
    }
    assert key_of([*range(16)] + [100] * 84) == {"0 to 15": 16, "100": 84}


def test_bands_of_dates_are_named_by_dates():
    days = pd.Series(pd.date_range("2020-01-01", periods=100))
    for colour in (days, days.dt.date, days[::-1].to_numpy()):
        assert key_of(colour)["2020-01-01 to 2020-01-20"] == 20
