"""Reads a page's cells as JSON, runs them, and writes their problems and each lab's first view.

With --frames, they run as in a browser, with only its packages and no files.
With --beside, they run as in JupyterLab, but with only the files that are published.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from . import stand_ins
from .published_files import refuse_other_files

BROWSER_PACKAGES = {"book", "comm", "ipywidgets", "numpy", "pca_explainer", "traitlets"}
LACKING_SOMETHING = ImportError | NameError | OSError


class _OnlyBrowserPackages:
    """Refuses every other import. It takes effect from the front of sys.meta_path."""

    def find_spec(self, name: str, *_where: object) -> None:
        package = name.partition(".")[0]
        is_standard = package in sys.stdlib_module_names or package.startswith("_")
        if not is_standard and package not in BROWSER_PACKAGES:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def _run(cells: list[dict[str, str]], frames: Path | None) -> dict[str, Any]:
    from .frames import write_frames  # only now, after any stand-ins
    from .kernel import PageKernel

    kernel = PageKernel()
    for cell in cells:
        kernel.run(cell["id"], cell["source"])

    views = {}
    for lab_id, lab in kernel.labs.items():
        error = lab.error()
        if frames and isinstance(error, LACKING_SOMETHING):
            kernel.problems[lab.cell] = kernel.cause_of(error)
            continue
        views[lab_id] = lab.first_view() | {"cell": lab.cell}
        if frames and "inputs" in views[lab_id]:
            views[lab_id]["frames"] = write_frames(lab.lab, frames)
    return {"problems": kernel.problems, "views": views}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=Path, help="the folder to write the labs' frames to")
    parser.add_argument("--beside", type=Path, help="a folder of the files that are published")
    options = parser.parse_args()

    os.environ["MPLBACKEND"] = "svg"  # no window may open
    cells = json.load(sys.stdin)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):  # a cell may write files
        if options.beside:
            shutil.copytree(options.beside, folder, dirs_exist_ok=True)
            sys.path.append(folder)
        else:
            sys.meta_path.insert(0, _OnlyBrowserPackages())
            stand_ins.install()
        refuse_other_files(Path(folder), *filter(None, [options.frames]))
        results = _run(cells, options.frames)
    print("\n" + json.dumps(results))  # on a line of its own, whatever a lab has printed


if __name__ == "__main__":
    main()
