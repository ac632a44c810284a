"""How numbers and equations are written for a reader."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import inf, isfinite

import numpy as np

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

PLAIN_POWERS = range(-3, 6)  # from 0.001 to 999,999, a number needs no power of ten
ROUND_OFF = 5e-16  # two floats this close, relatively, differ only in their last bits


@lru_cache(maxsize=4096)
def number(value: float, digits: int = 3) -> str:
    """A measured number, with a true minus sign, and 0 only for zero itself.

    value: any number. NaN is a gap.
    digits: how many significant digits to write.

    >>> number(-0.5), number(6945.2), number(1.234e-7), number(-0.0)
    ('−0.500', '6,950', '1.23×10⁻⁷', '0')
    """
    if value == 0:
        return "0"
    if not isfinite(value):
        return _not_finite(value)
    scientific = _scientific(value, digits)
    mantissa, _, exponent = scientific.partition("e")
    power = int(exponent)
    digits_reach_the_point = 0 <= power < digits
    if power in PLAIN_POWERS or digits_reach_the_point:
        decimals = max(0, digits - 1 - power)
        text = f"{float(scientific):,.{decimals}f}"
    else:
        text = f"{mantissa}×{power_of_ten(power)}"
    return text.replace("-", "−")


def _not_finite(value: float) -> str:
    return {inf: "∞", -inf: "−∞"}.get(value, "gap")


def to_digits(value: float, digits: int) -> float:
    """A number rounded to significant digits.

    value: any number.
    digits: how many to keep.

    >>> to_digits(6945.2, 2)
    6900.0
    """
    return float(_scientific(value, digits))


def _scientific(value: float, digits: int) -> str:
    return f"{value:.{digits - 1}e}"


def trimmed(value: float, digits: int = 6) -> str:
    """As `number`, without trailing zeros: for values that are set, not measured.

    value: any finite number.
    digits: the most significant digits to write.

    >>> trimmed(0.5), trimmed(2e-7), trimmed(1e9)
    ('0.5', '2×10⁻⁷', '10⁹')
    """
    mantissa, _, power = number(value, digits).partition("×")
    if "." in mantissa:
        mantissa = mantissa.rstrip("0").rstrip(".")
    if not power:
        return mantissa
    if mantissa == "1":
        return power
    return f"{mantissa}×{power}"


def fixed(value: float, decimals: int = 2) -> str:
    """A weight or a correlation, which is read against 1. It is never −0.00.

    value: any number.
    decimals: how many digits to write after the point.
    """
    if not isfinite(value):
        return _not_finite(value)
    return f"{value:z.{decimals}f}".replace("-", "−")


def rounded_to_add_up(parts: Sequence[float], decimals: int) -> list[float]:
    """The parts, each rounded up or down so that they add up to their rounded total.

    >>> rounded_to_add_up([1 / 3, 1 / 3, 1 / 3], decimals=2)
    [0.34, 0.33, 0.33]
    """
    # Counting in units of the last decimal, round every part down. Then hand out the units
    # that are missing from the total, to the parts with the largest remainders.
    units = np.multiply(parts, 10.0**decimals)
    whole = np.floor(units)
    remainders = units - whole
    missing = round(units.sum() - whole.sum())
    whole[np.argsort(-remainders, kind="stable")[:missing]] += 1
    return [float(part) for part in whole / 10.0**decimals]


def _adding_up(parts: Sequence[float], decimals: int) -> Callable[[float], str]:
    """A format under which two parts add up, as printed, to their total as printed."""
    first, second = rounded_to_add_up(parts, decimals)
    texts = {parts[0]: fixed(first, decimals), parts[1]: fixed(second, decimals)}
    if parts[0] == parts[1] and first != second:  # equal parts must read alike
        texts[parts[0]] = fixed((first + second) / 2, decimals + 1)

    def write(value: float) -> str:
        return texts.get(value) or fixed(value, decimals)

    return write


def parts_of(total: float, parts: Sequence[float]) -> Callable[[float], str]:
    """A format with four digits of a total, under which its two parts add up as printed.

    total: the sum of the parts, which must be positive.
    parts: the two numbers that a reader may add.
    """
    power = int(np.floor(np.log10(total)))
    if power in PLAIN_POWERS:
        return _adding_up(parts, decimals=max(0, 3 - power))
    unit = 10.0**power
    write_mantissa = _adding_up([part / unit for part in parts], decimals=3)

    def write(value: float) -> str:
        return f"{write_mantissa(value / unit)}×{power_of_ten(power)}"

    return write


def percent(share: float) -> str:
    """A percentage that is never rounded down to 0%, or up to 95% or 100%.

    share: from 0 to 1.

    >>> percent(0.5), percent(0.0001), percent(0.94999), percent(0.9999)
    ('50.0%', '<0.1%', '94.99%', '>99.9%')
    """
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9495 <= share < 0.95:
        return f"{min(share, 0.9499):.2%}"
    if 0.9995 <= share < 1 - 1e-15:  # any closer to 1 is only round-off
        return ">99.9%"
    return f"{share:.1%}"


def counted(count: int, noun: str) -> str:
    """Such as '1 row' or '2,000 rows'.

    count: how many there are.
    noun: in the singular. Its plural must be made by adding an s.
    """
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def power_of_ten(power: int) -> str:
    """Such as '10⁻⁷'.

    power: the exponent.
    """
    return "10" + str(power).translate(_RAISED)


def indexed(symbol: str, index: int) -> str:
    """Such as 'λ₂'.

    symbol: the letter.
    index: its subscript.
    """
    return symbol + str(index).translate(_LOWERED)


def in_full(value: float) -> str:
    """Every digit but round-off's: an equation's numbers are already as short as they may be.

    value: any finite number.

    >>> in_full(0.1 + 0.2), in_full(1.609344)
    ('0.3', '1.609344')
    """
    if value == 0:
        return "0"
    for digits in range(12, 17):
        if abs(to_digits(value, digits) / value - 1) < ROUND_OFF:
            return trimmed(value, digits)
    return trimmed(value, 17)  # enough for any float


def combination(
    terms: Mapping[str, float], constant: float = 0, written: Callable[[float], str] = trimmed
) -> str:
    """A sum, leaving out the terms that are zero.

    terms: name -> its coefficient.
    constant: the number that is added at the end.
    written: how to write a number. It is never given a negative one.

    >>> combination({"a": 2, "b": -1, "c": 0}, 3)
    '2 × a − b + 3'
    """
    pieces: list[str] = []
    for name, coefficient in terms.items():
        if coefficient != 0:
            size = written(abs(coefficient))
            term = name if size == "1" else f"{size} × {name}"
            pieces.append(_sign(coefficient, is_first=not pieces) + term)
    if constant != 0 or not pieces:
        pieces.append(_sign(constant, is_first=not pieces) + written(abs(constant)))
    return "".join(pieces)


def _sign(value: float, is_first: bool) -> str:
    """What goes before a term of a sum."""
    if is_first:
        return "−" if value < 0 else ""
    return " − " if value < 0 else " + "
