"""What a page has in place of a Jupyter kernel: its cells' variables, and their labs."""

import ast
import json
from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import IPython.display

from pca_explainer import Lab
from pca_explainer.live.page_lab import PageLab
from pca_explainer.live.saved import lab_id

from .statements import NO_FILE, evaluate, names_changed, statements_of


class PageKernel:
    """A browser's Python has few packages and no files, so some statements will fail.

    The rest still run. Whatever a failed one would have set is lost, so that nothing goes on with
    a stale value. A lab that needs none of it is none the worse.
    """

    def __init__(self) -> None:
        self.variables: dict[str, Any] = {"__name__": "__main__", "display": self._display}
        self.labs: dict[str, PageLab] = {}  # by id: their cell's, and then with -2, -3, …
        self.problems: dict[str, str] = {}  # a cell's id -> why its last failure happened
        self.skipped: dict[str, int] = {}  # a cell's id -> its first line that failed, but imports
        self._lost: dict[str, str] = {}  # a name -> why it has no value
        self._cell = ""
        self._shown: list[Lab] = []  # by that cell
        IPython.display.display = self._display

    def run(
        self, cell_id: str, source: str, rewrite: Callable[[ast.stmt], ast.stmt] = lambda same: same
    ) -> None:
        """Run a cell, and keep each lab that it displays, or has on its last line."""
        self._cell = cell_id
        self._shown = []
        try:
            statements = statements_of(source, cell_id)
        except SyntaxError as error:
            self.problems[cell_id] = self.cause_of(error)
            return

        value = None
        for statement in statements:
            changed = names_changed(statement)
            try:
                with redirect_stdout(StringIO()):  # the page shows the notebook's stored outputs
                    value = evaluate(rewrite(statement), cell_id, self.variables)
            except Exception as error:
                value = None
                self._lose(changed, self.cause_of(error))
                if not isinstance(statement, ast.Import | ast.ImportFrom):
                    self.skipped.setdefault(cell_id, statement.lineno)
        self._display(value)

    def cause_of(self, error: BaseException) -> str:
        """In words that follow "since". A lost name leads back to the failure that lost it."""
        match error:
            case NameError(name=name) if name in self._lost:
                return self._lost[name]
            case NameError() if self.problems:
                return f"it meets {_named(error)}, after {[*self.problems.values()][-1]}"
            case ModuleNotFoundError(name=str(module)):
                return f"it needs {module.partition('.')[0]}, which the book's Python lacks"
            case FileNotFoundError() | BaseException(__cause__=FileNotFoundError()):
                return NO_FILE
        return f"it meets {_named(error)}"

    def problem_with(self, lab: str, cell_id: str) -> str | None:
        """Why a lab that this cell should have shown is missing, or None if it is here."""
        return None if lab in self.labs else self.problems.get(cell_id, "its cell shows no lab")

    def answer(self, request_json: str) -> str:
        """A lab's next frame, as JSON.

        request_json: the `lab`, with the `moves` and `pointer` of `PageLab.frame`.
        """
        request = json.loads(request_json)
        return json.dumps(self.labs[request["lab"]].frame(request["moves"], request["pointer"]))

    def _lose(self, names: set[str], cause: str) -> None:
        self.problems[self._cell] = cause
        for name in names:
            self.variables.pop(name, None)
            self._lost[name] = cause

    def _display(self, *objects: object, **_options: object) -> None:
        for shown in objects:
            if isinstance(shown, Lab) and shown not in self._shown:
                self._shown.append(shown)
                self.labs[lab_id(self._cell, len(self._shown))] = PageLab(shown, self._cell)


def _named(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error).rstrip('.')}"
