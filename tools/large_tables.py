"""Reading and analysing large tables, against pandas and scikit-learn."""

import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

from pca_explainer import pca, read_table

# VmHWM, because a child's ru_maxrss starts from its parent's.
EXPLORE = """
import re, sys, time
from pca_explainer import explore
start = time.perf_counter()
explorer = explore(sys.argv[1])
seconds = time.perf_counter() - start
explorer.controls["z_scores"].value = False
explorer.controls["missing"].value = "1.234"
explorer.figure()
print(seconds, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def ratio(ours: Callable[[], object], theirs: Callable[[], object]) -> float:
    """Of the best of three runs each, taken in turn."""
    times = np.array([[timeit.timeit(job, number=1) for job in (ours, theirs)] for _ in range(3)])
    return float(times[:, 0].min() / times[:, 1].min())


def report() -> Iterator[tuple[str, bool]]:
    """Lines of a Markdown table, each with whether it meets the bar. It needs Linux."""
    yield "| Table | `read_table` / `read_csv` | `pca` / scikit-learn | `explore` | Peak |", True
    yield "|---|--:|--:|--:|--:|", True
    for rows, columns in [(100_000, 20), (1_000_000, 20), (100, 20_000)]:
        values = np.random.default_rng(0).normal(0, 10, (rows, columns)).round(3)
        values[:, -1] = (values[:, 0] + values[:, 1]).round(3)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            pd.DataFrame(values).add_prefix("v").to_csv(path, index=False)
            reading = ratio(partial(read_table, path), partial(pd.read_csv, path))
            output = subprocess.check_output([sys.executable, "-c", EXPLORE, str(path)])
        seconds, peak_kib = map(float, output.split())
        peak = peak_kib * 1024 / 1e9
        fitting = ratio(partial(pca, values), partial(PCA(svd_solver="full").fit, values))
        yield (
            f"| {rows:,} × {columns:,} | {reading:.2f} | {fitting:.2f} | {seconds:.1f} s "
            f"| {peak:.2f} GB |",
            peak <= 1.5 and (columns > rows or (reading <= 4 and fitting <= 1.5)),
        )
