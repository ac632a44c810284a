"""The choices that a table starts with."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ...panels.kinds import GROUPS
from ..reading.plan import Plan
from .choices import Choices
from .pictures import MOST_VARIABLES
from .source import Source

# A column is left out if it lacks the first of these shares of the rows. If half of the rows are
# still incomplete, so is one that lacks more than the second.
NEARLY_EMPTY = 1 / 2
GAPPY = 1 / 4
ROWS_TO_JUDGE_A_LABEL = 5000


def with_default_roles(source: Source, choices: Choices) -> Choices:
    """These depend on what the choices say that cells mean."""
    plans = [plan for plan in source.plans(choices.meanings).values() if not plan.is_empty]
    measured = [plan for plan in plans if plan.label_because is None]
    # Dashes that may be zeros are asked about first.
    left_out = _too_empty([plan for plan in measured if plan.conversion.in_doubt is None])
    return replace(
        choices,
        columns=tuple(plan.name for plan in measured if plan.name not in left_out),
        labels=tuple(plan.name for plan in plans if plan.label_because is not None),
    )


def _gaps_in_filled_rows(plans: list[Plan]) -> Any:
    """Shape (columns, rows). A row with no number at all counts against no column."""
    is_gap = np.array([plan.is_gap for plan in plans])
    return is_gap[:, ~is_gap.all(axis=0)] if is_gap.any() else is_gap


def _too_empty(plans: list[Plan]) -> set[str]:
    if not plans:
        return set()
    is_gap = _gaps_in_filled_rows(plans)
    shares = is_gap.mean(axis=1)
    is_kept = shares < NEARLY_EMPTY
    if is_gap[is_kept].any(axis=0).mean() >= 1 / 2 and np.count_nonzero(shares <= GAPPY) > 1:
        is_kept = shares <= GAPPY
    if not is_kept.any():
        return set()
    return {plan.name for plan, kept in zip(plans, is_kept, strict=True) if not kept}


def with_other_defaults(source: Source, choices: Choices) -> Choices:
    """These depend on the columns' roles."""
    plans = source.plans(choices.meanings)
    return replace(
        choices,
        gaps=usual_gaps(source, choices),
        keep=min(2, len(plans)),
        colour=_label_with_few_groups(plans, choices.labels),
        arrows=min(len(plans), MOST_VARIABLES),
    )


def usual_gaps(source: Source, choices: Choices) -> str:
    """Dropping the incomplete rows must not cost half of the table."""
    every_plan = source.plans(choices.meanings)
    plans = [every_plan[name] for name in choices.columns]
    if all(plan.is_gap.all() for plan in plans):
        return "drop"
    is_complete = ~_gaps_in_filled_rows(plans).any(axis=0)
    return "drop" if is_complete.mean() > 1 / 2 and is_complete.sum() > 1 else "fill"


def _label_with_few_groups(plans: Mapping[str, Plan], labels: tuple[str, ...]) -> str:
    for name in labels:
        count = plans[name].column.count_distinct(ROWS_TO_JUDGE_A_LABEL)
        if 1 < count <= len(GROUPS) and count < len(plans[name].is_gap):
            return name
    return ""
