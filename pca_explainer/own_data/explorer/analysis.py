"""From a source and the reader's choices to a Report. No widgets, and no words but for errors."""

from dataclasses import dataclass

import numpy as np

from ...data.table import Floats, Table
from ...maths.chance import ShuffleTest, chance_band
from ...maths.equations.equation import Dependence
from ...maths.equations.find import Search, search_for_dependencies
from ...maths.fit import PCAFit
from ...maths.pca import pca
from ..reading.errors import ask
from .choices import Choices
from .drift import Drift, find_drift
from .prepare import Prepared, prepare
from .source import Source
from .tails import LongTails, long_tails

MOST_EQUATIONS = 8
SHUFFLES = (199, 99, 39, 19)  # take the most that need no longer than this:
PATIENCE = 0.6  # seconds
CLIFF = 10  # an eigenvalue that is so many times the next may stand on a floor
FLAT = 3  # if that next one is within so many times the one that lies two further on


@dataclass(frozen=True, eq=False)
class Report:
    source: Source
    choices: Choices
    prepared: Prepared
    fit: PCAFit
    search: Search | None  # for equations; None if there are not two complete rows
    drift: Drift
    tails: LongTails
    shuffles: int  # 0 if they are waiting to be asked for
    test: ShuffleTest | None

    @property
    def table(self) -> Table:
        return self.prepared.table

    @property
    def equations(self) -> list[Dependence]:
        """A few more than MOST_EQUATIONS at most, besides constants."""
        return self.search.found if self.search else []

    @property
    def deviations(self) -> Floats:
        """In the original units."""
        return np.sqrt(self.fit.eigenvalues @ self.fit.eigenvectors**2) * self.fit.scale

    @property
    def above_floor(self) -> int | None:
        """How many eigenvalues stand on a plain floor of small ones, if there is one."""
        rows, columns = self.table.values.shape
        values = self.fit.eigenvalues[: min(rows - 1, columns)]
        for count in range(1, len(values) // 2 + 1):
            floor = values[count : count + 3]
            is_flat = len(floor) == 3 and floor[0] <= FLAT * floor[-1]
            is_last_cliff = values[count] <= CLIFF**2 * np.median(values[count:])
            if values[count - 1] > CLIFF * values[count] and is_flat and is_last_cliff:
                return count
        return None


def analyse(source: Source, choices: Choices) -> Report:
    """A ValueError says what to change."""
    plans = source.plans(choices.meanings)
    ask(source.questions(list(plans.values()), [plans[name] for name in choices.columns]))
    prepared = prepare(source, choices)
    table = prepared.table
    search = _search_for_equations(prepared)
    fit = pca(table, choices.z_scores)

    shuffles = _affordable_shuffles(*table.values.shape)
    if choices.shuffle and not shuffles:
        shuffles = SHUFFLES[-1]
    test = None
    if shuffles:
        _, threshold = chance_band(table.values, fit, shuffles)
        test = ShuffleTest(fit.eigenvalues, threshold)
    drift = find_drift(table, fit, search.found if search else [])
    return Report(source, choices, prepared, fit, search, drift, long_tails(table), shuffles, test)


def _search_for_equations(prepared: Prepared) -> Search | None:
    """From the complete rows: a filled gap would break an equation that the real numbers obey."""
    table = prepared.table
    if not prepared.is_complete.all():
        table = Table(table.values[prepared.is_complete], table.names, _own=True)
    return search_for_dependencies(table, MOST_EQUATIONS + 1) if len(table.values) > 1 else None


def _affordable_shuffles(n: int, N: int) -> int:
    """By a fixed estimate of the time, so that every machine gives the same answer."""
    least = min(n, N)
    seconds = 1e-9 * (15 * n * N + 0.03 * n * N * least + 0.15 * least**3)
    return next((count for count in SHUFFLES if count * seconds <= PATIENCE), 0)
