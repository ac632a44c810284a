"""Chapter 1: the variance of a combination."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Data, Floats, Table
from ..live.controls import slider
from ..live.lab import Lab
from ..live.tables import for_lab, row_points
from ..notation import number
from ..panels import Line, Matrix, Panel, Plot, Sentence
from ..panels.common import around_zero, line_along

ROUND_OFF = 1e-11  # a sum this small beside its terms has too few digits left to show


def combination(data: Data | None = None) -> Lab:
    """Choose a, and compare aᵀCa with the variance of aᵀX measured directly.

    data: a table of 2 to 10 columns; by default, the crime rates.
    """
    table = for_lab(load_dataset("usarrests") if data is None else data)
    names = table.names
    centred = table.values - table.values.mean(axis=0)
    C = np.cov(centred.T)

    # The scales must hold whatever the sliders can reach.
    deviations = np.sqrt(C.diagonal())
    largest_weights = _largest_weights(deviations)
    largest_value = 1.05 * (abs(centred) @ largest_weights).max()
    largest_part = 1.05 * (abs(centred) * largest_weights)[:, [0, -1]].max()
    largest_term = (deviations * largest_weights).max() ** 2
    matrix_width = max(325, 60 * len(names) + 80)
    row_noun = "state" if data is None else "row"

    def view(**weights: float) -> Iterator[Panel]:
        a = np.array([weights[name] for name in names])
        terms = np.outer(a, a) * C
        values = centred @ a
        first = a[0] * centred[:, 0]

        yield _terms_plot(table, first, values - first, largest_part)
        yield Matrix("The terms aᵢ aⱼ Cᵢⱼ", names, terms, limit=largest_term, width=matrix_width)
        yield _two_routes(terms, values)
        yield Matrix("Covariance matrix C", names, C, width=matrix_width, more=True)
        yield _values_plot(table, values, largest_value, row_noun)

    return Lab(
        view,
        _weight_sliders(names, largest_weights),
        title="Two routes to one variance",
        more=names[1:-1],
        stages=[{names[0]: largest_weights[0] / 2}],
        pure=True,
    )


def _terms_plot(table: Table, first: Floats, rest: Floats, reach: float) -> Plot:
    """A row's shadow on the diagonal is half of its sum each way, so it spreads as the sum does."""
    half_sum = (first + rest) / 2
    limits = around_zero(np.append(first, rest), reach)
    return Plot(
        "Two parts of the sum, from their means",
        [
            line_along(np.ones(2), 3 * limits[1], colour="grid"),
            row_points(table, first, rest),
            replace(
                row_points(table, half_sum, half_sum, "choice"), label="the sum, on the diagonal"
            ),
        ],
        x_limits=limits,
        y_limits=limits,
        x_label=f"weight × {table.names[0]}",
        y_label="the rest of the sum",
        square=True,
        shows="The sum spreads most when the cloud of its two parts lies along the diagonal.",
        width=440,
        height=380,
    )


def _two_routes(terms: Floats, values: Floats) -> Sentence:
    by_terms = terms.sum()
    directly = values.var(ddof=1)
    round_off = ROUND_OFF * abs(terms).sum()
    if round_off and directly < round_off:
        return Sentence(
            f"The {terms.size} terms cancel, as far as the computer's digits can tell. "
            f"Measured directly, the {len(values):,} values hardly vary, if at all."
        )
    return Sentence(
        f"The {terms.size} terms add up to {number(by_terms)}. "
        f"The variance of the {len(values):,} values, measured directly, is {number(directly)}."
    )


def _values_plot(table: Table, values: Floats, largest: float, row_noun: str) -> Plot:
    rows = np.arange(1, len(values) + 1)
    ends = (0, len(values) + 1)
    deviation = values.std(ddof=1)
    return Plot(
        "aᵀX, from its mean",
        [
            row_points(table, rows, values, "choice"),
            Line(ends, deviation, dashed=True, label="one standard deviation"),
            Line(ends, -deviation, dashed=True),
        ],
        x_limits=ends,
        y_limits=(-largest, largest),
        x_label=row_noun,
        shows=f"Each {row_noun}'s value, and a band of one standard deviation.",
        width=380,
        more=True,
    )


def _largest_weights(deviations: Floats) -> list[float]:
    """How far each slider goes. A column with a large spread gets a short one, to even them out."""
    typical = np.median(deviations[deviations > 0])
    largest = []
    for deviation in deviations:
        ratio = typical / deviation if deviation else 1
        if 0.45 < ratio < 5:
            largest.append(1.0)
        else:
            largest.append(float(f"{1.3 * ratio:.0e}"))  # to one digit
    return largest


def _weight_sliders(names: tuple[str, ...], largest_weights: list[float]) -> dict[str, Any]:
    """They start on the sum of the first and the last variable."""
    sliders = {}
    for name, largest in zip(names, largest_weights, strict=True):
        start = largest if name in (names[0], names[-1]) else 0
        step = 10 ** (np.floor(np.log10(largest)) - 1)
        sliders[name] = slider(name, start, -largest, largest, step)
    return sliders
