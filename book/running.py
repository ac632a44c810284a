"""Runs each notebook twice: as JupyterLab would, and as its page will.

A lab is live only if both show the same. Any other is a still of what JupyterLab shows.
"""

import json
import os
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pca_explainer.live.saved import is_still

from .assets import fingerprint
from .chapters import Chapter, kind_of
from .commands import BOOK, copy_files, run_command, warn
from .samples import agree
from .statements import NO_FILE

NOT_LINKED = (
    "needs a file that no page links to, so it was not run. The page shows only what the cell was "
    "saved with. If the file may be public, link to it in the prose, as in [the table](marks.csv)."
)
NOT_COMPARED = (
    "the lab shows something else each time that it is drawn, so the build cannot check that the "
    "page will agree with JupyterLab."
)


class Fault(NamedTuple):
    """Why a lab is only a still."""

    cause: str  # in words that follow "since"; the page shows them too
    advice: str


CHANGED_LATER = Fault(
    "a later cell changes it, or a name that it uses",
    "Put any `.at(…)` in the lab's own cell, and give later variables names of their own.",
)
UNSEEDED = Fault(
    "its numbers are different on each run",
    "Give its generator a seed, as in np.random.default_rng(0).",
)
OTHER_NUMBERS = Fault(
    "a browser's Python gets other numbers for it",
    "There, NumPy's integers have 32 bits, and overflow past 2,147,483,647: use floats, as in "
    "np.array([…], float). An eigenvector's sign may differ too, unless it comes from pca().",
)


def run_chapters(
    chapters: list[Chapter], assets: Path, runtime: Path, linked: Iterable[Path] = ()
) -> None:
    """Find each one's labs, and write their frames and tables to `assets`.

    runtime: the folder that has the pages' Python.
    linked: the files that the prose links to, as paths from the notebooks' folder. The cells can
        read no others, since a lab's picture would publish them.
    """
    with tempfile.TemporaryDirectory() as beside, ThreadPoolExecutor(os.cpu_count()) as pool:
        copy_files(linked, chapters[0].path.parent, Path(beside))
        runs = [_Runs(each, assets.resolve(), runtime.resolve(), beside) for each in chapters]
        list(pool.map(_Runs.fill_in_chapter, runs))


class _Runs:
    """Of one chapter. Each has a process of its own, as it has its own kernel in JupyterLab."""

    def __init__(self, chapter: Chapter, assets: Path, runtime: Path, beside: str) -> None:
        self.chapter = chapter
        self.assets = assets
        self.runtime = runtime
        self.beside = beside
        self.cells = [cell for cell in chapter.program if cell["kind"] != "exercise"]

    def fill_in_chapter(self) -> None:
        chapter = self.chapter
        self.whole = self._as_in_jupyter(self.cells, self.assets)
        self._report_failures()
        chapter.labs = {lab_id: lab["view"] for lab_id, lab in self.whole["labs"].items()}
        live = [lab_id for lab_id, view in chapter.labs.items() if "inputs" in view]
        chapter.last_run = chapter.labs[live[-1]]["cell"] if live else ""

        tables = json.dumps(self.whole["tables"])
        if self.whole["tables"]:
            chapter.tables = f"tables-{fingerprint(tables.encode())}.json"
            (self.assets / chapter.tables).write_text(tables, encoding="utf-8")
        self.in_browser = self._as_in_browser(live, tables)
        chapter.problems = self.in_browser["problems"]

        for lab_id, view in chapter.labs.items():
            if lab_id not in live:
                self._warn_of_still(view, Fault(view["only_a_still"], "Use another control."))
            elif fault := self._fault_of(lab_id):
                self._warn_of_still(view, fault)
                still = {key: view[key] for key in ("cell", "title", "picture")}
                chapter.labs[lab_id] = still | {"only_a_still": fault.cause}
            elif not self.whole["labs"][lab_id]["samples"]:
                warn(f"{chapter.place_of(view['cell'])}: {NOT_COMPARED}")

    def _as_in_jupyter(self, cells: list[dict[str, Any]], *frames: Path) -> Any:
        script = ["-m", "book.as_in_jupyter", self.beside, *frames]
        output = run_command("python", *script, stdin=json.dumps(cells), cwd=BOOK.parent)
        return json.loads(output.splitlines()[-1])

    def _as_in_browser(self, live: list[str], tables: str) -> Any:
        samples = {lab_id: self.whole["labs"][lab_id]["samples"] for lab_id in live}
        request = {
            "cells": self.cells,
            "tables": tables,
            "last_run": self.chapter.last_run,
            "states": {lab_id: [x["state"] for x in each] for lab_id, each in samples.items()},
        }
        output = run_command("node", "as_in_browser.js", self.runtime, stdin=json.dumps(request))
        return json.loads(output.splitlines()[-1])

    def _report_failures(self) -> None:
        """Of the cells that fail even in JupyterLab, or that show a still and no lab."""
        with_labs = {lab["view"]["cell"] for lab in self.whole["labs"].values()}
        for cell in self.chapter.cells("code"):
            place = self.chapter.place_of(cell.id)
            fault = self.whole["problems"].get(cell.id)
            if fault == NO_FILE:
                warn(f"{place} {NOT_LINKED}")
            elif fault and kind_of(cell) == "lab":
                sys.exit(f"{place} fails, since {fault}.")
            elif fault:
                warn(f"{place} fails, since {fault}. The page shows its stored output.")
            elif cell.id not in with_labs and any(is_still(cell, x) for x in cell.outputs):
                warn(f"{place} is only a still, since the book runs labs, and not the explorer.")

    def _warn_of_still(self, view: dict[str, Any], fault: Fault) -> None:
        place = self.chapter.place_of(view["cell"])
        warn(f"{place}: the lab is only a still, since {fault.cause}. {fault.advice}".rstrip())

    def _fault_of(self, lab_id: str) -> Fault | None:
        lab = self.whole["labs"][lab_id]
        on_page = self.in_browser["labs"][lab_id]
        if "samples" not in on_page:
            missing = self.chapter.problems.get(lab["view"]["cell"], "a browser shows no lab there")
            return _lacking(on_page.get("problem", missing))
        if lab["is_changed_later"]:
            return CHANGED_LATER
        starts_alike = on_page["start"] == [each["start"] for each in lab["view"]["inputs"]]
        if starts_alike and _samples_agree(lab, on_page):
            return None

        if not _samples_agree(lab, self._again["labs"].get(lab_id)):
            return UNSEEDED
        if not _samples_agree(lab, self._up_to_last_lab["labs"].get(lab_id)):
            return CHANGED_LATER
        return self._skipped_line() or OTHER_NUMBERS

    @cached_property
    def _again(self) -> Any:
        return self._as_in_jupyter(self.cells)

    @cached_property
    def _up_to_last_lab(self) -> Any:
        return self._as_in_jupyter(self._cells_that_page_runs)

    @property
    def _cells_that_page_runs(self) -> list[dict[str, Any]]:
        return self.cells[: [cell["id"] for cell in self.cells].index(self.chapter.last_run) + 1]

    def _skipped_line(self) -> Fault | None:
        skipped = self.in_browser["skipped"]
        places = [
            f"{self.chapter.place_of(cell['id'])}, line {skipped[cell['id']]}"
            for cell in self._cells_that_page_runs
            if cell["id"] in skipped
        ]
        advice = (
            f"A browser must skip {'; '.join(places)}. If such a line draws random numbers, give "
            f"the lab a generator of its own. If not, look at its integers. {OTHER_NUMBERS.advice}"
        )
        return Fault(OTHER_NUMBERS.cause, advice) if places else None


def _lacking(cause: str) -> Fault:
    if cause == NO_FILE:
        return Fault(cause, "Read it with read_table, whose result the build sends with the page.")
    return Fault(cause, "A live lab can use only NumPy, ipywidgets and this package.")


def _samples_agree(one: Any, other: Any) -> bool:
    """Two runs of a lab. Either may have had time for fewer samples."""
    if other is None:
        return False
    pairs = zip(one["samples"], other["samples"], strict=False)
    return all(a["state"] == b["state"] and agree(a["panels"], b["panels"]) for a, b in pairs)
