"""All that the reader can choose about one table."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from ..reading.meanings import Meanings
from ..reading.row_numbers import whole_numbers
from .typed_text import codes_typed

Role = Literal["analysed", "label", "left out"]


@dataclass(frozen=True)
class Choices:
    """As the controls hold them, so codes and rows are typed text. docs/your-data.md has each."""

    # The columns' roles. One that is in neither of the first two is left out.
    columns: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    log: tuple[str, ...] = ()

    # What cells mean. The last two are by column.
    missing: str = ""
    zero: str = ""
    codes: Mapping[str, str] = field(default_factory=dict)
    real: Mapping[str, str] = field(default_factory=dict)

    # The analysis.
    leave_out: str = ""
    gaps: str = "drop"
    z_scores: bool = True
    shuffle: bool = False

    # What is shown of it.
    keep: int = 2
    across: int = 1
    up: int = 2
    colour: str = ""
    names: str | bool = ""
    arrows: int = 0

    @property
    def for_analysis(self) -> Self:
        """Without those that only change what is shown."""
        return replace(self, keep=2, across=1, up=2, colour="", names="", arrows=0)

    @property
    def meanings(self) -> Meanings:
        return Meanings(
            missing=codes_typed(self.missing),
            zero=codes_typed(self.zero).words,
            own_missing={name: codes_typed(text) for name, text in self.codes.items()},
            real={name: codes_typed(text) for name, text in self.real.items()},
        )

    @property
    def rows_left_out(self) -> list[int]:
        """Counted from 1."""
        return sorted(set(whole_numbers(self.leave_out, "rows to leave out")))

    def with_role(self, names: Collection[str], role: Role) -> Self:
        names = dict.fromkeys(names)
        columns = [name for name in self.columns if name not in names]
        labels = [name for name in self.labels if name not in names]
        if role == "analysed":
            columns += names
        elif role == "label":
            labels += names
        return replace(self, columns=tuple(columns), labels=tuple(labels))
