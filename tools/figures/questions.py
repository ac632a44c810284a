"""The pictures that the questions ask about."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from pca_explainer import Table, biplot, load_dataset, pca, scree_plot, shuffle_test
from pca_explainer.data.table import Floats

from .data import map_of_states, scree
from .sketch import BLUE, GREEN, card, write

FLOOR = np.array([8, 4, *np.linspace(1.2, 0.8, 18)])
WITH_A_SUM = np.array([[4, 1, 5], [1, 2, 3], [5, 3, 8]])
THREE_BLOCKS = 0.9 * np.kron(np.eye(3), np.ones((2, 2))) + 0.1 * np.eye(6)
SMALL_SAMPLE = np.random.default_rng(2).standard_normal((30, 12))


def matrix_with_a_sum() -> Figure:
    return _matrix(WITH_A_SUM, ["x", "y", "z"], "g", height=140)


def raw_crime_matrix() -> Figure:
    crime = load_dataset("usarrests")
    return _matrix(np.cov(crime.values.T), crime.names, ",.0f", height=170)


def three_blocks() -> Figure:
    return _matrix(THREE_BLOCKS, list("pqrstu"), "g", height=200)


def _matrix(values: Floats, names: Sequence[str], style: str, height: float) -> Figure:
    """style: how each number is formatted."""
    figure = card(height)
    axes = figure.subplots()
    axes.imshow(np.sqrt(values / values.max()), cmap="Greens", vmin=0, vmax=2.5, aspect="auto")
    for (row, column), value in np.ndenumerate(values):
        write(axes, (column, row), format(value, style))
    axes.set_xticks(range(len(names)), names)
    axes.set_yticks(range(len(names)), names)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    return figure


def two_neighbours() -> Figure:
    return map_of_states({"Alaska": (0.8, 0.05), "Georgia": (0.45, -0.33)})


def penguin_biplot() -> Figure:
    measured = load_dataset("penguins").complete().values
    penguins = Table(measured, ["bill", "depth", "flipper", "mass"])
    figure = card(300)
    biplot(pca(penguins, z_scores=True), penguins, ax=figure.subplots())
    return figure


def bike_biplot() -> Figure:
    bikes = load_dataset("bikes")
    figure = card(300)
    biplot(pca(bikes, z_scores=True), bikes, ax=figure.subplots())
    return figure


def level_floor() -> Figure:
    figure = card(170)
    axes = figure.subplots()
    scree(axes, FLOOR)
    axes.set(ylim=(0, 8.6), xticks=[1, 5, 10, 15, 20], yticks=[0, 1, 4, 8])
    return figure


def under_the_shuffles() -> Figure:
    figure = card(220)
    scree_plot(pca(SMALL_SAMPLE, z_scores=True), shuffle_test(SMALL_SAMPLE), ax=figure.subplots())
    return figure


def horseshoe() -> Figure:
    levels = np.random.default_rng(1).standard_normal((100, 60)).cumsum(axis=0)
    F = pca(levels).factors(levels, keep=2)
    figure = card(190)
    axes = figure.subplots()
    axes.plot(*F.T, "o-", color=BLUE, ms=2.5, lw=0.5)
    write(axes, F[0] + (12, 0), "day 1", GREEN)
    write(axes, F[-1] + (-6, -5), "day 100", GREEN)
    axes.set(xlabel="$F_1$", ylabel="$F_2$")
    return figure
