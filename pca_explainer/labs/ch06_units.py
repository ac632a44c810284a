"""Chapter 6: the factors depend on the units, and the zeros do not."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Data, Floats, Table
from ..live.controls import menu, stops, switch
from ..live.lab import Lab
from ..live.tables import for_lab, row_points
from ..maths.directions import facing, first_is_tied, nearest_eigenvector
from ..maths.equations.find import search_for_dependencies
from ..maths.fit import PCAFit
from ..maths.pca import pca
from ..notation import fixed, trimmed
from ..panels import Matrix, Panel, Plot, Sentence
from ..panels.common import around_zero, eigenvalue_bars, log_limits, weight_bars
from ..panels.kinds import Limits

# london_1849's columns, in order, without the units that the slider changes
NAMES = ("elevation", "cholera", "deaths", "value", "crowding")
PER_FOOT = {"miles": 1 / 5280, "metres": 0.3048, "feet": 1, "inches": 12, "millimetres": 304.8}
SCALES = [float(f"{digit}e{power}") for power in range(-6, 6) for digit in (1, 1.5, 2, 3, 5, 7)]
TIE_BREAKER = 1e-14  # a weight that counts only where the others are exactly 0


class Start(NamedTuple):
    """A table before any rescaling, and what the pictures showed for it."""

    table: Table
    eigenvalues: Floats  # raw
    raw_first: Floats  # eigenvector
    scored_first: Floats


class Analysis(NamedTuple):
    """PCA of the rescaled table, raw and z-scored, with signs that hold still during a drag."""

    table: Table
    raw: PCAFit
    scored: PCAFit
    raw_first: Floats  # eigenvector
    scored_first: Floats
    last_factor: Floats  # raw, for each row


def units(data: Data | None = None) -> Lab:
    """Rescale one variable, and compare raw PCA with PCA of z-scores.

    data: a table of 2 to 10 columns; by default, Farr's London districts.
    """
    table = for_lab(_london() if data is None else data)
    named_units = PER_FOOT if data is None else {}
    summed = table.names[1:3] if len(table.names) > 2 else table.names
    starts = _starts(table, summed)

    # The sizes allow for the added column, so that nothing jumps when it comes.
    columns = len(table.names) + 1
    height = 17 * columns + 44
    unscaled = pca(table)
    last_reach = 2 * abs(unscaled.factors(table)[:, unscaled.rank - 1]).max()

    def view(variable: str, scale: float, dependence: bool) -> Iterator[Panel]:
        j = table.names.index(variable)
        start = starts[dependence]
        now = _analyse(start, j, scale)
        names = start.table.names
        unit = _unit_in_words(scale, named_units if j == 0 else {})

        large: Any = {"width": 470, "height": height + 50}
        yield weight_bars(
            "Raw: first factor (dashed: at × 1)",
            names,
            now.raw_first,
            ghosts=start.raw_first,
            **large,
        )
        yield weight_bars(
            "Z-scores: first factor", names, now.scored_first, ghosts=start.scored_first, **large
        )
        yield _about_the_weights(f"{variable} {unit}", j, now)
        if dependence:
            yield _equation_card(now.table)
        yield Matrix(
            "Raw: covariance matrix", names, now.raw.covariance, width=72 * columns, height=height
        )
        yield eigenvalue_bars(
            now.raw.eigenvalues,
            _eigenvalue_limits(start.eigenvalues, now.raw.eigenvalues),
            "Raw: eigenvalues (log scale)",
            ghosts=start.eigenvalues,
            width=280,
            height=height,
        )
        yield _last_factor_plot(table, now, last_reach, height)

    controls = {
        "variable": menu("variable", table.names, 220),
        "scale": stops("multiply by", 1, [*SCALES, 1e6, *named_units.values()], 480),
        "dependence": switch(f"add the sum of {' and '.join(summed)}", False),
    }
    presets = {
        unit: {"variable": "elevation", "scale": scale} for unit, scale in named_units.items()
    }
    last = {"variable": table.names[-1]}
    stages: list[dict[str, Any]] = [
        last,
        {"dependence": True},
        {"dependence": True, "variable": summed[0]},
    ]
    return Lab(view, controls, title="Change the units", presets=presets, stages=stages, pure=True)


def _equation_card(table: Table) -> Sentence:
    """The relation of the added column, which is the last, with its present coefficients."""
    found = [each for each in search_for_dependencies(table).found if each.kind == "exact"]
    texts = [str(each) for each in found if table.names[-1] in each.coefficients]
    return Sentence("; ".join(texts) or "too few rows to tell", title="PCA found")


def _london() -> Table:
    london = load_dataset("london_1849")
    return Table(london.values, NAMES, labels=london.labels)


def _starts(table: Table, summed: tuple[str, ...]) -> dict[bool, Start]:
    """Without and with a last column that is the sum of two others.

    Each first eigenvector faces the plain table's raw one, so that no picture mirrors another.
    """
    name = " + ".join(summed) if "both" in table.names else "both"
    total = table.select(*summed).values.sum(axis=1)
    with_sum = Table(np.column_stack([table.values, total]), [*table.names, name])

    first = pca(table).eigenvectors[0]
    return {False: _start(table, first), True: _start(with_sum, np.append(first, 0))}


def _start(table: Table, reference: Floats) -> Start:
    raw = pca(table)
    scored = pca(table, z_scores=True)
    return Start(
        table,
        raw.eigenvalues,
        raw_first=nearest_eigenvector(raw.eigenvalues, raw.eigenvectors, reference),
        scored_first=nearest_eigenvector(scored.eigenvalues, scored.eigenvectors, reference),
    )


def _analyse(start: Start, j: int, scale: float) -> Analysis:
    """Multiply column j by `scale`, and do PCA both ways."""
    values = start.table.values.copy()
    values[:, j] *= scale
    table = Table(values, start.table.names)
    raw = pca(table)
    scored = pca(table, z_scores=True)

    raw_first = nearest_eigenvector(raw.eigenvalues, raw.eigenvectors, start.raw_first)
    last = _keeping_sign_of(j, raw.eigenvectors[-1], np.ones(len(table.names)))
    return Analysis(
        table,
        raw,
        scored,
        raw_first=_keeping_sign_of(j, raw_first, start.raw_first),
        scored_first=nearest_eigenvector(
            scored.eigenvalues, scored.eigenvectors, start.scored_first
        ),
        last_factor=(values - raw.mean) @ last,
    )


def _keeping_sign_of(j: int, vector: Floats, reference: Floats) -> Floats:
    """`vector` or its negative, whichever agrees with `reference` in the sign of entry j.

    Rescaling a variable never takes its own weight through 0, so that sign is one to hold on to.
    """
    emphasis = np.full(len(vector), TIE_BREAKER)
    emphasis[j] = 1
    return facing(vector, emphasis * reference)


def _unit_in_words(scale: float, named_units: Mapping[str, float]) -> str:
    for unit, its_scale in named_units.items():
        if its_scale == scale:
            return f"in {unit}"
    return f"× {trimmed(scale, 4)}"


def _about_the_weights(chosen: str, j: int, now: Analysis) -> Sentence:
    """chosen: variable j's name and unit."""
    columns = len(now.raw.names)
    text = (
        f"With {chosen}, its weight in the first factor is "
        f"{fixed(now.raw_first[j])} raw and {fixed(now.scored_first[j])} z-scored. "
        f"Zero eigenvalues: {columns - now.raw.rank} raw, {columns - now.scored.rank} z-scored."
    )
    for kind, fit in [("Raw", now.raw), ("Z-scored", now.scored)]:
        if first_is_tied(fit.eigenvalues):
            text += f" {kind}, λ₁ ties with λ₂, so that first factor is only one of many."
    return Sentence(text)


def _eigenvalue_limits(at_start: Floats, now: Floats) -> Limits:
    """Room for an everyday change of unit, and more only when an eigenvalue needs it."""
    usual_low, usual_high = log_limits(at_start, above=200)
    low, high = log_limits(now)
    return min(usual_low, low), max(usual_high, high)


def _last_factor_plot(table: Table, now: Analysis, reach: float, height: float) -> Plot:
    rows = np.arange(1, len(table.values) + 1)
    colour = "variance" if now.raw.eigenvalues[-1] else "zero"
    return Plot(
        "Raw: last factor",
        [row_points(table, rows, now.last_factor, colour)],
        x_limits=(0.5, len(rows) + 0.5),
        y_limits=around_zero(now.last_factor, reach),
        x_label="row",
        shows="It is flat." if colour == "zero" else "It wobbles.",
        width=200,
        height=height,
    )
