"""Runs a page's cells as the page will. as_in_browser.js runs this, in the browser's own Python."""

import json
from typing import Any

from . import tables
from .kernel import PageKernel
from .samples import sample

LACKING_SOMETHING = ImportError | NameError | OSError


def run(request_json: str) -> str:
    """Return the cells' `problems` and `skipped` lines, and each lab's `samples` or `problem`.

    request_json: the `cells`, the `tables` as JSON, and the `states` at which to sample each lab.
        The labs are sampled after the cell `last_run`, since the page runs no more for them.
    """
    request = json.loads(request_json)
    tables.replay(request["tables"])
    kernel = PageKernel()
    labs = {}
    for cell in request["cells"]:
        kernel.run(cell["id"], cell["source"])
        if cell["id"] == request["last_run"]:
            labs = {name: _outcome(kernel, name, x) for name, x in request["states"].items()}
    return json.dumps({"problems": kernel.problems, "skipped": kernel.skipped, "labs": labs})


def _outcome(kernel: PageKernel, lab_id: str, states: list[Any]) -> dict[str, Any]:
    if lab_id not in kernel.labs:
        return {}
    lab = kernel.labs[lab_id]
    error = lab.redraw()
    if isinstance(error, LACKING_SOMETHING):
        return {"problem": kernel.cause_of(error)}
    return {"start": lab.state, "samples": [sample(lab, state) for state in states]}
