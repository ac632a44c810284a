"""Between a keyword's value and the text in its box."""

import re
from typing import Any

from ..reading.meanings import Codes, codes_in, texts_in


def as_typed(value: Any) -> str:
    """What one would type into a box, for a number or a word, or several."""
    if isinstance(value, str):
        return value
    texts = texts_in(value)
    if any(" " in text for text in texts):
        return "".join(f"{text}; " for text in texts).strip()
    return " ".join(texts)


def entries_in(text: str) -> list[str]:
    """Spaces part them, unless there are semicolons."""
    between = ";" if ";" in text else r"\s+|,(?=\s|[-−]|$)"
    return [entry.strip() for entry in re.split(between, text) if entry.strip()]


def with_entry(text: str, entry: str) -> str:
    return as_typed([*entries_in(text), entry])


def codes_typed(text: str) -> Codes:
    entries = entries_in(text)
    if any(re.search(r"\d[, ]-?\d", entry) for entry in entries):
        raise ValueError(
            f"The codes {text!r} are not clear. Type them with spaces between them, "
            "and a point for decimals, such as -999 -9.99."
        )
    return codes_in(entries)
