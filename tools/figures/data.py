"""Pictures of the course's own tables."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pca_explainer import load_dataset, pca, shuffle_test
from pca_explainer.panels.common import DAYS_OF_YEAR, MONTH_TICKS

from .sketch import BLUE, GOLD, GREEN, GREY, arrow, card, dots, write

# The states at the edges of the map, and how far each one's name is from its dot.
EDGE_STATES = {
    "California": (-0.15, 0.3),
    "Florida": (0, -0.32),
    "Hawaii": (0, 0.3),
    "Mississippi": (0, -0.32),
    "North Dakota": (0.1, 0.32),
    "Vermont": (0, -0.32),
}


def two_curves() -> Figure:
    """The weather's first two eigenvectors, against the calendar."""
    v1, v2 = pca(load_dataset("weather")).eigenvectors[:2]
    figure = card(170)
    axes = figure.subplots()
    axes.axhline(0, color=GREY, lw=0.6)
    axes.plot(DAYS_OF_YEAR, v1, color=BLUE, lw=1.2)
    axes.plot(DAYS_OF_YEAR, v2, color=GREEN, lw=1.2)
    axes.set_xticks(list(MONTH_TICKS), list(MONTH_TICKS.values()))
    axes.set(ylabel="weight", yticks=[-0.1, 0, 0.1], xlim=(1, 365))
    write(axes, (185, 0.06), r"$\mathbf{v}_1$: warmth", BLUE)
    write(axes, (310, -0.085), r"$\mathbf{v}_2$: flatness", GREEN)
    return figure


def sum_and_difference() -> Figure:
    """Two days at the weather stations: their sum varies far more than their difference."""
    days = load_dataset("weather").select("Jan15", "Apr15").values
    x, y = (days - days.mean(axis=0)).T
    strips = {"$X$": x, "$Y$": y, "$X + Y$": x + y, "$X - Y$": x - y}
    figure = card(165)
    axes = figure.subplots()
    for row, values in enumerate(strips.values()):
        dots(axes, np.column_stack([values, np.full(len(x), row)]), BLUE if row > 1 else GREY, 12)
        write(axes, (47, row), f"{values.var(ddof=1):.0f}")
    write(axes, (45, -0.75), "variance")
    axes.set_yticks(range(4), list(strips))
    axes.set(xlim=(-44, 56), ylim=(3.5, -1.1), xlabel="°C from the mean", xticks=[-40, -20, 0, 20])
    return figure


def states() -> Figure:
    """The map of the states, on their first two factors."""
    return map_of_states(EDGE_STATES)


def map_of_states(named: dict[str, tuple[float, float]]) -> Figure:
    """named: a state -> how far its name is from its dot."""
    crime = load_dataset("usarrests")
    F = pca(crime, z_scores=True).factors(crime, keep=2)
    places = dict(zip(crime.labels["State"], F, strict=True))
    figure = card(270)
    axes = figure.subplots()
    dots(axes, F, size=12, gid="states")
    for state, offset in named.items():
        dots(axes, places[state], BLUE, size=24)
        write(axes, places[state] + offset, state, BLUE, size=8)
    axes.set(xlim=(-3.8, 3.8), ylim=(-3, 2.2), aspect="equal")
    axes.set(xlabel="$F_1$: more crime →", ylabel="$F_2$: more urban →")
    return figure


def feet_and_metres() -> Figure:
    """Two of London's columns, and their first eigenvector, in two units."""
    london = load_dataset("london_1849").values[:, :2]
    figure = card(190)
    pair = figure.subplots(1, 2, sharey=True, width_ratios=[2, 1])
    for axes, (unit, scale) in zip(pair, {"feet": 1, "metres": 0.3048}.items(), strict=True):
        rows = london * [scale, 1]
        fit = pca(rows)
        v1 = fit.eigenvectors[0] * np.sign(fit.eigenvectors[0, 1])
        dots(axes, rows)
        arrow(axes, fit.mean - 75 * v1, fit.mean + 110 * v1, BLUE, gid=unit)
        write(axes, fit.mean + 110 * v1 + (-20, 18), r"$\mathbf{v}_1$", BLUE)
        axes.set(xlim=(-85, rows[:, 0].max() + 30), ylim=(-40, 250), aspect="equal")
        axes.set_xlabel(unit)
    pair[0].set_ylabel("cholera deaths")
    figure.supxlabel("elevation", size=9)
    return figure


def noise_and_meat() -> Figure:
    """A few rows of each table."""
    noise = np.random.default_rng(0).standard_normal((215, 100))
    tables = {"3 rows of noise": noise[:3], "8 rows of meat": load_dataset("meats").values[:8]}
    figure = card(150)
    for axes, (title, rows) in zip(figure.subplots(1, 2), tables.items(), strict=True):
        axes.plot(range(1, 101), rows.T, color=BLUE, lw=0.7)
        axes.set(title=title, xlabel="column", yticks=[], xticks=[1, 50, 100])
    return figure


def noise_and_tests() -> Figure:
    """The eigenvalues of unrelated columns, and of the nine tests."""
    noise = np.random.default_rng(0).standard_normal((50, 8))
    tables = {"unrelated variables": noise, "nine tests": load_dataset("abilities").values}
    figure = card(160)
    pair = figure.subplots(1, 2, sharey=True)
    for axes, (title, table) in zip(pair, tables.items(), strict=True):
        axes.axhline(1, color=GOLD, lw=1, ls="--")
        scree(axes, pca(table, z_scores=True).eigenvalues)
        axes.set(title=title, ylabel="", ylim=(0, 3.5), xticks=[1, 4, 8])
    pair[0].set_ylabel("eigenvalue")
    return figure


def scree(axes: Axes, eigenvalues: np.ndarray) -> None:
    ranks = np.arange(1, len(eigenvalues) + 1)
    axes.plot(ranks, eigenvalues, "o-", color=BLUE, ms=3.5, lw=1, gid="eigenvalues")
    axes.set(xlabel="factor", ylabel="eigenvalue")


def weather_scree() -> Figure:
    """The weather's eigenvalues against their shuffles', unscaled, on a log axis."""
    test = shuffle_test(load_dataset("weather"), z_scores=False)
    figure = card(210)
    axes = figure.subplots()
    scree(axes, test.eigenvalues[:34])
    axes.plot(range(1, 35), test.threshold[:34], color=GOLD, lw=1, ls="--")
    write(axes, (22, 1500), "shuffled columns", GOLD)
    write(axes, (17, 25), "the weather", BLUE)
    axes.set(yscale="log", xticks=[1, 10, 20, 34], ylabel="eigenvalue (log scale)")
    return figure
