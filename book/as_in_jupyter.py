"""Runs a page's cells on this Python, as JupyterLab would, but with only the published files.

It reads the cells as JSON. It writes their problems, the tables that they read, and for each lab
its first view and its samples.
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

from pca_explainer.live.page_lab import PageLab

from . import tables
from .frames import write_frames
from .kernel import PageKernel
from .published_files import refuse_other_files
from .samples import Sample, Sketch, agree, sample, samples_along_controls, sketch


def _run(cells: list[dict[str, str]], frames: Path | None) -> dict[str, Any]:
    read = tables.record()
    kernel = PageKernel()
    as_shown: dict[str, tuple[Any, list[Sketch]]] = {}  # when each lab's own cell had run
    for cell in cells:
        kernel.run(cell["id"], cell["source"])
        for lab_id in kernel.labs.keys() - as_shown.keys():
            as_shown[lab_id] = _now(kernel.labs[lab_id])

    labs = {}
    for lab_id, lab in kernel.labs.items():
        lab.redraw()
        view = lab.first_view() | {"cell": lab.cell}
        labs[lab_id] = {"view": view, "samples": [], "is_changed_later": False}
        if "inputs" in view:
            view["frames"] = write_frames(lab, frames) if frames else None
            labs[lab_id] |= _evidence(lab, *as_shown[lab_id])
    return {"problems": kernel.problems, "tables": read, "labs": labs}


def _now(lab: PageLab) -> tuple[Any, list[Sketch]]:
    return lab.state, [sketch(panel) for panel in lab.panels]


def _evidence(lab: PageLab, first_state: Any, first_panels: list[Sketch]) -> dict[str, Any]:
    """A lab that shows something else each time that it is asked has no samples."""
    state, panels = _now(lab)
    samples: list[Sample] = samples_along_controls(lab, state)
    again = [samples[0], samples[-1]]
    if not all(agree(x["panels"], sample(lab, x["state"])["panels"]) for x in again):
        return {"is_changed_later": state != first_state}
    is_changed_later = state != first_state or not agree(panels, first_panels)
    return {"samples": samples, "is_changed_later": is_changed_later}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("beside", type=Path, help="a folder of the files that are published")
    parser.add_argument("frames", type=Path, nargs="?", help="the folder for the labs' frames")
    options = parser.parse_args()

    os.environ["MPLBACKEND"] = "svg"  # no window may open
    cells = json.load(sys.stdin)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):  # a cell may write files
        shutil.copytree(options.beside, folder, dirs_exist_ok=True)
        sys.path.append(folder)
        refuse_other_files(Path(folder), *filter(None, [options.frames]))
        results = _run(cells, options.frames)
    print("\n" + json.dumps(results))  # on a line of its own, whatever a lab has printed


if __name__ == "__main__":
    main()
