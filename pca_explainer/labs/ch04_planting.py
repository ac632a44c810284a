"""Chapter 4: plant a relation, in the café or in a reader's own table, and let PCA find it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import floor, log10

import numpy as np

from ..data.table import Data, Floats, Table, listed
from ..live.controls import slider
from ..live.lab import Lab
from ..live.tables import for_lab, row_points, unused_name
from ..maths.directions import facing
from ..maths.pca import pca
from ..notation import combination, fixed, number
from ..panels import Matrix, Panel, Plot, Sentence
from ..panels.common import around_zero, eigenvalue_bars, log_limits
from ..panels.kinds import Limits, Rows

TITLE = "Plant a dependence"
PRICES = {"tea": 0.5, "cake": 1.5, "soup": 1}
DAYS = 100
FACTOR_REACH = 2.5  # of its axis, in units of noise: the starting wobble fills a third of that plot
ROWS_SHOWN = 4
NOISE_STEP = 0.05
SLIDER_WIDTH = 340


@dataclass(frozen=True)
class Planting:
    """Some columns, and a new one that is made from them."""

    sources: Table  # with each row's name as the label "row"
    name: str  # of the new column
    noise: Floats  # what the noise slider adds to it, at 1
    unit: float  # that noise's standard deviation, which is a power of ten
    decimals: Mapping[str, int]  # to which each coefficient that PCA finds is written
    eigenvalue_limits: Limits
    full_tint_at: float | None  # in the covariance matrix
    row_noun: str

    def panels(
        self, weights: Mapping[str, float], constant: float, noise: float
    ) -> Iterator[Panel]:
        names = self.sources.names
        made = self.sources.values @ [weights[name] for name in names]
        made += constant + noise * self.noise
        table = Table(np.column_stack([self.sources.values, made]), [*names, self.name])

        fit = pca(table)
        smallest = fit.eigenvalues[-1]
        v = facing(fit.eigenvectors[-1], np.eye(len(table.names))[-1])  # the new column's way
        level = float(v @ fit.mean)
        factor = table.values @ v
        colour = "variance" if smallest else "zero"

        yield self._last_factor_plot(factor, colour)
        planted = combination({name: weights[name] for name in names}, constant)
        yield Sentence(f"{self.name} = {planted}{' + noise' if noise else ''}", title="You planted")
        equals = "≈" if smallest else "="
        yield Sentence(f"{self.name} {equals} {self._solved(v, level)}", title="PCA found")
        yield self._verdict(smallest, level)

        height = max(135, 24 * len(table.names) + 39)
        width = max(420, 70 * len(table.names) + 90)
        yield eigenvalue_bars(fit.eigenvalues, self.eigenvalue_limits, width=420, height=height)
        yield Matrix(
            "Covariance matrix C",
            table.names,
            fit.covariance,
            limit=self.full_tint_at,
            width=width,
            height=height,
        )
        yield Rows(
            "The table, and its last factor",
            list(self.sources.labels["row"][:ROWS_SHOWN]),
            np.column_stack([table.values, factor])[:ROWS_SHOWN],
            columns=[*table.names, "factor"],
            colour=colour,
            format=fixed if self.unit == 1 else number,
            width=width,
            height=135,
            more=True,
        )

    def _rounded(self, value: float) -> float:
        """To a hundredth of the noise's unit, which takes off the round-off."""
        return round(value, 2 - round(log10(self.unit)))

    def _solved(self, v: Floats, level: float) -> str:
        """The right side of vᵀX = level, solved for the new column. No slider is consulted."""
        ratios = zip(self.sources.names, (-v[:-1] / v[-1]).tolist(), strict=True)
        found = {name: round(ratio, self.decimals[name]) for name, ratio in ratios}
        return combination(found, self._rounded(level / v[-1]))

    def _verdict(self, smallest: float, level: float) -> Sentence:
        if smallest:
            return Sentence(
                f"The smallest eigenvalue is {number(smallest)}. That is the last factor's "
                "variance: it wobbles, so the relation only nearly holds."
            )
        everywhere = "on every day" if self.row_noun == "day" else "in every row"
        return Sentence(
            "The smallest eigenvalue is exactly 0. The last factor is "
            f"{fixed(self._rounded(level))} {everywhere}, so the relation is exact."
        )

    def _last_factor_plot(self, factor: Floats, colour: str) -> Plot:
        rows = np.arange(1, len(factor) + 1)
        return Plot(
            "The last factor: the narrowest spread",
            [row_points(self.sources, rows, factor, colour)],
            x_limits=(0, len(rows) + 1),
            y_limits=around_zero(factor, FACTOR_REACH * self.unit),
            x_label=self.row_noun,
            shows="It is flat." if colour == "zero" else "It wobbles about one level.",
            width=940,
            height=190,
        )


def dependence(data: Data | None = None) -> Lab:
    """Plant a new column, a weighted sum of the others plus noise, and let PCA find the weights.

    data: a table of 2 to 10 columns; by default, a made-up café, whose new column is the bill.
    """
    return _cafe_lab() if data is None else _own_lab(for_lab(data))


def _cafe_lab() -> Lab:
    rng = np.random.default_rng(4)
    mixing = [[3, 1.2, -0.8], [0, 2.4, 0.5], [0, 0, 2.2]]  # which makes the goods correlated
    sold = rng.standard_normal((DAYS, 3)) @ mixing + [9, 8, 7]
    days = [f"day {day + 1}" for day in range(DAYS)]
    cafe = Planting(
        Table(sold, PRICES, labels={"row": days}),
        name="bill",
        noise=_unit_noise(rng, DAYS),
        unit=1,
        decimals=dict.fromkeys(PRICES, 2),
        eigenvalue_limits=(1e-4, 1e3),
        full_tint_at=30,
        row_noun="day",
    )

    def view(constant: float, noise: float, **prices: float) -> Iterator[Panel]:
        return cafe.panels(prices, constant, noise)

    controls = {"noise": slider("noise", 1, 0, 1.2, NOISE_STEP, SLIDER_WIDTH)}
    for name, price in PRICES.items():
        controls[name] = slider(f"price of {name}", price, -2, 2, 0.1, SLIDER_WIDTH)
    controls["constant"] = slider("constant", 2, -3, 3, 0.1, SLIDER_WIDTH)
    exact = {"noise": 0}
    return Lab(
        view,
        controls,
        title=TITLE,
        presets={"No noise": exact},
        more=["tea", "soup", "constant"],
        stages=[exact],
        pure=True,
    )


def _own_lab(table: Table) -> Lab:
    sources = _unrelated_columns(table)
    left_out = [name for name in table.names if name not in sources.names]
    if len(table.values) <= len(sources.names) + 1:  # or a zero would be forced
        raise ValueError("This lab needs more rows than columns, with the one that it adds.")

    eigenvalues = pca(sources).eigenvalues
    deviations = sources.values.std(axis=0, ddof=1)
    # Each column's slider gives it about as much say as any other's.
    scales = [10.0 ** round(log10(np.median(deviations) / each)) for each in deviations]
    # The noise stays below the narrowest spread, so the last factor is the planted relation.
    unit = 10.0 ** floor(log10(np.sqrt(eigenvalues[-1]) / 2))
    least = (NOISE_STEP * unit) ** 2 / (1 + 4 * np.sum(np.square(scales))) / 100
    most = eigenvalues.sum() + (2 * deviations @ scales) ** 2
    own = Planting(
        sources,
        name=unused_name("planted", table),
        noise=unit * _unit_noise(np.random.default_rng(4), len(table.values)),
        unit=unit,
        decimals={name: 2 - round(log10(s)) for name, s in zip(sources.names, scales, strict=True)},
        eigenvalue_limits=log_limits(np.array([most, least])),
        full_tint_at=None,
        row_noun="row",
    )
    noise_key = unused_name("noise", table)

    def view(**values: float) -> Iterator[Panel]:
        yield from own.panels(values, 0, values[noise_key])
        if left_out:
            yield Sentence(f"Left out, as they would bring zeros of their own: {listed(left_out)}.")

    controls = {noise_key: slider("noise", 1, 0, 1.2, NOISE_STEP, SLIDER_WIDTH)}
    for i, (name, scale) in enumerate(zip(sources.names, scales, strict=True)):
        start = scale if i < 2 else 0
        controls[name] = slider(name, start, -2 * scale, 2 * scale, scale / 10, SLIDER_WIDTH)
    exact = {noise_key: 0}
    return Lab(view, controls, title=TITLE, presets={"No noise": exact}, stages=[exact], pure=True)


def _unrelated_columns(table: Table) -> Table:
    """Without each column that is constant, or that follows exactly from those before it."""
    kept: list[str] = []
    for name, varies in zip(table.names, np.ptp(table.values, axis=0) > 0, strict=True):
        if varies and pca(table.select(*kept, name)).rank > len(kept):
            kept.append(name)
    return table.select(*kept)


def _unit_noise(rng: np.random.Generator, rows: int) -> Floats:
    """Its mean is exactly 0, and its variance exactly 1."""
    noise = rng.uniform(-1, 1, rows)
    return np.asarray((noise - noise.mean()) / noise.std(ddof=1))
