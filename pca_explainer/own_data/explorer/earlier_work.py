"""What the page says of earlier choices: which are back, which do not fit, and which are kept."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from . import memory
from .file import SETTINGS
from .keywords import as_arguments
from .lines import Lines, Offer
from .memory import Memory, Remembered
from .restoring import of_sheet, together, versions_of
from .study import Study

MOST_OFFERS = 3
MOST_LETTERS = 300  # of the choices in one line


class EarlierWork:
    """resume(analysis, is_for_open_table): brings that analysis back."""

    def __init__(
        self, lines: Lines, memory: Memory, resume: Callable[[Remembered, bool], None]
    ) -> None:
        self._lines = lines
        self._memory = memory
        self._resume = resume

    def offer_to_continue(self) -> None:
        """For an explorer that was given no table."""
        buttons: dict[str, Callable[[], None]] = {}
        for each in sorted(self._memory.recall(), key=lambda each: each.kind != "path"):
            if len(buttons) < MOST_OFFERS:
                buttons.setdefault(f"Continue with {each.name}", partial(self._resume, each, False))
        text = self._memory.problem or f"Earlier choices are kept in {memory.FILE}."
        self._lines.show([Offer(text, buttons)] if buttons or self._memory.problem else [])

    def show_for(self, study: Study, before: Study | None = None) -> None:
        """before: the study that was open just before."""
        offers = []
        if (
            before
            and before.source is not study.source
            and before.is_of_data
            and before.has_choices
        ):
            offers.append(Offer(f"To go back to your own table, run {before.call}.", {}))
        is_read_again = before is not None and study.file is not None and before.file is study.file
        earlier = study.earlier
        is_news = earlier and not (is_read_again and earlier.name == study.as_remembered().name)
        if earlier and is_news and study.has_choices:
            text = f"Your choices for {earlier.name} are back. Reset goes to the defaults."
            offers.append(Offer(text, {}))
        self._lines.show([*offers, *_misfits(study), *self._others(study)])

    def offer_to_undo(self, before_reset: Remembered) -> None:
        choices = {key: x for key, x in before_reset.choices.items() if key not in SETTINGS}
        text = f"Reset put aside these choices: {_written(choices)}."
        self._lines.show([Offer(text, {"Undo Reset": partial(self._resume, before_reset, True)})])

    def _others(self, study: Study) -> Iterator[Offer]:
        """The table's other analyses: those that a Reset, or a call in code, did not build on."""
        now = study.as_remembered()
        analyses = [each for each in self._memory.recall() if each.is_of(now.kind, now.table)]
        if study.file:
            analyses = of_sheet(study.file, versions_of(study.file, self._memory))
        # All that still fits is back already, unless only a setting is in its way.
        is_in_reach = study.earlier is not None and study.earlier.fingerprint == now.fingerprint
        is_back = None if study.misfits and is_in_reach else study.earlier
        others = {
            _written(each.choices): each
            for each in reversed(analyses)
            if each.choices not in ({}, now.choices) and each != is_back
        }
        for choices, each in [*reversed(others.items())][:MOST_OFFERS]:
            text = f"Other choices are kept for {each.name}: {choices}."
            yield Offer(text, {"Bring them back": partial(self._resume, each, True)})


def _misfits(study: Study) -> Iterator[Offer]:
    by_reason = defaultdict(list)
    for keywords, reason in study.misfits:
        by_reason[reason].append(keywords)
    if len(by_reason) > 2 * MOST_OFFERS:
        by_reason = defaultdict(list, {"They do not fit.": [x.keywords for x in study.misfits]})
    for reason, choices in by_reason.items():
        yield Offer(f"Not applied: {_written(together(choices))}. {reason}", {})


def _written(keywords: dict[str, Any]) -> str:
    text = ", ".join(as_arguments(keywords))
    return text if len(text) <= MOST_LETTERS else f"{text[:MOST_LETTERS]}…"
