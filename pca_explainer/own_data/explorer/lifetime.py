"""An explorer lasts until its cell is run again, or for as long as the reader's code holds it."""

from typing import Any

from IPython.core.getipython import get_ipython

_MADE_BY_CELL: dict[object, tuple[object, list[object]]] = {}  # a cell -> its run, and what it made


def hold_for_cell(explorer: object) -> None:
    """Its page may be on show, though no variable holds it."""
    _MADE_BY_CELL.setdefault(_cell(), (_run(), []))[1].append(explorer)


def let_go_of_last_run() -> None:
    """Of the explorers that the running cell made before. Their pages have just been cleared."""
    cell = _cell()
    run, explorers = _MADE_BY_CELL.get(cell, (None, []))
    if cell is None or run == _run():
        return
    _MADE_BY_CELL.pop(cell, None)
    for explorer in explorers:
        _drop_from_history(explorer)


def _request() -> dict[str, Any]:
    """The message that asked for the present run. It is empty outside a notebook."""
    kernel: Any = getattr(get_ipython(), "kernel", None)
    return dict(kernel.get_parent() or {}) if hasattr(kernel, "get_parent") else {}


def _cell() -> object:
    return _request().get("metadata", {}).get("cellId")


def _run() -> object:
    return _request().get("header", {}).get("msg_id")


def _drop_from_history(explorer: object) -> None:
    """IPython keeps each cell's last value: in Out, as _12, and as _, __ or ___."""
    shell: Any = get_ipython()
    outputs = shell.user_ns.get("_oh", {})
    numbers = [number for number, value in outputs.items() if value is explorer]
    for number in numbers:
        del outputs[number]
    for name in ["_", "__", "___", *(f"_{number}" for number in numbers)]:
        for names in (shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook)):
            if names.get(name) is explorer:
                names[name] = ""
    if getattr(shell.last_execution_result, "result", None) is explorer:
        shell.last_execution_result = None
