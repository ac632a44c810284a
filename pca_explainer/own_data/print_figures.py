"""The biplot and the scree plot: as panels for the explorer, and on matplotlib Axes for print."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from ..data.matching import index_of
from ..data.named import in_order_of, is_series
from ..data.table import Data, Floats, Table
from ..maths.chance import ShuffleTest
from ..maths.fit import PCAFit, factor_names
from ..notation import number, percent, to_digits, trimmed
from ..panels.kinds import Arrow, Limits, Line, Mark, Plot, Points
from ..panels.limits import limits_of
from .groups import Group, groups_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_ARROWS = 30
LONGEST_LABEL = 24  # letters
LONGEST_ARROW = 2.3  # in the points' standard deviations
ROOM_FOR_LABELS = 1.3  # times an arrow's length


def biplot(
    fit: PCAFit,
    data: Data,
    factors: tuple[int, int] = (1, 2),
    names: Sequence[Any] | None = None,
    colour: Sequence[Any] | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """The rows of `data` on two factors, counted from 1, with an arrow for each variable.

    `names` and `colour` have one value for each row. A Series is matched to the rows by its index.
    A name with no clear spot is left out.
    """
    from ..panels.figure import on_axes

    _check_factors(fit, factors)
    scores = fit.factors(data, keep=max(factors))
    names = _for_each_row(names, "names", data, len(scores))
    groups = groups_of(_for_each_row(colour, "colour", data, len(scores)), len(scores))
    plot = biplot_panel(fit, scores, factors, names, names is not None, groups)
    return on_axes(replace(plot, key_title=shortened(_name_of(colour, data))), ax)


def _for_each_row(values: Any, what: str, data: Data, count: int) -> Any:
    """what: their keyword, for a message."""
    if values is None:
        return None
    if is_series(values) or isinstance(values, Mapping):
        values = in_order_of(_index_to_match(data, values), values, what)
    if np.shape(values) != (count,):
        raise ValueError(f"{what} needs one value for each of the {count:,} rows.")
    return values


def _index_to_match(data: Data, values: Any) -> Any:
    """A Table has no index, but any one of its labels can serve as one."""
    if not isinstance(data, Table):
        return index_of(data)
    keys = set(values.keys())
    if keys == set(range(len(data.values))):  # pandas' mere count of the rows
        return None
    by_text = {str(key): key for key in keys}  # a label is text, even if the index was not
    for cells in data.labels.values():
        if all(str(cell) in by_text for cell in cells):
            return [by_text[str(cell)] for cell in cells]
    return index_of(data)


def _check_factors(fit: PCAFit, factors: Any) -> None:
    known = {i for i in np.ravel(factors) if isinstance(i, Integral) and 1 <= int(i) <= fit.rank}
    if np.shape(factors) != (2,) or len(known) != 2:
        raise ValueError(
            f"factors must be two different numbers from 1 to {fit.rank}, not {factors}."
        )


def _name_of(colour: Any, data: Data) -> object:
    """A Series has one, and so has a Table's label."""
    labels = data.labels if isinstance(data, Table) else {}
    name = next((name for name, cells in labels.items() if cells is colour), None)
    return name or getattr(colour, "name", None) or ""


def scree_plot(fit: PCAFit, test: ShuffleTest | None = None, ax: "Axes | None" = None) -> "Axes":
    """The eigenvalues in order and, given a `shuffle_test` of the same table, what chance gives."""
    from ..panels.figure import on_axes

    if test is not None and not _are_the_same(test.eigenvalues, fit.eigenvalues):
        raise ValueError(
            "The test has other eigenvalues. Use the same table and z_scores in both: "
            "by default pca has z_scores=False, and shuffle_test has z_scores=True."
        )
    return on_axes(scree_panel(fit, test, len(fit.eigenvalues)), ax)


def _are_the_same(one: Floats, other: Floats) -> bool:
    return one.shape == other.shape and np.allclose(one, other, rtol=1e-9, atol=0)


def scree_panel(fit: PCAFit, test: ShuffleTest | None, most: int) -> Plot:
    """most: how many eigenvalues to draw."""
    values = fit.eigenvalues[:most]
    ranks = np.arange(1, len(values) + 1)
    marks: list[Mark] = [
        Line(ranks, values, label="the data" if test else ""),
        Points(ranks, values, colour="variance", names=factor_names(len(values))),
    ]
    if test:
        label = "95% of shuffles lie below"
        marks.append(Line(ranks, test.threshold[:most], colour="choice", dashed=True, label=label))
    top = max(np.max(mark.y) for mark in marks) or 1
    return Plot(
        "",
        marks,
        x_limits=(0.5, len(values) + 0.5),
        y_limits=(-0.03 * top, 1.06 * top),
        x_label="factor",
        y_label="eigenvalue",
        shows=f"They begin {', '.join(number(value) for value in values[:3])}.",
    )


def biplot_panel(
    fit: PCAFit,
    scores: Floats,
    factors: tuple[int, int],
    names: Any,
    written: bool,
    groups: list[Group],
    most_arrows: int = MOST_ARROWS,
) -> Plot:
    """Points in standard deviations; arrows as loadings, all stretched alike.

    names: one for each row, or None. They show on hover, and beside the points too if `written`.
    """
    pair = np.subtract(factors, 1)
    deviations = np.sqrt(fit.eigenvalues[pair])
    points = scores[:, pair] / deviations
    if names is None:
        names = [""] * len(points)
    names = np.array([shortened(name) if written else str(name) for name in names], object)
    clouds = [
        Points(*points[rows].T, colour=colour, label=label, names=names[rows], written=written)
        for label, colour, rows in groups
    ]

    loadings = fit.eigenvectors[pair].T * deviations
    lengths = np.linalg.norm(loadings, axis=1)
    stretch = to_digits(LONGEST_ARROW / lengths.max(), 2)
    longest = np.argsort(-lengths, kind="stable")[:most_arrows].tolist()
    tips = stretch * loadings[longest]
    labels = shortened_apart([fit.names[j] for j in longest])
    arrows = [Arrow(*tip, colour="ink", label=x) for tip, x in zip(tips, labels, strict=True)]

    def limits(axis: int) -> Limits:
        return limits_of([points[:, axis], ROOM_FOR_LABELS * tips[:, axis], [-1, 1]])

    def axis_label(axis: int) -> str:
        return f"F{factors[axis]} ({percent(fit.variance_share[pair[axis]])}), standardised"

    which = "Arrows"
    if len(longest) < len(lengths):
        which = f"Longest {len(longest)} of {len(lengths):,}"
    return Plot(
        f"{which}: loadings × {trimmed(stretch)}",
        [*clouds, *arrows],
        x_limits=limits(0),
        y_limits=limits(1),
        x_label=axis_label(0),
        y_label=axis_label(1),
        square=True,
        shows=f"The longest arrows are {', '.join(labels[:3])}." if labels else "",
    )


def shortened(name: object) -> str:
    """By its middle, since long names often differ only at one end."""
    text = " ".join(str(name).split())
    half = LONGEST_LABEL // 2
    return text if len(text) <= LONGEST_LABEL else f"{text[:half]}…{text[1 - half :]}"


def shortened_apart(names: Sequence[str]) -> list[str]:
    """A name that would then be mistaken for another stays whole."""
    counts = Counter(map(shortened, names))
    return [shortened(name) if counts[shortened(name)] == 1 else name for name in names]
