"""Chapter 9: groups of like columns make a few factors enough, whatever their causes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..data.table import Floats
from ..live.controls import menu, slider
from ..live.lab import Lab
from ..notation import counted, fixed, percent
from ..panels import Line, Panel, Plot, Points, Sentence
from ..panels.kinds import GROUPS as COLOURS

COLUMNS = 100
GROUPS = 4
GROUP_OF_COLUMN = np.arange(COLUMNS) * GROUPS // COLUMNS
IN_ONE_GROUP = np.equal.outer(GROUP_OF_COLUMN, GROUP_OF_COLUMN)
MOST_FACTORS = 25  # on the plot
WIDEST_BUMP = 0.2
DRAWS = np.random.default_rng(3).standard_normal((3, COLUMNS + GROUPS))


class Population(NamedTuple):
    """A kind of table. Its covariance matrix is worked out, so that no figure is luck."""

    C: Floats
    rows: Floats  # a few, to draw
    reach: float  # of the axis that they are drawn on


def neighbours() -> Lab:
    """Make 100 columns more or less alike, and compare the share kept with the floor of 9.6."""

    def view(table: str, alike: float) -> Iterator[Panel]:
        population = TABLES[table](alike)
        eigenvalues = np.linalg.eigvalsh(population.C)[::-1]
        kept = eigenvalues.cumsum() / eigenvalues.sum()
        needed = int((kept.round(9) < 0.95).sum()) + 1  # some tables reach 95% exactly
        least = _least_correlation_in_a_group(population.C)

        yield _rows_plot(population)
        yield _share_plot(kept, max(least, 0))
        promise = f"must keep {percent(least)}" if least >= 0.005 else "are promised nothing"
        yield Sentence(
            f"Within each quarter of the columns, the least correlation is {fixed(least)}. "
            f"So {GROUPS} factors {promise}. They keep {percent(kept[GROUPS - 1])}, "
            f"and 95% takes {counted(needed, 'factor')}."
        )

    controls = {
        "table": menu("table", list(TABLES), 230),
        "alike": slider("how alike", 0.5, 0.05, 1, 0.05, width=340),
    }
    presets = {
        "100 causes": {"table": "totals", "alike": 1},
        "1 cause": {"table": "bump", "alike": 0.1},
    }
    return Lab(
        view, controls, title="Columns alike", presets=presets, stages=presets.values(), pure=True
    )


def _groups(alike: float) -> Population:
    """Each column is its group's shared part, plus a part of its own."""
    shared = np.eye(GROUPS)[GROUP_OF_COLUMN]
    A = np.hstack([np.sqrt(alike) * shared, np.sqrt(1 - alike) * np.eye(COLUMNS)])
    return Population(A @ A.T, DRAWS @ A.T, reach=4)


def _totals(alike: float) -> Population:
    """Each column is a fresh step, plus `alike` times the one before: at 1, a running total."""
    steps_ago = np.subtract.outer(np.arange(COLUMNS), np.arange(COLUMNS))
    A = np.tril(alike ** abs(steps_ago))
    rows = DRAWS[:, :COLUMNS] @ A.T
    return Population(A @ A.T, rows, reach=1.1 * abs(rows).max())


def _bump(alike: float) -> Population:
    """Each row is one bump. Its only cause is its place, which is evenly spread from 0 to 1."""
    places = np.linspace(0, 1, 401)
    distances = np.subtract.outer(places, np.linspace(0, 1, COLUMNS))
    rows = np.exp(-((distances / (WIDEST_BUMP * alike)) ** 2) / 2)
    return Population(np.cov(rows.T), rows[[80, 180, 320]], reach=1.1)


TABLES = {"groups": _groups, "totals": _totals, "bump": _bump}


def _least_correlation_in_a_group(C: Floats) -> float:
    deviations = np.sqrt(C.diagonal())
    return float((C / np.outer(deviations, deviations))[IN_ONE_GROUP].min())


def _rows_plot(population: Population) -> Plot:
    columns = np.arange(1, COLUMNS + 1)
    rows = zip(population.rows, COLOURS, strict=False)
    return Plot(
        "Three rows of the table",
        [Line(columns, row, colour=colour) for row, colour in rows],
        x_limits=(1, COLUMNS),
        y_limits=(-population.reach, population.reach),
        x_ticks={column: str(column) for column in (1, 25, 50, 75, 100)},
        x_label="column",
        shows="The more alike the columns, the smoother each row.",
        width=465,
        height=290,
    )


def _share_plot(kept: Floats, floor: float) -> Plot:
    counts = np.arange(1, MOST_FACTORS + 1)
    return Plot(
        "Share of the variance (%)",
        [
            Line(counts, 100 * kept[:MOST_FACTORS], label="kept"),
            Line([GROUPS, MOST_FACTORS], 100 * floor, colour="choice", dashed=True, label="floor"),
            Points(GROUPS, 100 * kept[GROUPS - 1], colour="variance", names=[f"{GROUPS} factors"]),
        ],
        x_limits=(0, MOST_FACTORS),
        y_limits=(-4, 104),
        x_label="factors kept, M",
        shows=f"From {GROUPS} factors on, the share kept never falls below the floor.",
        width=465,
        height=290,
    )
