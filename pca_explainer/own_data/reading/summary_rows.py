"""Rows that may be no observations: totals, means and the like, and a laboratory's limits.

`find_matches` finds the rows that equal a statistic of others. This decides which of them are
plainly summaries, and which are for the file's owner to judge.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any, Literal, NamedTuple

import numpy as np

from ...data.table import Floats
from .coincidence import Judge
from .matches import Match, Names, find_matches

_TOTALS = (
    r"(grand |sub[ -]?)?total(s|e|en|t)?|totaal|sum|summe|suma|soma|somme|(ins)?gesamt|razem|ogółem"
    r"|toplam|итого|всего|合計|合计|总计|합계|mean|average|avg|mittelwert|moyenne|promedio|gemiddelde"
)
_OTHER_STATISTICS = (
    r"median|min(imum)?|max(imum)?|range|n|count|s\.?d|st(an)?d(ard)?\.? ?(dev(iation)?|error)?"
    r"|se|sem|var(iance)?|cv|mode|skew(ness)?|kurtosis|q[13]|iqr"
)
A_TOTAL = re.compile(rf"(?i)({_TOTALS})\W*")
A_STATISTIC = re.compile(rf"(?i)({_TOTALS}|{_OTHER_STATISTICS})\W*")
MENTIONS_A_TOTAL = re.compile(rf"(?i)\b({_TOTALS})\b")
_LIMITS = r"l?l\.?o\.?[dqr]s?|[mi]dls?|det\w*\.? ?lim\w*|limit of \w+|nachweisgrenze"
A_LIMIT = re.compile(rf"(?i)({_LIMITS})([\W_].*)?")
MENTIONS_A_LIMIT = re.compile(
    rf"(?i)(?<![a-z])({_LIMITS}|l[dq]|lld|d\.?l|m?rl|pql|nwg|l[ií]mit[se]?|\w*grenze)(?![a-z])"
)

LEAST_GROUP = 3  # rows; a blend of two samples is their sum or their mean
LARGE_GROUP = 10  # rows, whose sum no one row comes near by chance
BEYOND_CHANCE = 1e-7
A_CATEGORY = 0.2  # of the rows
ROWS_AT_EACH_END = 5  # where limits are looked for
MOST_LEVELS = 4  # of totals within totals
MOST_CELLS_COMPARED = 1_000_000  # a long table is judged by some of its columns

Doubt = Literal["sum", "mean", "name", "limit"]


class Verdict(NamedTuple):
    """Rows are counted from 0."""

    summaries: list[int]
    doubts: dict[int, Doubt]


def judge_rows(
    columns: list[Floats], titles: Any, words_in: Callable[[int], str], kept: Collection[int]
) -> Verdict:
    """Which rows are plainly summaries, and which may be no observations.

    columns: those that have numbers.
    titles: each row's first word, or "".
    words_in(row): all of a row's words.
    kept: the rows that their owner says are observations.
    """
    if not columns or len(titles) < 3:
        return Verdict([], {})
    count = int(np.clip(MOST_CELLS_COMPARED // len(titles), 5, 40))
    values = np.array(columns[:: -(-len(columns) // count)]).T
    judge = Judge(values)
    names = _names_of(titles)

    rows = np.arange(len(values))
    summaries: list[int] = []
    matches: list[Match] = []
    for _ in range(MOST_LEVELS):
        matches = find_matches(values, Names(*(each[rows] for each in names)), judge)
        matches = [match for match in matches if rows[match.row] not in kept]
        plain = _plain_among(matches, names.is_total[rows], values, bool(summaries))
        if not plain:
            break
        matches = []
        summaries += rows[plain].tolist()
        rows = np.delete(rows, plain)
        values = np.delete(values, plain, axis=0)

    doubts = _doubts_from_names(titles, words_in, rows)
    for match in matches:
        doubts[int(rows[match.row])] = "sum" if match.statistic == "sum" else "mean"
    return Verdict(sorted(summaries), {x: doubts[x] for x in sorted(doubts) if x not in kept})


def is_named_as_statistic(title: str) -> bool:
    return bool(MENTIONS_A_TOTAL.search(title) or A_STATISTIC.fullmatch(title))


def _names_of(titles: Any) -> Names:
    has_title = titles != ""

    def where(test: Any) -> Any:
        found = np.zeros(len(titles), bool)
        found[has_title] = [test(title) is not None for title in titles[has_title]]
        return found

    mentions_a_total = where(MENTIONS_A_TOTAL.search)
    lacks_a_name = ~has_title & (has_title.mean() > 0.7)
    is_statistic = mentions_a_total | where(A_STATISTIC.fullmatch)
    return Names(mentions_a_total, is_statistic, is_hinted=mentions_a_total | lacks_a_name)


def _plain_among(
    matches: list[Match], is_named: Any, values: Floats, follow_others: bool
) -> list[int]:
    """The rows of the matches that leave one sensible reading.

    is_named: for each row of `values`, whether it is called something like Total.
    follow_others: whether summaries have been set aside already.
    """
    count = len(values)
    of_groups = {match.row: match for match in matches if match.size >= LEAST_GROUP}
    means = [match for match in of_groups.values() if match.statistic == "mean"]
    covered = sum(match.size + 1 for match in means)
    means_differ = len({values[match.row].tobytes() for match in means}) > 1  # centre points do not
    each_group_has_a_mean = means_differ and covered > count - MOST_LEVELS

    def is_plain(match: Match) -> bool:
        if is_named[match.row] or match.has_company:
            return True
        if match.size < LEAST_GROUP:
            return False
        if match.statistic == "mean":
            return each_group_has_a_mean or (follow_others and match.size == count - 1)
        return match.chance < BEYOND_CHANCE or match.size >= LARGE_GROUP

    return sorted({match.row for match in matches if is_plain(match)})


def _doubts_from_names(titles: Any, words_in: Callable[[int], str], rows: Any) -> dict[int, Doubt]:
    """Among these rows. A name that many of them share is a category, such as a grade."""
    doubts: dict[int, Doubt] = {}
    for row in rows[titles[rows] != ""].tolist():
        if A_LIMIT.fullmatch(titles[row]):
            doubts[row] = "limit"
        elif A_TOTAL.fullmatch(titles[row]):
            doubts[row] = "name"
    counts = Counter(titles[row] for row in doubts)
    most = max(2, A_CATEGORY * len(rows))
    doubts = {row: doubt for row, doubt in doubts.items() if counts[titles[row]] <= most}

    # At the table's ends a mere mention is enough, unless most rows there have one.
    ends = sorted({*rows[:ROWS_AT_EACH_END].tolist(), *rows[-ROWS_AT_EACH_END:].tolist()})
    limits = [row for row in ends if MENTIONS_A_LIMIT.search(words_in(row))]
    totals = [row for row in ends if MENTIONS_A_TOTAL.search(words_in(row))]
    if 2 * len(limits) < len(ends):
        doubts |= dict.fromkeys(limits, "limit")
    if totals == ends[-1:]:
        doubts[ends[-1]] = "name"
    return doubts
