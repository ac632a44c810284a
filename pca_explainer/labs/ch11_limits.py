"""Chapter 11: where the eigenvectors mislead."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Data, Floats, Table
from ..live.controls import slider, stops, switch
from ..live.lab import Lab
from ..live.tables import for_lab, row_points
from ..maths.directions import angle_between, facing, first_is_tied, nearest_eigenvector
from ..maths.fit import PCAFit
from ..maths.pca import centre, pca
from ..notation import fixed, percent
from ..panels import Bars, Handle, Line, Matrix, Panel, Plot, Points, Sentence
from ..panels.common import line_along
from ..panels.kinds import Mark

TRUE_SLOPE = 0.8

DAYS = np.arange(1, 101)
WALK_COUNTS = (5, 10, 20, 50, 100, 200, 500)
# Half a wave and a whole one: what the first two factors of many walks look like (11.5).
COSINES = np.cos(np.pi * np.outer([1, 2], (DAYS - 0.5) / len(DAYS)))


class Moments(NamedTuple):
    """All that PCA needs to know of some rows."""

    n: int
    mean: Floats
    C: Floats

    @classmethod
    def of(cls, rows: Floats) -> "Moments":
        return cls(len(rows), rows.mean(axis=0), np.cov(rows.T))

    def with_row(self, row: Floats) -> "Moments":
        """By 11.1, so that a drag costs the same however many rows there are."""
        n = self.n
        d = row - self.mean
        C = (n - 1) * self.C / n + np.outer(d, d) / (n + 1)
        return Moments(n + 1, self.mean + d / (n + 1), C)


def outlier(data: Data | None = None) -> Lab:
    """Drag the most ordinary row away from the rest, and watch the first factor follow it.

    data: a table of 2 columns; by default, the main-sequence stars.
    """
    main_sequence, giant_stars = _stars()
    table = for_lab(main_sequence if data is None else data, most=2)
    fit = pca(table, z_scores=True)  # scaled once, as 11.1 supposes
    Z = (table.values - fit.mean) / fit.scale
    giant_rows = (giant_stars - fit.mean) / fit.scale

    chosen = int((Z**2).sum(axis=1).argmin())  # the row that is nearest to the mean
    home = Z[chosen]
    name = "the star" if data is None else table.labels["row"][chosen]
    rest = Table(np.delete(Z, chosen, 0), labels={"row": np.delete(table.labels["row"], chosen)})
    cloud = row_points(rest, *rest.values.T)
    without_giants = Moments.of(rest.values)
    with_giants = Moments.of(np.vstack([rest.values, giant_rows]))

    # One row takes over from about √n standard deviations away.
    most_across = float(np.ceil(2 * np.sqrt(len(Z))))
    most_up = float(np.ceil(1.2 * np.sqrt(len(Z))))

    def to_controls(x: float, y: float) -> dict[str, float]:
        return {"across": x - home[0], "up": y - home[1]}

    def view(across: float, up: float, giants: bool = False) -> Iterator[Panel]:
        others = with_giants if giants else without_giants
        row = home + np.array([across, up])
        together = others.with_row(row)
        ascending, V = np.linalg.eigh(together.C)
        v = nearest_eigenvector(ascending[::-1], V.T[::-1], fit.eigenvectors[0])

        marks: list[Mark] = [cloud]
        if giants:
            marks.append(Points(*giant_rows.T, colour="ink", label="giants"))
        marks += [
            line_along(fit.eigenvectors[0], 2 * most_across, dashed=True, label="v₁ at the start"),
            line_along(v, 2 * most_across, through=together.mean, label="v₁ now"),
            Handle(row[0], row[1], to_controls, label=name),
        ]
        yield _outlier_plot(marks, table.names, most_across, most_up)
        yield Matrix(
            "Covariance matrix C",
            table.names,
            together.C,
            limit=4,
            format=fixed,
            height=160,
            more=True,
        )
        yield _supply_bars(row, together, v)
        yield Sentence(
            f"The ring is {np.hypot(*row - others.mean):.1f} from the others' mean. "
            + _about_the_turn(fit, ascending[::-1], v)
            + _about_the_correlation(together.C)
        )

    controls = {
        "across": slider("across", 0, -most_across, most_across, 0.25),
        "up": slider("up", 0, -most_up, most_up, 0.25),
    }
    if data is None:
        controls["giants"] = switch("add the four giants", False)
    return Lab(view, controls, title="One row can own a factor", stages=[{"across": 6}], pure=True)


def _stars() -> tuple[Table, Floats]:
    """The main sequence, and the rows of the giants."""
    stars = load_dataset("stars")
    is_giant = stars.labels["kind"] == "giant"
    return Table(stars.values[~is_giant], stars.names), stars.values[is_giant]


def _outlier_plot(marks: list[Mark], names: tuple[str, ...], across: float, up: float) -> Plot:
    """across, up: how far the row can be moved."""
    return Plot(
        "In the starting rows' standard deviations",
        marks,
        x_limits=(-across - 1, across + 1),
        y_limits=(-up - 1, up + 1),
        x_label=names[0],
        y_label=names[1],
        square=True,
        shows="The cloud, one row that can be moved, and the first eigenvector before and after.",
        width=620,
        height=420,
    )


def _supply_bars(row: Floats, together: Moments, v: Floats) -> Bars:
    """One row's share of the sum of squares along v, against that of all the others."""
    others = together.n - 1
    share = (v @ (row - together.mean)) ** 2 / (others * v @ together.C @ v)
    return Bars(
        "Who supplies F₁'s variance",
        ["the ring", f"the other {others:,}"],
        [100 * share, 100 * (1 - share)],
        limits=(0, 100),
        colour=["choice", "data"],
        format=lambda value: f"{value:.0f}%",
        height=140,
    )


def _about_the_turn(start: PCAFit, eigenvalues: Floats, v: Floats) -> str:
    if first_is_tied(eigenvalues):
        return "The two eigenvalues tie, so any direction will do for the first factor."
    if first_is_tied(start.eigenvalues):
        return "The two eigenvalues tied at the start, so this row alone picks the first factor."
    return f"The first factor has turned by {angle_between(v, start.eigenvectors[0]):.0f}°."


def _about_the_correlation(C: Floats) -> str:
    spreads = np.sqrt(C[0, 0] * C[1, 1])
    if not spreads:
        return ""  # a constant column has none
    return f" The correlation is {fixed(C[0, 1] / spreads)}."


def three_lines() -> Lab:
    """Blur the line y = 0.8 x, and compare the two regressions with the first factor."""
    true_x, unit_noise_x, unit_noise_y = _three_uncorrelated_columns(rows=60)

    def view(noise_x: float, noise_y: float) -> Iterator[Panel]:
        x = true_x + noise_x * unit_noise_x
        y = TRUE_SLOPE * true_x + noise_y * unit_noise_y

        C = np.cov(x, y)
        v = np.linalg.eigh(C).eigenvectors[:, -1]
        slopes = {"y on x": C[0, 1] / C[0, 0], "F₁": v[1] / v[0], "x on y": C[1, 1] / C[0, 1]}
        right = [name for name, slope in slopes.items() if np.isclose(slope, TRUE_SLOPE)]

        yield _lines_plot(x, y, slopes)
        yield Bars(
            "Slopes; dashed: the truth",
            list(slopes),
            list(slopes.values()),
            limits=(0, 2.1),
            colour=["choice", "variance", "choice"],
            mark=TRUE_SLOPE,
            format=fixed,
            width=330,
        )
        verdict = f"Found exactly by: {', '.join(right)}." if right else "All three lines miss it."
        yield Sentence(f"The true slope is {fixed(TRUE_SLOPE)}. {verdict}")

    controls = {
        "noise_x": slider("noise in x", 0.3, 0, 1, 0.05),
        "noise_y": slider("noise in y", 0.7, 0, 1, 0.05),
    }
    presets = {
        "In y only": {"noise_x": 0, "noise_y": 0.7},
        "In x only": {"noise_x": 0.7, "noise_y": 0},
        "Equal": {"noise_x": 0.7, "noise_y": 0.7},
    }
    return Lab(view, controls, title="Which line is right?", presets=presets, pure=True)


def _three_uncorrelated_columns(rows: int) -> Floats:
    """Exactly so, and of variance 1, so that what misses the truth is the method, and not luck."""
    _, centred = centre(np.random.default_rng(11).standard_normal((rows, 3)))
    return np.asarray(np.linalg.qr(centred).Q.T * np.sqrt(rows - 1))


def _lines_plot(x: Floats, y: Floats, slopes: dict[str, float]) -> Plot:
    ends = np.array([-9, 9])
    return Plot(
        "Three fitted lines",
        [
            Points(x, y),
            Line(ends, slopes["y on x"] * ends, colour="choice", label="y on x"),
            Line(ends, slopes["F₁"] * ends, label="F₁"),
            Line(ends, slopes["x on y"] * ends, colour="choice", dashed=True, label="x on y"),
            Line(ends, TRUE_SLOPE * ends, colour="ink", dashed=True, label="the truth"),
        ],
        x_limits=(-5, 5),
        y_limits=(-3.5, 3.5),
        x_label="x",
        y_label="y",
        shows="The first factor's line lies between the two regression lines.",
        square=True,
        width=600,
        height=400,
    )


class TwoFactors(NamedTuple):
    """The first two factors, each with the spread and the sign of its cosine."""

    first: Floats
    second: Floats
    shares: Floats  # of the variance


def random_walks() -> Lab:
    """Analyse unrelated random walks: their levels, or their steps."""
    all_steps = np.random.default_rng(1).standard_normal((len(DAYS), max(WALK_COUNTS)))
    tables = {"steps": all_steps, "levels": all_steps.cumsum(axis=0)}
    examples = {what: _first_walks_plot(what, table) for what, table in tables.items()}
    analyses = {
        (what, walks): _two_factors(table[:, :walks])
        for what, table in tables.items()
        for walks in WALK_COUNTS
    }

    def view(walks: int, steps: bool) -> Iterator[Panel]:
        what = "steps" if steps else "levels"
        factors = analyses[what, walks]

        yield examples[what]
        yield from _factor_plots(factors)
        yield Sentence(
            f"In the {what} of {walks} unrelated walks, F₁ keeps {percent(factors.shares[0])} "
            f"of the variance, and F₂ keeps {percent(factors.shares[1])}."
        )

    controls = {
        "walks": stops("walks", 200, WALK_COUNTS, 340),
        "steps": switch("analyse the steps", False),
    }
    return Lab(view, controls, title="Patterns from nothing", pure=True)


def _two_factors(table: Floats) -> TwoFactors:
    fit = pca(table)
    rescaled = fit.factors(table, keep=2) / np.sqrt(2 * fit.eigenvalues[:2])  # to a variance of ½
    first, second = rescaled.T
    return TwoFactors(facing(first, COSINES[0]), facing(second, COSINES[1]), fit.variance_share[:2])


def _first_walks_plot(what: str, table: Floats) -> Plot:
    lines = [Line(DAYS, walk, colour="data") for walk in table.T[: min(WALK_COUNTS)]]
    title = f"The {what} of the first {len(lines)} walks"
    shows = "They wander apart." if what == "levels" else "They jitter about 0."
    return Plot(title, lines, x_limits=(0, 101), x_label="day", shows=shows, width=520, height=290)


def _factor_plots(factors: TwoFactors) -> Iterator[Plot]:
    limits = (-2.2, 2.2)
    yield Plot(
        "Two factors, rescaled",
        [
            Line(DAYS, factors.first, label="F₁"),
            Line(DAYS, factors.second, colour="positive", label="F₂"),
            Line(DAYS, COSINES[0], colour="ink", dashed=True, label="cosines"),
            Line(DAYS, COSINES[1], colour="ink", dashed=True),
        ],
        x_limits=(0, 101),
        y_limits=limits,
        x_label="day",
        shows="Each factor from day to day, beside the cosine that 11.5 predicts for the levels.",
        width=520,
        height=290,
        more=True,
    )
    names = [f"day {day}" for day in DAYS]
    yield Plot(
        "Their first two factors, rescaled",
        [Points(factors.first, factors.second, colour="variance", names=names)],
        x_limits=limits,
        y_limits=limits,
        x_label="F₁",
        y_label="F₂",
        shows="The levels make a horseshoe, and the steps a shapeless cloud.",
        width=380,
        height=290,
    )
