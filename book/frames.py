"""The frames that a page can show before it has Python: one move from a lab's start or stages."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pca_explainer import Lab
from pca_explainer.live.ahead import Frame, packed
from pca_explainer.live.inputs import State
from pca_explainer.panels.kinds import DialledLine, Plot

from .assets import fingerprint

MOST_BYTES = 300_000  # in one file; a control whose frames would take more gets none
MOST_FRAMES = 400  # likewise
MOST_LETTERS = 20 * MOST_BYTES  # before compression: a phone must unpack and hold them


def write_frames(lab: Lab, folder: Path) -> list[dict[str, Any]] | None:
    """From the start and from each stage, write a file for each control, and one for the presets.

    Return each one's `state`, with the files' names. A file that would be too large has None for
    its name. A lab that is not pure gets no frames.
    """
    start = lab._page.state()
    if not lab._pure or start is None:
        return None
    stages = [_after(start, lab._page.moves(values)) for values in lab._stages]
    return [_from_stage(lab, state, folder) for state in [start, *stages]]


def _from_stage(lab: Lab, stage: State, folder: Path) -> dict[str, Any]:
    plots = [panel for panel in lab._panels if isinstance(panel, Plot)]
    lines = [mark for plot in plots for mark in plot.marks if isinstance(mark, DialledLine)]
    dials = {name for line in lines for name in line.per_unit}  # the page turns those itself

    controls = []
    for index, (name, each) in enumerate(lab._page.inputs.items()):
        stops = [] if name in dials else each.stops(MOST_FRAMES)
        controls.append(_write(lab, [_after(stage, [(index, held)]) for held in stops], folder))
    presets = [_after(stage, lab._page.moves(values)) for values in lab._presets.values()]
    moved = [state for state in presets if state != lab._page.state()]
    return {"state": stage, "controls": controls, "presets": _write(lab, moved, folder)}


def _after(state: State, moves: Iterable[tuple[int, Any]]) -> State:
    after = list(state)
    for index, held in moves:
        after[index] = held
    return after


def _write(lab: Lab, states: list[State], folder: Path) -> str | None:
    if not states or lab._allowance.reach == 0:  # as in JupyterLab, a slow lab does without
        return None
    frames = [Frame(state=state, html=lab._html_at(state)) for state in states]
    contents = packed(frames)
    letters = sum(len(frame["html"]) for frame in frames)
    if len(contents) > MOST_BYTES or letters > MOST_LETTERS:
        return None
    name = f"frames-{fingerprint(contents)}.pack"
    (folder / name).write_bytes(contents)
    return name
