"""How choices come back: to the same file, to another sheet and back, or to a corrected copy.

The earlier choices hold wherever they still fit. Each one that does not is named.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ..reading.errors import problem_in
from . import saving
from .controls import Controls
from .file import COUNT_LINES, SETTINGS, File
from .keywords import FOR_CELLS, FOR_ROLES, choices_from
from .memory import Memory, Remembered
from .prepare import prepare
from .source import ReadSource, Source, fingerprint_of_columns

CHANGED = "The file has changed, so its rows may have moved."
READ_OTHERWISE = "The table is now read in another way, with other rows."
# A choice is tried after those that it depends on. A logarithm depends on them all.
ORDER = (*FOR_CELLS, *(key for key in FOR_ROLES if key != "log"), "leave_out", "gaps", "log")


class Misfit(NamedTuple):
    """An earlier choice that was not applied."""

    keywords: dict[str, Any]
    reason: str


def versions_of(file: File, memory: Memory) -> list[Remembered]:
    """Its own analyses, and then those of other uploads under its name. The newest comes first."""
    analyses = [each for each in memory.recall() if each.kind == "path"]
    own = [each for each in analyses if each.is_of("path", file.address)]
    uploads = [each for each in analyses if saving.are_versions(each.table, file.address)]
    return own + [each for each in uploads if each not in own]


def earlier_for(file: File, memory: Memory) -> Remembered | None:
    """The analysis to take the choices from, for the file as its controls now read it."""
    columns = fingerprint_of_columns(file.read())
    alike = [each for each in memory.recall() if columns and each.columns == columns]
    return next(iter([*of_sheet(file, versions_of(file, memory)), *alike]), None)


def of_sheet(file: File, analyses: list[Remembered]) -> list[Remembered]:
    """Those that are of the sheet that was last opened. A file with one table has no other."""
    if not file.grid or len(file.grid.sheets) < 2:
        return analyses
    usual = file.grid.usual_sheet
    return [each for each in analyses if each.keywords.get("sheet", usual) == file.grid.sheet]


def restore_settings(file: File, earlier: Remembered, is_own: bool) -> list[Misfit]:
    """Have the file read as it was, as far as that is safe.

    is_own: whether `earlier` is of this file, or of a version of it.
    """
    settings = {key: value for key, value in earlier.keywords.items() if key in SETTINGS}
    if file.read_fingerprint() == earlier.fingerprint:
        file.set_to(settings)
        return []

    portable = {key: x for key, x in settings.items() if key not in (*COUNT_LINES, "decimal")}
    if portable and not _suit(file, portable, earlier, is_own):
        portable = {}
    file.set_to(portable)
    if "decimal" in settings and _leaves_mark_open(file):
        portable["decimal"] = settings["decimal"]
        file.set_to(portable)

    reasons = dict.fromkeys(COUNT_LINES, CHANGED)
    unused = {key: x for key, x in settings.items() if key not in portable and is_own}
    return [
        Misfit({key: x}, reasons.get(key, "It does not suit this file."))
        for key, x in unused.items()
    ]


def _suit(file: File, settings: dict[str, Any], earlier: Remembered, is_own: bool) -> bool:
    """They give the same columns again. Or else the file is the same, and nothing else does."""
    columns = _columns_with(file, settings)
    if columns is None or columns == earlier.columns != "":
        return columns is not None
    sheet = {key: x for key, x in settings.items() if key == "sheet"}
    return is_own and (not earlier.columns or _columns_with(file, sheet) != earlier.columns)


def _columns_with(file: File, settings: dict[str, Any]) -> str | None:
    """None if the file cannot be read in that way."""
    with suppress(ValueError):
        file.set_to(settings)
        return fingerprint_of_columns(file.read())
    return None


def _leaves_mark_open(file: File) -> bool:
    with suppress(ValueError):
        return bool(file.read().layout.doubtful_number)
    return False


def restore_choices(
    source: Source, file: File | None, earlier: Remembered
) -> tuple[dict[str, Any], list[Misfit]]:
    """The keywords that still fit, without the file's settings, and those that do not."""
    keywords = {key: x for key, x in earlier.keywords.items() if key not in SETTINGS}
    misfits = []
    if file and isinstance(source, ReadSource) and "leave_out" in keywords:
        rows = _same_rows(source, file, earlier)
        if rows is None or len(rows) < len(keywords["leave_out"]):
            reason = READ_OTHERWISE if file.fingerprint == earlier.fingerprint else CHANGED
            lost = keywords["leave_out"] if rows is None else _no_longer_rows(source, earlier)
            misfits.append(Misfit({"leave_out": lost}, reason))
        keywords["leave_out"] = rows or []
    return fitting(source, keywords, misfits), misfits


def fitting(source: Source, keywords: Mapping[str, Any], misfits: list[Misfit]) -> dict[str, Any]:
    """Those of the keywords that fit this table. The others are added to `misfits`."""
    return _fitting(source, {}, list(_single_choices(keywords)), misfits)


def _same_rows(source: ReadSource, file: File, earlier: Remembered) -> list[int] | None:
    """The numbers that the rows left out have now, or None if they cannot be told."""
    settings = file.settings
    is_same_table = file.fingerprint == earlier.fingerprint and bool(of_sheet(file, [earlier]))
    if not is_same_table or settings.get("transpose") != earlier.keywords.get("transpose"):
        return None
    if earlier.lines is None:  # then only the same settings give the same numbers
        is_same = all(settings.get(key) == earlier.keywords.get(key) for key in COUNT_LINES)
        return earlier.keywords["leave_out"] if is_same else None
    rows: list[int] = (np.flatnonzero(np.isin(source.lines, earlier.lines)) + 1).tolist()
    return rows


def _no_longer_rows(source: ReadSource, earlier: Remembered) -> list[int]:
    """By the numbers that they had."""
    is_gone = ~np.isin(earlier.lines or [], source.lines)
    return list(compress(earlier.keywords["leave_out"], is_gone))


def _single_choices(keywords: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Such as one column's logarithm, out of all those that were taken."""
    for key in [*(x for x in ORDER if x in keywords), *(x for x in keywords if x not in ORDER)]:
        value = keywords[key]
        if isinstance(value, Mapping):
            yield from ({key: {name: codes}} for name, codes in value.items())
        elif key in FOR_ROLES and isinstance(value, list):
            yield from ({key: [name]} for name in value)
        else:
            yield {key: value}


def together(choices: list[dict[str, Any]]) -> dict[str, Any]:
    """Single choices as one set of keywords."""
    keywords: dict[str, Any] = {}
    for key, value in (item for choice in choices for item in choice.items()):
        if isinstance(value, Mapping):
            keywords.setdefault(key, {}).update(value)
        elif isinstance(value, list):
            keywords.setdefault(key, []).extend(value)
        else:
            keywords[key] = value
    return keywords


def _fitting(
    source: Source, held: dict[str, Any], choices: list[dict[str, Any]], misfits: list[Misfit]
) -> dict[str, Any]:
    """`held`, with all the choices that fit beside it. Halving finds the others in a few tries."""
    keywords = together([held, *choices])
    problem = _problem_with(source, keywords) if choices else ""
    if not problem:
        return keywords
    if len(choices) == 1:
        misfits.append(Misfit(choices[0], problem))
        return held
    half = len(choices) // 2
    held = _fitting(source, held, choices[:half], misfits)
    return _fitting(source, held, choices[half:], misfits)


def _problem_with(source: Source, keywords: dict[str, Any]) -> str:
    try:
        choices = choices_from(source, keywords)
        Controls(source, choices).close()
        prepare(source, choices)
    except ValueError as error:
        return problem_in(error)
    return ""
