"""Columns of numbers that are no measurements: counters, IDs, times, places and classes.

Doubt goes to the safe side. PCA without one measurement is still a true analysis, and PCA with an
ID is not. Values alone can mark a counter. For the others, the name and the values must agree.
"""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

import numpy as np

from ...data.table import Floats

Role = Literal["counter", "ID", "year", "time", "coordinate", "class"]

LEAST_ROWS = 10  # for values to speak without a name
LONG_KEY = 50_000  # distinct whole numbers from here up, first in a file with no header, are IDs


def _ending_in(words: str) -> re.Pattern[str]:
    return re.compile(rf"(.* )?({words})")


# These match a name as `in_words` gives it.
_ID = re.compile(
    r"(.* )?id\d*( .*)?|(.* )?(code|key|zip|zipcode|postcode|fips|phone|isbn|ssn|sku|name)"
    r"|subj(ect)?|participant|respondent|patient"
)
_THINGS = "user|patient|subject|participant|customer|sample|case|record|student|specimen|individual"
_MAY_BE_ID = re.compile(
    rf"#|index|row( names?)?|rownames|obs|unnamed \d+|line|seqn?|(.* )?(serial|#)"
    rf"|({_THINGS}|serial)( ?(id|no|nr|num|number))?"
)
_MAY_COUNT = re.compile(r"(.* )?(no|nr|num|number)|rank")  # or else NO, or a total number
_YEAR = re.compile(r"(?!.*\bper\b)(.* )?(year|yr|jahr|année|annee|año|ano|anno|jaar|år|год)( .*)?")
_SHORT_YEAR = re.compile(r"(model )?(year|yr)")
_DATE = _ending_in("date|datum|fecha|timestamp|datetime")
_LATITUDE = _ending_in("lat|latitude")
_LONGITUDE = _ending_in("lon|lng|longitude")
_GRID = _ending_in("easting|northing|utm ?[xyen]|[xy] coord(inate)?")
_CLASS = _ending_in(
    "class|group|type|kind|category|cluster|label|target|outcome|diagnosis|status|segment|channel"
    "|species|cultivar|variety|genotype|breed|sex|gender|race|ethnicity|origin|region|country|state"
    "|district|site|station|location|treatment|condition|batch|block|plot|rep|replicate|season"
    "|classe|clase|klasse|gruppe|groupe|grupo|tipo|typ"
)
# A name -> the greatest value of such a part of a date.
_CALENDAR = {"month": 12, "mnth": 12, "quarter": 4, "week": 53, "day": 366, "hour": 24}
_CALENDAR |= {"weekday": 7, "day of week": 7, "day of year": 366, "wave": 50}


class Place(NamedTuple):
    """Where a column stands in its table."""

    is_first: bool
    is_last: bool
    names: Collection[str]  # all the table's, in words


def in_words(name: str) -> str:
    """In lower case, with spaces between the words, and without a unit in brackets.

    >>> in_words("CustomerID"), in_words("model_year"), in_words("Latitude (°N)")
    ('customer id', 'model year', 'latitude')
    """
    name = re.sub(r"\(.*\)", "", name) or name
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", name.lower()))


def role_of(values: Floats, name: str, place: Place) -> Role | None:
    """None for a measurement.

    values: without gaps.
    name: in words, or "" if the column has none.
    """
    if not len(values):
        return None
    if _is_coordinate(values, name, place):
        return "coordinate"
    if name == "id":  # even with decimals, as in 2.1
        return _counter_or_id(values)
    if _is_date(values, name):
        return "time"
    if values[0] % 1 or values[-1] % 1 or (values % 1).any():
        return None
    return _role_by_name(values, name) or _role_by_values(values, name, place)


def _is_coordinate(values: Floats, name: str, place: Place) -> bool:
    if _LATITUDE.fullmatch(name):
        return bool(abs(values).max() <= 90)
    if _LONGITUDE.fullmatch(name) or (name == "long" and "lat" in place.names):
        return bool(abs(values).max() <= 360)
    return _GRID.fullmatch(name) is not None


def _is_date(values: Floats, name: str) -> bool:
    """Such as 20240131 or a spreadsheet's 45322, or a clock that only runs forwards."""
    if _DATE.fullmatch(name):
        return bool(values.min() >= 1800)
    if name in ("day", "month", "week", "time") and _are_within(values, 20_000, 60_000):
        return True
    return name == "time" and len(values) >= LEAST_ROWS and bool((np.diff(values) > 0).all())


def _role_by_name(values: Floats, name: str) -> Role | None:
    """The values are whole numbers."""
    if _YEAR.fullmatch(name) and _are_within(values, 1000, 2200):
        return "year"
    if _SHORT_YEAR.fullmatch(name) and _are_within(values, 0, 99):
        return "year"
    if name in _CALENDAR and _are_within(values, 0, _CALENDAR[name]):
        return "time"
    if _ID.fullmatch(name):
        return _counter_or_id(values)
    if _MAY_BE_ID.fullmatch(name) and (_are_distinct(values) or _are_in_order(values)):
        return _counter_or_id(values)
    if name.endswith("rank") and _are_in_order(values):  # it only repeats the rows' order
        return "counter"
    if (_MAY_BE_ID.fullmatch(name) or _MAY_COUNT.fullmatch(name)) and _mostly_step_by_one(values):
        return "counter"  # that starts again in each group
    if _CLASS.fullmatch(name) and _levels(values) <= min(60, len(values) / 2):
        return "class"
    return None


def _role_by_values(values: Floats, name: str, place: Place) -> Role | None:
    """The values are whole numbers. With no name to agree, they have more say."""
    is_under_corner = place.is_first and not name and any(place.names)  # as R and pandas write
    if is_under_corner and _are_distinct(values):
        return _counter_or_id(values)
    if len(values) < LEAST_ROWS:
        return None
    if _counts_rows(values) or _counts_rows(values[::-1]):
        return "year" if _are_within(values, 1800, 2200) else "counter"
    if place.is_first and not name and _are_distinct(values) and values.min() >= LONG_KEY:
        return "ID"
    if not name and _are_within(values, 1800, 2200) and _are_in_order(values):
        return "year"
    return None


def is_nameless_class(values: Floats, others: list[Floats]) -> bool:
    """A few small whole numbers, at one end of a table whose other columns are unlike that."""

    def has_few_levels(column: Floats) -> bool:
        held = column[~np.isnan(column)]
        is_small = len(held) > 0 and not (held % 1).any() and _are_within(held, -1, 20)
        return is_small and 1 < _levels(held) <= min(10, len(held) / 5)

    return has_few_levels(values) and 4 * sum(map(has_few_levels, others)) < len(others)


def _counter_or_id(values: Floats) -> Role:
    return "counter" if _counts_rows(values) else "ID"


def _are_within(values: Floats, low: float, high: float) -> bool:
    return bool(low <= values.min() and values.max() <= high)


def _levels(values: Floats) -> int:
    return len(np.unique(values))


def _are_distinct(values: Floats) -> bool:
    return _levels(values) >= 0.9 * len(values) and values.min() >= 0


def _are_in_order(values: Floats) -> bool:
    return len(values) >= LEAST_ROWS and bool((np.diff(values) >= 0).all())


def _counts_rows(values: Floats) -> bool:
    """A few numbers may be skipped, as where rows were deleted."""
    return _mostly_step_by_one(values) and bool((np.diff(values) > 0).all())


def _mostly_step_by_one(values: Floats) -> bool:
    return len(values) > 1 and bool((np.diff(values) == 1).mean() >= 0.8)
