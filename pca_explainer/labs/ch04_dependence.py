"""Chapter 4: a linear relation is a zero eigenvalue."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Data, Floats, Table
from ..live.controls import slider, switch
from ..live.lab import Lab
from ..live.tables import for_lab, row_points
from ..maths.directions import direction, facing, perpendicular_pair, unit_length
from ..maths.equations.equation import Dependence
from ..maths.equations.find import search_for_dependencies
from ..maths.fit import PCAFit
from ..maths.pca import pca
from ..notation import counted, fixed, number
from ..panels import Arrow, Bars, Handle, Line, Matrix, Panel, Plot, Sentence
from ..panels.common import around_zero, eigenvalue_bars, log_limits, weight_bars
from ..panels.kinds import Mark

SOIL_COLUMNS = ("sand", "silt", "clay", "Celsius", "Fahrenheit")
RELATIONS = np.array([unit_length(np.array(a)) for a in ([1, 1, 1, 0, 0], [0, 0, 0, -1.8, 1])])


def two_dependencies() -> Lab:
    """Switch two relations on and off, and turn the eigenvectors of the zeros."""

    @cache
    def analysis(shares: bool, temperatures: bool) -> tuple[PCAFit, list[Sentence]]:
        table = _soil_samples(shares, temperatures)
        return pca(table), _equation_cards(table)

    def view(shares: bool, temperatures: bool, angle: float) -> Iterator[Panel]:
        fit, equations = analysis(shares, temperatures)
        zeros = len(SOIL_COLUMNS) - fit.rank
        last_two = fit.eigenvectors[-2:]
        if zeros == 2:
            last_two = perpendicular_pair(angle) @ _steady_basis(last_two)

        yield _plane_plot(last_two, is_tied=zeros == 2)
        yield eigenvalue_bars(fit.eigenvalues, (0.1, 1e3), width=380)
        yield weight_bars("Eigenvector v₄", SOIL_COLUMNS, last_two[0], more=True)
        yield weight_bars("Eigenvector v₅", SOIL_COLUMNS, last_two[1], more=True)
        yield from equations
        if zeros == 2:
            variances = " and ".join(fixed(v @ fit.covariance @ v) for v in last_two)
            yield Sentence(
                "2 zero eigenvalues. At this turn the variances along v₄ and v₅ are "
                f"{variances}: any turn will do."
            )
        else:
            yield Sentence(
                f"{counted(zeros, 'zero eigenvalue')}. With no tie, there is nothing to turn."
            )

    controls = {
        "shares": switch("shares add up to 100", True),
        "temperatures": switch("thermometers agree", True),
        "angle": slider("turn (°)", 35, 0, 180, 5),
    }
    stages = [{"shares": False}, {"temperatures": False}]
    return Lab(view, controls, title="Two relations at once", stages=stages, pure=True)


def _plane_plot(last_two: Floats, is_tied: bool) -> Plot:
    """v₄ and v₅, on the plane of the two relations. At a tie, all of its circle has no variance."""
    tips = np.round(last_two @ RELATIONS.T, 12)  # hover would show the round-off
    if not is_tied:
        tips = np.array([facing(tip, [1, 1]) for tip in tips])
    circle_x, circle_y = direction(np.arange(0, 361, 6))
    circle = Line(circle_x, circle_y, colour="grid")
    marks: list[Mark] = [
        replace(circle, colour="zero", label="variance 0 all round") if is_tied else circle,
        Arrow(*tips[0], label="v₄"),
        Arrow(*tips[1], label="v₅"),
    ]
    if is_tied:
        x, y = tips[0]
        marks.append(Handle(x, y, _to_turn, label="v₄"))
    return Plot(
        "The mixtures of the two relations",
        marks,
        x_limits=(-1.35, 1.35),
        y_limits=(-1.35, 1.35),
        x_label="amount of sand + silt + clay",
        y_label="amount of the thermometers' relation",
        square=True,
        shows="v₄ and v₅ can turn freely." if is_tied else "v₄ and v₅ are fixed.",
        width=440,
        height=365,
    )


def _to_turn(x: float, y: float) -> dict[str, float]:
    return {"angle": np.degrees(np.arctan2(abs(y), x))}  # the slider covers the upper half


def _soil_samples(shares_add_up: bool, thermometers_agree: bool) -> Table:
    """Made-up data with two relations, either of which noise can spoil."""
    draws = np.random.default_rng(2).normal([40, 30, 15, 0, 0], [9, 6, 5, 4, 6], (120, 5))
    sand, silt, celsius, clay_noise, fahrenheit_noise = draws.T
    clay = 100 - sand - silt
    if not shares_add_up:
        clay += clay_noise
    fahrenheit = 1.8 * celsius + 32
    if not thermometers_agree:
        fahrenheit += fahrenheit_noise
    return Table(np.column_stack([sand, silt, clay, celsius, fahrenheit]), SOIL_COLUMNS)


def _steady_basis(pair: Floats) -> Floats:
    """A basis of the same plane that does not depend on round-off, as a solver's choice does.

    It is made from the shadows on that plane of the two relations, which lie in it.
    """
    return np.asarray(RELATIONS @ pair.T @ pair)


def _exact_relations(table: Table) -> list[Dependence]:
    return [found for found in search_for_dependencies(table).found if found.kind == "exact"]


def _equation_cards(table: Table) -> list[Sentence]:
    equations = [str(relation) for relation in _exact_relations(table)]
    return [Sentence(text, title="Equation found") for text in equations or ["none"]]


def hidden_total(data: Data | None = None) -> Lab:
    """Tick columns in and out until a zero appears.

    data: a table of 2 to 10 columns; by default, the bike rentals.
    """
    whole = for_lab(load_dataset("bikes") if data is None else data)
    of_whole = pca(whole)
    eigenvalue_limits = log_limits(of_whole.eigenvalues)
    reach = 1.1 * abs(of_whole.factors(whole)[:, of_whole.rank - 1]).max()
    bars_height = 24 * len(whole.names) + 60
    largest_variance = whole.values.var(axis=0).max()
    matrix_width = max(454, 62 * len(whole.names) + 70)

    def view(**ticked: bool) -> Iterator[Panel]:
        names = [name for name in whole.names if ticked[name]]
        if not names:
            yield Sentence("Tick at least one column.")
            return
        table = whole.select(*names)
        fit = pca(table)

        yield _last_of_rows_plot(whole, fit.factors(table)[:, -1], fit.eigenvalues[-1], reach)
        yield weight_bars("Its weights", names, fit.eigenvectors[-1], width=380, height=bars_height)
        yield eigenvalue_bars(fit.eigenvalues, eigenvalue_limits, more=True)
        yield Matrix(
            "Covariance matrix C",
            names,
            fit.covariance,
            limit=largest_variance,
            width=matrix_width,
            more=True,
        )
        yield from _equation_cards(table)
        yield _about_the_smallest_eigenvalue(table, fit)

    # One term of each relation starts unticked, to leave something to find.
    hidden = {_term_to_hide(relation) for relation in _exact_relations(whole)}
    controls = {name: switch(name, name not in hidden) for name in whole.names}
    all_ticked = dict.fromkeys(whole.names, True)
    return Lab(view, controls, title="Find the hidden total", stages=[all_ticked], pure=True)


def _last_of_rows_plot(table: Table, factor: Floats, variance: float, reach: float) -> Plot:
    rows = np.arange(1, len(factor) + 1)
    return Plot(
        "The last factor, from its mean",
        [row_points(table, rows, factor, "variance" if variance else "zero")],
        x_limits=(0.5, len(rows) + 0.5),
        y_limits=around_zero(factor, reach),
        x_label="row",
        shows="It wobbles." if variance else "It is flat.",
        width=540,
        height=260,
    )


def _term_to_hide(relation: Dependence) -> str:
    """The last but one, since the last is usually the total. A constant column has only itself."""
    terms = list(relation.coefficients)
    return terms[-2] if len(terms) > 1 else terms[0]


def _about_the_smallest_eigenvalue(table: Table, fit: PCAFit) -> Sentence:
    zeros = len(fit.names) - fit.rank
    if zeros == 0:
        smallest = number(fit.eigenvalues[-1])
        return Sentence(f"The smallest eigenvalue is {smallest}, so no relation holds exactly.")
    if not _exact_relations(table):
        rows = counted(len(np.unique(table.values, axis=0)), "different row")
        return Sentence(f"The smallest eigenvalue is exactly 0, but only since there are {rows}.")
    meaning = "the relation" if zeros == 1 else "a mixture of the relations"
    return Sentence(f"The smallest eigenvalue is exactly 0, and its eigenvector is {meaning}.")


def flat_cloud(data: Data | None = None) -> Lab:
    """Turn a cloud until it is seen edge on. Its last eigenvector is called a.

    data: a table of 3 columns; by default, the three counts of bike rentals.
    """
    if data is None:
        data = load_dataset("bikes").select("casual", "registered", "total")
    table = for_lab(data, least=3, most=3)
    fit = pca(table)
    factors = fit.factors(table)
    deviations = np.sqrt(fit.eigenvalues)

    def view(turn: float, tilt: float) -> Iterator[Panel]:
        screen = _screen(turn, tilt)
        widest, narrowest = _spreads_on(screen, deviations)
        angle_to_a = np.degrees(np.arccos(np.cos(np.radians(turn)) * np.cos(np.radians(tilt))))

        yield _cloud_plot(table, fit, factors, screen)
        yield weight_bars(
            "a, the last eigenvector", table.names, fit.eigenvectors[2], height=150, more=True
        )
        yield Bars(
            "Standard deviation on screen",
            ["widest way", "narrowest way"],
            np.array([widest, narrowest]),
            limits=(0, deviations[0]),
            colour="variance",
            height=130,
            more=True,
        )
        if narrowest:
            shape = f"The cloud's narrowest spread is {number(narrowest)}."
        elif widest:
            shape = "The cloud is a line."
        else:
            shape = "The cloud is a point."
        yield Sentence(f"You are looking at {angle_to_a:.0f}° to a. {shape}")

    controls = {
        "turn": slider("turn (°)", 30, -90, 90, 1),
        "tilt": slider("tilt (°)", 20, -90, 90, 1),
    }
    return Lab(view, controls, title="Look along the flat", pure=True)


def _screen(turn: float, tilt: float) -> Floats:
    """Two rows: across and up, in terms of v₁, v₂ and a. Unturned, a points at the reader."""
    cos_turn, sin_turn = direction(turn)
    cos_tilt, sin_tilt = direction(tilt)
    across = [cos_turn, -sin_tilt * sin_turn, cos_tilt * sin_turn]
    up = [0, cos_tilt, sin_tilt]
    return np.round([across, up], 15)  # so that cos 90° is exactly 0


def _spreads_on(screen: Floats, deviations: Floats) -> Floats:
    """The standard deviations of the cloud's shadow, the widest way and the narrowest."""
    relative = np.linalg.svd(screen * deviations / deviations[0]).S
    return np.asarray(deviations[0] * relative.round(12))  # so that a line has no width at all


def _cloud_plot(table: Table, fit: PCAFit, factors: Floats, screen: Floats) -> Plot:
    reach = np.linalg.norm(factors, axis=1).max()
    length = 0.8 * reach  # of every arrow, when it lies in the screen
    axis_tips = (length * screen @ fit.eigenvectors).T
    axes = [
        Arrow(x, y, colour="ink", label=name)
        for name, (x, y) in zip(table.names, axis_tips, strict=True)
    ]
    rim_x, rim_y = length * direction(np.arange(0, 361, 6))
    a_x, a_y = length * screen[:, 2]

    def to_controls(x: float, y: float) -> dict[str, float]:
        depth = np.sqrt(max(0, length**2 - x**2 - y**2))  # a's tip stays on a sphere
        return {
            "turn": np.degrees(np.arctan2(x, depth)),
            "tilt": np.degrees(np.arctan2(y, np.hypot(x, depth))),
        }

    limits = (-1.05 * reach, 1.05 * reach)
    return Plot(
        "The rows, from the mean, as you see them",
        [
            row_points(table, *screen @ factors.T),
            Line(rim_x, rim_y, colour="choice", dashed=True),
            *axes,
            Arrow(a_x, a_y, colour="zero", label="a"),
            Handle(a_x, a_y, to_controls, label="a"),
        ],
        x_limits=limits,
        y_limits=limits,
        square=True,
        shows="A flat cloud, which is a line when it is seen at right angles to a.",
        width=620,
        height=410,
    )
