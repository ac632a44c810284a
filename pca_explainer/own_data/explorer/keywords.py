"""Between the keywords of `explore` and the choices that they come to, in both directions."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from ...data.table import listed, look_up_columns
from ..reading.meanings import CODES_ARE_BY_COLUMN, as_keyword, as_list, codes_in
from .choices import Choices
from .defaults import with_default_roles, with_other_defaults
from .source import Source
from .typed_text import as_typed, entries_in

Keywords = Mapping[str, Any]

FOR_CELLS = ("missing", "zero", "codes", "real")
FOR_ROLES = ("columns", "numbers", "labels", "omit", "log")
THE_REST = tuple(x.name for x in fields(Choices) if x.name not in FOR_CELLS + FOR_ROLES)
LONGEST_LINE = 88


def choices_from(source: Source, keywords: Keywords) -> Choices:
    """Each step's defaults depend on the steps before it."""
    known = (*FOR_ROLES, *FOR_CELLS, *THE_REST)
    if unknown := [key for key in keywords if key not in known]:
        raise ValueError(f"There is no control {unknown[0]!r}, only {listed(known, 30)}.")

    if not isinstance(keywords.get("codes") or {}, Mapping):
        raise ValueError(CODES_ARE_BY_COLUMN)
    keywords = {
        **keywords,
        **{x: _as_name(keywords[x]) for x in ("colour", "names") if x in keywords},
    }

    choices = _with_meanings(source, keywords)
    choices = _with_roles(source, with_default_roles(source, choices), keywords)
    rest = {key: keywords[key] for key in THE_REST if key in keywords}
    rest["leave_out"] = as_typed(rest.get("leave_out"))
    return replace(with_other_defaults(source, choices), **rest)


def _as_name(given: Any) -> str | bool:
    """A DataFrame's columns may be called by numbers."""
    if given is None or given is False:
        return ""
    return True if given is True else str(given)


def _with_meanings(source: Source, keywords: Keywords) -> Choices:
    def by_column(given: Mapping[Any, Any]) -> dict[str, str]:
        return {str(name): as_typed(codes) for name, codes in given.items()}

    choices = Choices(
        missing=as_typed(keywords.get("missing")),
        zero=as_typed(keywords.get("zero")),
        codes=by_column(keywords.get("codes") or {}),
    )
    real = keywords.get("real")
    if real is not None and not isinstance(real, Mapping):  # wherever they were found
        plans = source.plans(choices.meanings)
        real = {
            name: real for name, plan in plans.items() if plan.found_codes + plan.doubtful_codes
        }
    choices = replace(choices, real=by_column(real or {}))
    look_up_columns([*choices.codes, *choices.real], source.plans(choices.meanings))
    return choices


def _with_roles(source: Source, choices: Choices, keywords: Keywords) -> Choices:
    plans = source.plans(choices.meanings)
    given = {key: _names_in(keywords.get(key)) for key in FOR_ROLES}
    look_up_columns([name for names in given.values() for name in names], plans)
    on_biplot = [keywords[key] for key in ("colour", "names") if keywords.get(key) in plans]

    choices = choices.with_role([*given["labels"], *on_biplot], "label")
    choices = choices.with_role(given["omit"], "left out")
    if "columns" in keywords:
        choices = replace(choices, columns=())
    choices = choices.with_role([*given["columns"], *given["numbers"], *given["log"]], "analysed")
    return _in_table_order(source, replace(choices, log=tuple(given["log"])))


def _names_in(given: Any) -> list[str]:
    """A name is taken exactly, with any spaces at its ends."""
    return [str(name) for name in as_list(given)]


def _in_table_order(source: Source, choices: Choices) -> Choices:
    def ordered(names: tuple[str, ...]) -> tuple[str, ...]:
        chosen = set(names)
        return tuple(name for name in source.plans(choices.meanings) if name in chosen)

    return replace(
        choices,
        columns=ordered(choices.columns),
        labels=ordered(choices.labels),
        log=ordered(choices.log),
    )


def keywords_for(source: Source, choices: Choices) -> dict[str, Any]:
    """The fewest from which `choices_from` gives these choices again. All of them fit JSON."""
    keywords: dict[str, Any] = {
        "missing": _entries(choices.missing),
        "zero": _entries(choices.zero),
        "codes": {name: _entries(text) for name, text in choices.codes.items() if text.strip()},
        "real": {name: _entries(text) for name, text in choices.real.items() if text.strip()},
    }
    keywords |= _keywords_for_roles(source, choices)
    keywords = {key: value for key, value in keywords.items() if value}

    untouched = {key: getattr(Choices(), key) for key in THE_REST}
    default = with_other_defaults(source, replace(choices, **untouched))
    for key in THE_REST:
        if getattr(choices, key) != getattr(default, key):
            keywords[key] = getattr(choices, key)
    if "leave_out" in keywords:
        keywords["leave_out"] = choices.rows_left_out
    return keywords


def _keywords_for_roles(source: Source, choices: Choices) -> dict[str, list[str]]:
    default = with_default_roles(source, choices)
    analysed = set(choices.columns)
    in_use = analysed | set(choices.labels)
    analysed_anyway = set(default.columns) - {choices.colour, choices.names}
    labels_anyway = set(default.labels)
    return {
        "numbers": [name for name in choices.columns if name not in analysed_anyway],
        "labels": [name for name in choices.labels if name not in labels_anyway],
        "omit": [name for name in (*default.labels, *default.columns) if name not in in_use],
        "log": [name for name in choices.log if name in analysed],
    }


def _entries(text: str) -> list[float | str]:
    """Numbers as numbers, so that the call reads as one would write it."""
    entries: list[float | str] = []
    for entry in entries_in(text):
        numbers = codes_in(entry).numbers
        entries.append(as_keyword(numbers[0]) if numbers else entry)
    return entries


def with_answer(keywords: Keywords, key: str, value: Any) -> dict[str, Any]:
    """The same keywords, with one more answer to a question."""
    old = keywords.get(key)
    if isinstance(value, Mapping):
        old = old or {}
        value = {**old, **{name: [*as_list(old.get(name)), x] for name, x in value.items()}}
    elif key in ("missing", "zero") or isinstance(value, list):
        value = [*as_list(old), *as_list(value)]
    return {**keywords, key: value}


def as_arguments(keywords: Keywords) -> list[str]:
    """As in a call. `repr` keeps any name a string."""
    return [f"{key}={value!r}" for key, value in keywords.items()]


def call_for(argument: str, keywords: Keywords) -> str:
    """The code."""
    parts = [argument, *as_arguments(keywords)]
    if len(one_line := f"explore({', '.join(parts)})") <= LONGEST_LINE:
        return one_line
    return "explore(\n" + "".join(f"    {part},\n" for part in parts) + ")"
