"""Turn whatever a reader passes into a helpful sentence."""

from dataclasses import dataclass

import numpy as np

from .answers import EXERCISES, RIGHT


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the answer is right. It prints as a sentence."""

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message


def check(exercise: str, answer: object = ...) -> Verdict:
    """The verdict on an answer to an exercise, from "1a" to "7b".

    >>> check("5a", 21)
    ✓ Right.
    """
    if exercise not in EXERCISES:
        raise ValueError(f"There is no exercise {exercise!r}. They run from '1a' to '7b'.")
    if answer is ... or answer is None:
        return Verdict(False, "Not tried yet. Replace the ... with your answer, and run the cell.")
    shape, wanted, diagnoses = EXERCISES[exercise]
    try:
        values = np.asarray(answer).astype(complex).squeeze()
    except (TypeError, ValueError, OverflowError):
        return _not_yet(f"The answer should be {wanted}, but this {type(answer).__name__} is not.")
    if values.shape != shape:
        if values.shape == shape[::-1]:
            return _not_yet(f"Rows and columns are swapped: the answer should be {wanted}.")
        got = f"has shape {values.shape}" if values.shape else "is a single number"
        return _not_yet(f"The answer should be {wanted}, but yours {got}.")
    if not np.isfinite(values).all():
        return _not_yet("The answer holds NaN or infinity. Look for a division by 0 or a bad root.")
    if abs(values.imag).max() > 1e-9:
        return _not_yet("The answer holds complex numbers. For a symmetric matrix, use eigh.")
    with np.errstate(all="ignore"):
        found = next((message for applies, message in diagnoses(values.real) if applies), None)
    if found == RIGHT:
        return Verdict(True, f"✓ {RIGHT}")
    return _not_yet(found or "The shape is right, but the values are not. Try the hint.")


def _not_yet(reason: str) -> Verdict:
    return Verdict(False, f"✗ Not yet. {reason}")
