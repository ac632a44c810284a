"""What a Report says, in sentences that each point to their claim. The likeliest cause is first."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from ...data.table import listed
from ...notation import counted, number, percent
from ...panels.kinds import Finding
from ..odd_rows import Oddity
from .analysis import MOST_EQUATIONS, Report

EQUATIONS = {  # a kind -> its title, its meaning and its claim
    "exact": ("Exact equation", "It holds in every row: a zero eigenvalue.", "4.2"),
    "rounded": ("Equation, up to rounding", "Every row obeys it to its last decimals.", "4.5"),
    "near": ("Near equation", "It is behind a notably small eigenvalue.", "4.5"),
    "drift": ("Perhaps only drift", "Its error drifts too, so distrust it.", "11.5"),
}
MOST_ROWS_NAMED = 5


def _finding(title: str, text: str, claim: str) -> Finding:
    """The claim is a link only if its chapter lies beside this notebook."""
    chapter = int(claim.partition(".")[0])
    path = next(Path().glob(f"{chapter:02}_*.ipynb"), None)
    address = f"{path.name}#cell-id=claim-{claim.replace('.', '-')}" if path else ""
    return Finding(text, title=title, claim=claim, address=address)


def warnings(report: Report, odd: list[Oddity], called: Callable[[int], str]) -> Iterator[Finding]:
    """Those that may bend every picture.

    called: gives a row's name, from its number in the source.
    """
    yield from _long_tails(report)
    if any(len(each.rows) for each in odd):
        yield _odd_rows(report, odd, called)


def findings(report: Report, keep: int, odd: list[Oddity]) -> Iterator[Finding]:
    """All the others."""
    yield _how_many(report, keep)
    yield from _gaps(report)
    yield from _order_of_rows(report)
    yield from _equations(report)
    yield from _not_sought(report)
    yield from _units(report)
    yield from _ties(report, keep)
    if not any(len(each.rows) for each in odd):
        yield from _no_odd_rows(odd)


def _long_tails(report: Report) -> Iterator[Finding]:
    if not report.tails.any:
        return
    positive = [report.table.names[j] for j in report.tails.positive]
    others = [report.table.names[j] for j in report.tails.with_zeros]
    text = f"The values are skewed in {listed(positive + others)}, so a few large ones steer PCA."
    if positive:
        text += " Logarithms turn ratios into differences, and usually even that out."
    if others:
        text += f" There is no logarithm of {listed(others, 4)}, because of the zeros."
    yield _finding("Long tails", text, "11.1")


def _odd_rows(report: Report, odd: list[Oddity], called: Callable[[int], str]) -> Finding:
    """One card, with each row once, under the test that it fails by most."""
    worst: dict[int, tuple[float, str]] = {}
    for test in odd:
        rows = report.prepared.rows[test.rows].tolist()
        for row, size in zip(rows, test.sizes.tolist(), strict=True):
            failure = size / test.cut_off, _how_odd(test, size)
            worst[row] = max(worst.get(row, failure), failure)

    rows = sorted(worst, key=lambda row: worst[row], reverse=True)
    text = " ".join(f"{called(row)} {worst[row][1]}." for row in rows[:MOST_ROWS_NAMED])
    if len(rows) > MOST_ROWS_NAMED:
        text += f" There are {len(rows) - MOST_ROWS_NAMED:,} more."
    if report.tails.any:
        text = f"Long tails make sound rows look odd, so see to those first. {text}"
    return _finding("Odd rows", text, "11.2")


def _how_odd(test: Oddity, size: float) -> str:
    if test.kind == "owns":
        return f"supplies {percent(size)} of F{test.factor}"
    where = "far out: T²" if test.kind == "out" else "far off the kept factors: Q"
    return f"is {where} is {number(size)}, over the cut-off of {number(test.cut_off)}"


def _no_odd_rows(odd: list[Oddity]) -> Iterator[Finding]:
    measures = {"out": "T²", "off": "Q"}
    tests = [test for test in odd if test.kind in measures and np.isfinite(test.cut_off)]
    if tests:
        limits = ", ".join(f"{measures[test.kind]} {number(test.cut_off)}" for test in tests)
        yield _finding("Odd rows", f"None is past the cut-offs: {limits}.", "11.2")


def _how_many(report: Report, keep: int) -> Finding:
    fit = report.fit
    if not fit.rank:
        return _finding("Nothing varies", "Every column is constant.", "4.3")

    shuffles = f"in {report.shuffles} shuffles of each column"
    if report.test is None:
        text = "This table is slow to shuffle. Tick “shuffle, however slow” to test its factors."
    elif report.test.keep == 0:
        text = f"None beats chance, {shuffles}."
    else:
        beat = "1 factor beats" if report.test.keep == 1 else f"{report.test.keep:,} factors beat"
        text = f"At least {beat} chance, {shuffles}."

    above_floor = report.above_floor
    if above_floor and above_floor > (report.test.keep if report.test else 0):
        stand = "1 factor stands" if above_floor == 1 else f"{above_floor:,} factors stand"
        text += f" A large factor can hide others from that test: {stand} clear of a plain floor."
    text += f" With {keep:,} you keep {percent(fit.variance_share[:keep].sum())}."
    needed = f"{counted(fit.factors_needed(0.95), 'factor')} of {len(fit.eigenvalues):,}"
    return _finding("How many factors", f"{text} (It takes {needed} to reach 95%.)", "10.2")


def _gaps(report: Report) -> Iterator[Finding]:
    prepared = report.prepared
    if prepared.incomplete == prepared.without_numbers:  # the summary has said all that there is
        return
    emptiest = max(prepared.plans, key=lambda plan: np.count_nonzero(plan.is_gap))
    text = f"{emptiest.name} has the most gaps: {np.count_nonzero(emptiest.is_gap):,}."
    total = prepared.incomplete + np.count_nonzero(prepared.is_complete)
    reason = "since a filled cell adds 0 to the sum of squares"
    if report.choices.gaps == "fill":
        filled = np.count_nonzero(~prepared.is_complete)
        text += f" Means fill the gaps in {filled:,} of the {total:,} rows, which shrinks the"
        text += f" variances, {reason}. Equations come from the complete rows."
    else:
        text += f" Dropping incomplete rows costs {prepared.incomplete:,} of the {total:,} rows."
        text += f" Filling with means would keep them, but shrink the variances, {reason}."
    yield _finding("Gaps", text, "1.4")


def _order_of_rows(report: Report) -> Iterator[Finding]:
    if report.drift.groups:
        text = (
            f"The rows are sorted into groups by {report.drift.groups}, and the groups differ. "
            "So the factors partly tell the groups apart. Colour by that label to see how far."
        )
        yield _finding("Groups", text, "9.2")
    elif report.drift.is_found:
        text = (
            "Each row is much like the last. Rows that are sorted into groups can look so. If they "
            "are series, they can look related when they are not, and shuffling cannot tell. "
            "Analyse the changes from row to row too."
        )
        yield _finding("Series that drift", text, "11.5")


def _equations(report: Report) -> Iterator[Finding]:
    # Constant columns come last, so that a hundred of them cannot hide a real equation.
    found = sorted(report.equations, key=lambda one: len(one.coefficients) == 1)
    for one in found[:MOST_EQUATIONS]:
        title, meaning, claim = EQUATIONS["drift" if one in report.drift.equations else one.kind]
        if not report.prepared.is_complete.all():
            meaning = "It comes from the complete rows. Filled gaps may hide it from the factors."
        yield _finding(title, f"{one}. {meaning}", claim)
    if len(found) > MOST_EQUATIONS:
        zeros = counted(len(report.fit.eigenvalues) - report.fit.rank, "zero eigenvalue")
        text = f"Only {MOST_EQUATIONS} are shown. The table has {zeros}."
        yield _finding("More equations", text, "4.4")
    is_whole = report.search is not None and report.search.cut_short_by is None
    if not found and is_whole and report.fit.rank == len(report.fit.names):
        yield _finding("Equations", "No relation was found in these columns.", "4.3")


def _not_sought(report: Report) -> Iterator[Finding]:
    """Why the search was not whole, and why there are zero eigenvalues that have no equation."""
    search = report.search
    if search is None:
        yield _finding("Too few rows", "No equation was sought, for want of complete rows.", "4.4")
        return
    rows, columns = report.table.values.shape
    zeros = columns - report.fit.rank
    has_more_zeros = sum(one.kind == "exact" for one in search.found) < min(zeros, MOST_EQUATIONS)

    sentences = []
    if rows <= columns:
        forced = counted(columns - rows + 1, "zero eigenvalue")
        size = f"With {rows:,} rows for {columns:,} columns"
        sentences.append(f"{size}, the table's size alone forces {forced}.")
    elif has_more_zeros:
        sentences.append(
            f"The table has {counted(zeros, 'zero eigenvalue')}. Too few of its rows differ "
            "to tell the relation behind each from chance."
        )
    if search.cut_short_by:
        sentences.append(search.not_sought)

    if search.cut_short_by == "columns":
        yield _finding("Many columns", " ".join(sentences), "4.2")
    elif sentences:
        yield _finding("Too few rows", " ".join(sentences), "4.4" if zeros else "10.3")


def _units(report: Report) -> Iterator[Finding]:
    deviations = report.deviations
    if np.count_nonzero(deviations) < 2:
        return
    variances = (deviations / deviations.max()) ** 2  # as shares of the largest
    share = 1 / variances.sum()
    if share <= 1 / 2 or np.sort(variances)[-2] >= 1 / 5:
        return
    text = f"{report.fit.names[variances.argmax()]} has {percent(share)} of the raw variance."
    if report.choices.z_scores:
        text += " Z-scores stop it from taking over the first factor."
    else:
        text += " It dominates the first factor through its units alone; try z-scores."
    yield _finding("Units", text, "6.2")


def _ties(report: Report, keep: int) -> Iterator[Finding]:
    values = report.fit.eigenvalues[: min(keep + 1, report.fit.rank)]
    ratios = values[1:] / values[:-1]
    # Bartlett's test for two equal eigenvalues: below 6, sampling alone could explain the gap.
    bartlett = len(report.table.values) * np.log((1 + ratios) ** 2 / (4 * ratios))
    is_tied = (bartlett < 6) | (ratios > 0.98)
    if pairs := [f"F{i + 1} and F{i + 2}" for i in np.flatnonzero(is_tied)]:
        text = f"{pairs[0]} are too nearly tied to interpret one by one: "
        text += "another sample could mix them."
        if len(pairs) > 1:
            text += f" So are {listed(pairs[1:], 3)}."
        yield _finding("Near ties", text, "10.4")
