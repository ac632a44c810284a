"""The one memory of a reader's choices. docs/your-data.md has the form of its file."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from . import saving

FILE = Path("pca-explorer.json")
FORMAT = 1


class Remembered(NamedTuple):
    """One analysis."""

    kind: str  # "path", "dataset", or "data" for a table that was passed in code
    table: str  # that path, or that bundled set's name
    keywords: dict[str, Any]  # of `explore`
    fingerprint: str  # of the file, as it was
    columns: str = ""  # a fingerprint of its columns' names, if they had any
    lines: list[int] | None = None  # where the rows that were left out lie in the file

    @property
    def name(self) -> str:
        name = Path(self.table).name
        return f"{name}, sheet {self.keywords['sheet']}" if "sheet" in self.keywords else name

    @property
    def choices(self) -> dict[str, Any]:
        """The keywords, less the one that only says which table this is."""
        return {key: value for key, value in self.keywords.items() if key != "sheet"}

    def is_of(self, kind: str, table: str) -> bool:
        if kind == self.kind == "path":
            return _whole(table) == _whole(self.table)
        return (kind, table) == (self.kind, self.table)


def _whole(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))


class Memory:
    """Analyses, the newest first. What may not or cannot be written lasts as long as this does."""

    def __init__(self) -> None:
        self.problem = ""  # why the file was last of no use
        self._unwritten: list[Remembered] = []

    def recall(self) -> list[Remembered]:
        try:
            return self._unwritten + ([] if saving.is_shared() else _read())
        except ValueError as error:
            self.problem = str(error)
            return self._unwritten

    def keep(self, analysis: Remembered, replaces: Remembered | None) -> None:
        """replaces: the analysis that this one was made from. No other choices are ever lost."""

        def is_outdated(other: Remembered) -> bool:
            is_same_table = other.is_of(analysis.kind, analysis.table)
            is_same_sheet = other.keywords.get("sheet") == analysis.keywords.get("sheet")
            adds_nothing = other.choices in ({}, analysis.choices)
            return other == replaces or (is_same_table and is_same_sheet and adds_nothing)

        self._unwritten = [each for each in self._unwritten if not is_outdated(each)]
        if analysis.kind != "data" and not saving.is_shared():
            try:
                # The file is read afresh, since another notebook may have added to it.
                _write([analysis, *(each for each in _read() if not is_outdated(each))])
                self.problem = ""
                return
            except (OSError, ValueError) as error:
                self.problem = str(error)
        self._unwritten.insert(0, analysis)


def _read() -> list[Remembered]:
    """A ValueError says why the file cannot be used."""
    try:
        stored = json.loads(FILE.read_bytes())
        analyses = [Remembered(**each) for each in stored["analyses"]]
        is_known = stored["format"] == FORMAT and all(map(_is_sound, analyses))
    except FileNotFoundError:
        return []
    except (OSError, ValueError, TypeError, KeyError):
        is_known = False
    if not is_known:
        raise ValueError(f"{FILE} is damaged, or is from a newer version. Rename it or delete it.")
    return analyses


def _is_sound(analysis: Remembered) -> bool:
    has_table = analysis.kind in ("path", "dataset") and isinstance(analysis.table, str)
    return has_table and isinstance(analysis.keywords, dict)


def _write(analyses: list[Remembered]) -> None:
    stored = {"format": FORMAT, "analyses": [each._asdict() for each in analyses]}
    draft = FILE.with_name(f".{FILE.name}.{os.getpid()}")
    try:
        draft.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
        draft.replace(FILE)  # so that a crash leaves the old file or the new, and never half
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):
        saving.hide_from_git(Path(), FILE.name)
