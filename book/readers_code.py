"""Runs a reader's cell as a notebook would: after the earlier cells, in order, with any edits.

Each run starts with no variables, so that its result depends only on what is on the page.
"""

import builtins
import json
import linecache
import traceback
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import Any, NoReturn, NotRequired, TypedDict

import numpy as np

from pca_explainer.exercises.time_limit import OutOfTime, call_within
from pca_explainer.exercises.verdict import Verdict

from .kernel import PageKernel
from .overflow import WARNING, WATCHER, Watcher
from .statements import evaluate, names_needed, statements_of

THIS_CELL = "your code"
EARLIER_CELL = "your earlier code"
MOST_LETTERS = 20_000
MOST_SECONDS = 10  # for an earlier cell that the reader has edited
PAGE_LACKS = ModuleNotFoundError | FileNotFoundError


class Cell(TypedDict):
    id: str
    source: str  # as in the book
    kind: str  # its tag, such as "setup" or "exercise"
    edited: NotRequired[str]  # the reader's version


class _Printed(StringIO):
    """An endless loop that prints must not fill the memory."""

    def write(self, text: str) -> int:
        room = MOST_LETTERS - self.tell()
        if room > 0:
            super().write(text[:room] + "\n… and more." if len(text) >= room else text)
        return len(text)


def run(cells_json: str) -> str:
    """Run the last of these cells. Return its `output`, `error`, `note` and `isRight`, as JSON."""
    *earlier, cell = json.loads(cells_json)
    source = cell.get("edited", cell["source"])
    kernel = PageKernel()
    watcher = Watcher()
    kernel.variables |= {"help": _help, "input": _input, WATCHER: watcher}
    printed = _Printed()
    value = None
    error = ""
    notes = []
    with np.printoptions(), np.errstate():  # which puts them back afterwards
        try:
            notes += _run_earlier(_worth_running(earlier, source), kernel)
            kernel.variables["display"] = lambda *objects: print(*map(repr, objects), sep="\n")
            with redirect_stdout(printed), redirect_stderr(printed):
                value = _run_strictly(source, THIS_CELL, kernel.variables)
                if value is not None:
                    print(repr(value))
        except BaseException as raised:
            error = _report(raised)

    if watcher.has_seen_large_integers:
        notes.append(WARNING)
    is_right = isinstance(value, Verdict) and value.correct
    outcome = {"output": printed.getvalue(), "error": error, "note": "\n".join(notes)}
    return json.dumps(outcome | {"isRight": is_right})


def _worth_running(earlier: list[Cell], source: str) -> list[Cell]:
    """All of them, unless this cell stands by itself, as an exercise does. It need not wait."""
    uses_others = names_needed(statements_of(source, THIS_CELL)) - set(dir(builtins))
    is_page_edited = any("edited" in cell and cell["kind"] != "exercise" for cell in earlier)
    if uses_others or is_page_edited:
        return earlier
    return [cell for cell in earlier if cell["kind"] == "setup"]


def _run_earlier(cells: list[Cell], kernel: PageKernel) -> list[str]:
    """Return a note on each edit that fails. As in a notebook, the later cells can still run."""
    notes = []
    for cell in cells:
        if "edited" not in cell:
            kernel.run(cell["id"], cell["source"], kernel.variables[WATCHER].visit)
            continue
        try:
            with redirect_stdout(_Printed()):
                call_within(
                    MOST_SECONDS, _run_strictly, cell["edited"], EARLIER_CELL, kernel.variables
                )
        except OutOfTime:
            notes.append(f"An earlier cell that you edited was stopped after {MOST_SECONDS} s.")
        except (Exception, SystemExit) as raised:
            notes.append(f"An earlier cell that you edited failed:\n{_report(raised).rstrip()}")
    return notes


def _run_strictly(source: str, name: str, variables: dict[str, Any]) -> object:
    """Return the value of its last line, if that is an expression."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    value = None
    for statement in statements_of(source, name):
        value = evaluate(variables[WATCHER].visit(statement), name, variables)
    return value


def _help(*_subject: object) -> None:
    print("The book leaves out Python's help texts, to load faster. JupyterLite has them.")


def _input(*_prompt: object) -> NoReturn:
    raise NotImplementedError("The book has no box for input(). Type the value into your code.")


def _report(error: BaseException) -> str:
    """Python's own report, with only the reader's lines in it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename in (THIS_CELL, EARLIER_CELL)]
    lines = [f"In {frame.filename}, line {frame.lineno}:\n    {frame.line}\n" for frame in own[-3:]]
    lines += traceback.format_exception_only(error)
    if isinstance(error, PAGE_LACKS):
        lines.append("The book's Python has only NumPy and this course's package, and no files.")
    return "".join(lines)[:MOST_LETTERS]
