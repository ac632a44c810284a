"""The frames that a page can show before it has Python: one move from a lab's start or stages."""

from pathlib import Path
from typing import Any

from pca_explainer.live.ahead import Frame, packed
from pca_explainer.live.inputs import State
from pca_explainer.live.page_lab import PageLab

from .assets import fingerprint

MOST_BYTES = 300_000  # in one file; a control whose frames would take more gets none
MOST_FRAMES = 400  # likewise
MOST_LETTERS = 20 * MOST_BYTES  # before compression: a phone must unpack and hold them


def write_frames(lab: PageLab, folder: Path) -> list[dict[str, Any]] | None:
    """From the start and from each stage, write a file for each control, and one for the presets.

    Return each one's `state`, with the files' names. A file that would be too large has None for
    its name. A lab that does not look ahead in JupyterLab gets no frames here either.
    """
    if not lab.looks_ahead or lab.state is None:
        return None
    return [_from_stage(lab, stage, folder) for stage in lab.stages(lab.state)]


def _from_stage(lab: PageLab, stage: State, folder: Path) -> dict[str, Any]:
    controls = [
        None if index in lab.dials else _write(lab, lab.along(index, stage, MOST_FRAMES), folder)
        for index in range(len(stage))
    ]
    presets = [state for state in lab.presets(stage) if state != lab.state]
    return {"state": stage, "controls": controls, "presets": _write(lab, presets, folder)}


def _write(lab: PageLab, states: list[State], folder: Path) -> str | None:
    if not states:
        return None
    frames = [Frame(state=state, html=lab.html_at(state)) for state in states]
    contents = packed(frames)
    letters = sum(len(frame["html"]) for frame in frames)
    if len(contents) > MOST_BYTES or letters > MOST_LETTERS:
        return None
    name = f"frames-{fingerprint(contents)}.pack"
    (folder / name).write_bytes(contents)
    return name
