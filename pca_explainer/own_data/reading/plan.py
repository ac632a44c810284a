"""A plan for each column: its role, how its cells become numbers, and the evidence.

The table, the notes, the page and the methods are all made from the plans, so they agree.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np

from ...data.table import Floats, Table
from .column import Column
from .conversion import Conversion, convert, says_no_answer, says_undetected
from .meanings import Codes, Meanings
from .missing_codes import holds, looks_like_a_code, suspects_in
from .roles import Place, Role, in_words, is_nameless_class, role_of

Reason: TypeAlias = Role | Literal["text", "units", "limits", "code", "given"]
ALL = slice(None)  # of the rows
NEARLY_ALL = 0.8
MOST_STRAY_WORDS = 3  # distinct ones, where they fill over a fifth of a column


@dataclass(frozen=True, eq=False)
class Plan:
    """What to make of one column.

    label_because: why it is a label, or None for a measurement.
    found_codes, given_codes: numbers in it that stand for a gap, by the evidence or by its owner.
    doubtful_codes: numbers that may stand for one. Nothing is done to them.
    real_codes: numbers that its owner says do not.
    """

    name: str
    column: Column
    conversion: Conversion
    found_codes: tuple[float, ...]
    given_codes: tuple[float, ...]
    doubtful_codes: tuple[float, ...] = ()
    real_codes: tuple[float, ...] = ()
    label_because: Reason | None = None

    @property
    def codes(self) -> tuple[float, ...]:
        return self.given_codes + self.found_codes

    def count_of(self, code: float, rows: Any = ALL) -> int:
        return int(np.count_nonzero(holds(self.conversion.values[rows], code)))

    def numbers(self) -> Floats:
        """One for each row, with NaN for a gap."""
        values = self.conversion.values
        for code in self.codes:
            values = np.where(holds(values, code), np.nan, values)
        return values

    @cached_property
    def is_gap(self) -> Any:
        return np.isnan(self.numbers())

    @property
    def is_empty(self) -> bool:
        return bool(self.is_gap.all()) and not len(self.conversion.strays)


def plan_numbers(name: str, column: Column, meanings: Meanings) -> Plan:
    """A plan that takes the column for a measurement."""
    missing = meanings.missing_in(name)
    conversion = convert(column, missing.words, meanings.zero)
    given = tuple(x for x in dict.fromkeys(missing.numbers) if holds(conversion.values, x).any())
    real = meanings.real.get(name, Codes()).numbers
    plan = Plan(name, column, conversion, found_codes=(), given_codes=given, real_codes=real)

    suspects = [each for each in suspects_in(plan.numbers()) if each.code not in real]
    amounts = {cell.value for cell in column.cells if cell.sign or cell.text.startswith("(")}
    plain = [code for code, is_plain in suspects if is_plain and code not in amounts]
    doubtful = [code for code, _ in suspects if code not in plain]
    return replace(plan, found_codes=tuple(plain), doubtful_codes=tuple(doubtful))


def with_shared_codes(plans: list[Plan]) -> list[Plan]:
    """The same plans, once each measurement's plain codes have had their say on the others."""
    coded = [plan for plan in plans if plan.codes and plan.label_because is None]
    if not coded:
        return plans
    plain = {code for plan in coded for code in plan.found_codes}
    given = {code for plan in coded for code in plan.given_codes if looks_like_a_code(code)}
    has_code = np.zeros(len(coded[0].is_gap), bool)
    for plan in coded:
        for code in plan.found_codes:
            has_code |= holds(plan.conversion.values, code)

    def is_plain_too(code: float, plan: Plan) -> bool:
        """Whether it is a negative code of another column, or marks the same rows as one."""
        rows = holds(plan.conversion.values, code)
        marks_same_rows = has_code[rows].all() and 2 * rows.sum() >= has_code.sum()
        return (code < 0 and code in plain) or bool(marks_same_rows)

    shared = []
    for plan in plans:
        found = [code for code in plan.doubtful_codes if is_plain_too(code, plan)]
        settled = {*plan.codes, *plan.real_codes, *found}
        recurring = [code for code in sorted((plain | given) - settled) if plan.count_of(code)]
        doubtful = dict.fromkeys(x for x in (*plan.doubtful_codes, *recurring) if x not in found)
        if found or recurring:
            plan = replace(
                plan, found_codes=(*plan.found_codes, *found), doubtful_codes=tuple(doubtful)
            )
        shared.append(plan)
    return shared


def with_roles(
    plans: list[Plan], given_names: list[str], known: Mapping[str, Reason]
) -> list[Plan]:
    """The same plans, with the reason for each column that is a label.

    given_names: as the file has them, with "" where there is none.
    known: the reasons that do not come from a column's values.
    """
    words = [in_words(name) for name in given_names]
    filled = [plan for plan in plans if not plan.is_empty]
    decided = []
    for plan, name in zip(plans, words, strict=True):
        place = Place(plan in filled[:1], plan in filled[-1:], words)
        reason = known.get(plan.name) or _reason_in_cells(plan)
        reason = reason or role_of(plan.numbers()[~plan.is_gap], name, place)
        if not reason and not any(words) and (place.is_first or place.is_last):
            others = [other.numbers() for other in filled if other is not plan]
            reason = "class" if is_nameless_class(plan.numbers(), others) else None
        decided.append(replace(plan, label_because=reason) if reason else plan)
    return decided


def _reason_in_cells(plan: Plan) -> Reason | None:
    conversion = plan.conversion
    strays = conversion.strays
    if not plan.column.cells or plan.is_empty:
        return None
    numbers = np.count_nonzero(~plan.is_gap)
    if len(strays) and conversion.in_doubt is not None:  # ND says that the rest are measurements
        doubtful_text = plan.column.cell_at(conversion.in_doubt).text
        strays = strays[~plan.column.rows_where(lambda cell: cell.text == doubtful_text)[strays]]

    distinct = len(np.unique(plan.column.which[strays]))
    if numbers <= len(strays) or (numbers < 4 * len(strays) and distinct > MOST_STRAY_WORDS):
        has_words = plan.column.rows_where(lambda cell: cell.kind == "word").any()
        return "units" if conversion.odd_unit and not has_words else "text"
    if conversion.odd_unit:
        return "units"
    undetected = plan.column.rows_where(lambda cell: says_undetected(cell.text)) & ~plan.is_gap
    if len(conversion.below) + len(conversion.above) + undetected.sum() > NEARLY_ALL * numbers:
        return "limits"
    return "text" if _words_are_steps(plan, strays) else None


def _words_are_steps(plan: Plan, strays: Any) -> bool:
    """As in "Never, 2, 3, 4, Always". To make gaps of them would drop just the extreme rows."""
    places, counts = np.unique(plan.column.which[strays], return_counts=True)
    recurring = [plan.column.cells[place].text for place in places[counts >= 3]]
    steps = np.unique(plan.numbers()[~plan.is_gap])
    is_scale = len(steps) <= 9 and bool((np.diff(steps) == 1).all())
    return is_scale and any(text[0].isalpha() and not says_no_answer(text) for text in recurring)


def table_of(plans: Iterable[Plan], labels: Mapping[str, Any]) -> Table:
    """These columns' numbers, stored column by column, which spares `pca` a copy."""
    plans = list(plans)
    values = np.empty((len(plans[0].conversion.values), len(plans)), order="F")
    for column, plan in zip(values.T, plans, strict=True):
        column[:] = plan.numbers()
    return Table(values, [plan.name for plan in plans], labels=labels, _own=True)
