"""Reading and analysing large tables, against pandas and scikit-learn."""

import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from pca_explainer import explore, find_dependencies, pca, read_table

from .report_line import Line, table_head, table_row

RUNS = 3

MOST_TIMES_READ_CSV = 4
MOST_TIMES_SCIKIT_LEARN = 1.5  # for a table that is no wider than it is tall
MOST_GB = 1.25
MOST_TIMES_FOR_TENFOLD_BLANKS = 15
MOST_TIMES_PCA_FOR_SPECTRA = 15
MOST_TIMES_PCA_FOR_ONE_RELATION = 2
MOST_TIMES_FOR_ANOTHER_TYPE = 2
MOST_SECONDS_TO_REFUSE = 1


class Cost(NamedTuple):
    """What `explore` takes in a new process."""

    seconds: float
    peak_gb: float


def time_ratio(ours: Callable[[], object], theirs: Callable[[], object]) -> float:
    """How many times as long one job takes as another. They take turns, and the best runs count.

    ours: the job to judge.
    theirs: the job to compare it with.
    """
    our_times = []
    their_times = []
    for _ in range(RUNS):
        our_times.append(timeit.timeit(ours, number=1))
        their_times.append(timeit.timeit(theirs, number=1))
    return min(our_times) / min(their_times)


def report() -> Iterator[Line]:
    """The two tables about large data, and the sentences under them. It needs Linux."""
    titles = ["Table", "`read_table` / `read_csv`", "`pca` / scikit-learn", "`explore`", "Peak"]
    yield Line(table_head(*titles))
    yield _large_file(rows=100_000, columns=20)
    yield _large_file(rows=1_000_000, columns=20)
    yield _large_file(rows=100, columns=20_000)
    yield from _finding_equations()
    yield _columns_of_other_types()
    yield _refusing_a_million_columns()
    yield _blank_rows()


def _large_file(rows: int, columns: int) -> Line:
    values = np.random.default_rng(0).normal(0, 10, (rows, columns)).round(3)
    values[:, -1] = (values[:, 0] + values[:, 1]).round(3)  # one exact relation
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        pd.DataFrame(values).add_prefix("v").to_csv(path, index=False)
        times_read_csv = time_ratio(partial(read_table, path), partial(pd.read_csv, path))
        cost = _explore_in_new_process(path)
    scikit_learn = PCA(svd_solver="full")
    times_scikit_learn = time_ratio(partial(pca, values), partial(scikit_learn.fit, values))

    text = table_row(
        f"{rows:,} × {columns:,}",
        f"{times_read_csv:.2f}",
        f"{times_scikit_learn:.2f}",
        f"{cost.seconds:.1f} s",
        f"{cost.peak_gb:.2f} GB",
    )
    reads_quickly = times_read_csv <= MOST_TIMES_READ_CSV
    fits_quickly = columns > rows or times_scikit_learn <= MOST_TIMES_SCIKIT_LEARN
    return Line(text, within_limits=reads_quickly and fits_quickly and cost.peak_gb < MOST_GB)


def _explore_in_new_process(path: Path) -> Cost:
    output = subprocess.check_output([sys.executable, "-m", "tools.time_explore", str(path)])
    seconds, peak_gb = output.split()
    return Cost(float(seconds), float(peak_gb))


def _finding_equations() -> Iterator[Line]:
    """The tables in which that costs most: with very many equations, or very many columns."""
    rng = np.random.default_rng(0)
    spectra = _spectra_of_six_bands(rng)
    related = rng.normal(size=(2000, 1000))
    related[:, -1] = related[:, 0] + related[:, 1]

    yield Line("\n| Table | Job | × `pca` |\n|---|---|--:|")
    yield _against_pca(
        "1,000 × 500 spectra of six bands",
        spectra,
        job=explore,
        most_times_pca=MOST_TIMES_PCA_FOR_SPECTRA,
    )
    yield _against_pca(
        "2,000 × 1,000 with one relation",
        related,
        job=find_dependencies,
        most_times_pca=MOST_TIMES_PCA_FOR_ONE_RELATION,
    )


def _spectra_of_six_bands(rng: np.random.Generator) -> NDArray[np.float64]:
    """Each row is a random mixture of the same six bell curves."""
    channels = np.linspace(0, 1, 500)
    centres = np.linspace(0.1, 0.9, 6)
    width = 0.1
    distances = (channels - centres[:, None]) / width
    bands: NDArray[np.float64] = np.exp(-(distances**2))
    amounts = rng.uniform(size=(1000, 6))
    return amounts @ bands


def _against_pca(
    name: str, values: NDArray[np.float64], job: Callable[[Any], object], most_times_pca: float
) -> Line:
    times_pca = time_ratio(partial(job, values), partial(pca, values))
    text = table_row(name, f"`{job.__name__}`", f"{times_pca:.1f}")
    return Line(text, within_limits=times_pca <= most_times_pca)


def _columns_of_other_types() -> Line:
    plain = pd.DataFrame(np.random.default_rng(0).normal(size=(100_000, 20)))
    plain[0] = (plain[0] > 0).astype(float)
    times = [
        time_ratio(partial(pca, plain.astype({0: kind})), partial(pca, plain))
        for kind in ("bool", "Int64")
    ]
    return Line(
        f"\nOne True/False column makes `pca` take {times[0]:.2f} times as long, "
        f"and one nullable column {times[1]:.2f} times.",
        within_limits=max(times) <= MOST_TIMES_FOR_ANOTHER_TYPE,
    )


def _refusing_a_million_columns() -> Line:
    row = b"1.5," * 999_999 + b"1\n"
    file = row * 3
    start = time.perf_counter()
    with suppress(ValueError):
        read_table(file)
    seconds = time.perf_counter() - start
    return Line(
        f"\nA file of a million columns is refused in {seconds:.2f} s.",
        within_limits=seconds < MOST_SECONDS_TO_REFUSE,
    )


def _blank_rows() -> Line:
    """As a spreadsheet exports them, under a small table."""

    def read_with(blank_rows: int) -> Callable[[], object]:
        return partial(read_table, b"a,b,c\n1,5,2\n4,2,8\n3,9,1\n" + b",,\n" * blank_rows)

    times = time_ratio(read_with(1_000_000), read_with(100_000))
    return Line(
        f"A million blank rows take {times:.1f} times as long as 100,000.",
        within_limits=times <= MOST_TIMES_FOR_TENFOLD_BLANKS,
    )
