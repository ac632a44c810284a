"""Plant each known fault in a copy of the package, and see a test fail. No stored output helps."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]


class Fault(NamedTuple):
    name: str
    file: str  # within the package
    right: str  # text that the file holds
    wrong: str  # what to put in its place
    tests: str  # the part of tests/ that should notice


FAULTS = [
    Fault(
        "y flipped, live",
        "panels/html/frame.py",
        right="self.top - np.ravel(y)",
        wrong="np.ravel(y) - self.bottom",
        tests="panels",
    ),
    Fault(
        "y flipped, in figures",
        "panels/figure/plot.py",
        right="ylim=y_limits",
        wrong="ylim=y_limits[::-1]",
        tests="panels",
    ),
    Fault(
        "x and y swapped, live",
        "panels/html/marks.py",
        right="xs, ys = coordinates(points)",
        wrong="ys, xs = coordinates(points)",
        tests="panels",
    ),
    Fault(
        "x and y swapped, in a large cloud",
        "panels/html/marks.py",
        right="cloud_x, cloud_y = ",
        wrong="cloud_y, cloud_x = ",
        tests="panels",
    ),
    Fault(
        "sign colours swapped, live",
        "panels/html/matrix.py",
        right="sign_colour(value)",
        wrong="sign_colour(-value)",
        tests="panels",
    ),
    Fault(
        "sign colours swapped, in figures",
        "panels/figure/matrix.py",
        right="Colormap(tints)",
        wrong="Colormap(tints[::-1])",
        tests="panels",
    ),
    Fault(
        "zero threshold × 1,000",
        "maths/precision/compressed.py",
        right="16 * EPS",
        wrong="16e3 * EPS",
        tests="maths",
    ),
    Fault(
        "centring once",
        "maths/pca.py",
        right="centred -= slip",
        wrong="slip *= 0",
        tests="maths",
    ),
    Fault(
        "Pᵀ for P",
        "labs/ch05_reduction.py",
        right="fit.eigenvectors @ a",
        wrong="fit.eigenvectors.T @ a",
        tests="labs",
    ),
    Fault(
        "Ca drawn as a",
        "labs/ch02_eigenvectors.py",
        right="_shadow_plot(cloud, a, C @ a)",
        wrong="_shadow_plot(cloud, a, a)",
        tests="labs",
    ),
    Fault(
        "a floor from the greatest correlation",
        "labs/ch09_neighbours.py",
        right="[IN_ONE_GROUP].min()",
        wrong="[IN_ONE_GROUP].max()",
        tests="labs",
    ),
    Fault(
        "a planted relation read with the wrong sign",
        "labs/ch04_planting.py",
        right="(-v[:-1] / v[-1])",
        wrong="(v[:-1] / v[-1])",
        tests="labs/test_lecturers_table.py",
    ),
    Fault(
        "biplot coloured from the wrong rows",
        "own_data/explorer/pictures.py",
        right="colours[rows - 1]",
        wrong="colours[: len(rows)]",
        tests="own_data/explorer",
    ),
    Fault(
        "loadings × λ",
        "own_data/explorer/pictures.py",
        right="np.sqrt(fit.eigenvalues[:MOST_LOADINGS, None])",
        wrong="fit.eigenvalues[:MOST_LOADINGS, None]",
        tests="own_data/explorer",
    ),
    Fault(
        "a detection limit taken whole",
        "own_data/reading/conversion.py",
        right="column.values / 2",
        wrong="column.values",
        tests="own_data/reading/test_cells_to_numbers.py",
    ),
    Fault(
        "a call that forgets the logarithms",
        "own_data/explorer/keywords.py",
        right="for name in choices.log if name in analysed",
        wrong="for name in ()",
        tests="own_data/explorer/test_again.py",
    ),
    Fault(
        "an update with no backup",
        "cli/copies.py",
        right="backup = _back_up(path)",
        wrong="backup = path",
        tests="cli/test_copies.py",
    ),
]


def first_failure(fault: Fault) -> str | None:
    """The name of the first test that fails with the fault planted."""
    with tempfile.TemporaryDirectory() as folder:
        for part in ("pca_explainer", "book", "tests", "tools", "notebooks"):
            shutil.copytree(ROOT / part, Path(folder, part))
        _plant(fault, Path(folder, "pca_explainer", fault.file))
        result = subprocess.run(
            [sys.executable, "-m", "pytest", "-xq", f"tests/{fault.tests}"],
            cwd=folder,
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
            capture_output=True,
            text=True,
        )
    for line in result.stdout.splitlines():
        if line.startswith("FAILED"):
            return line.split()[1]
    return None


def _plant(fault: Fault, file: Path) -> None:
    text = file.read_text(encoding="utf-8")
    if fault.right not in text:
        sys.exit(f"{fault.file} no longer holds {fault.right!r}.")
    file.write_text(text.replace(fault.right, fault.wrong), encoding="utf-8")


def main() -> None:
    survivors = []
    for fault in FAULTS:
        test = first_failure(fault)
        print(f"{fault.name}: {test or 'SURVIVES'}", flush=True)
        if test is None:
            survivors.append(fault)
    sys.exit(len(survivors))


if __name__ == "__main__":
    main()
