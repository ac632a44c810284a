"""Relations that only nearly hold: the notably small eigenvalues of the correlation matrix."""

from itertools import permutations

import numpy as np

from ...data.table import Floats
from ..precision.compressed import Compressed
from .equation import Dependence, as_dependence, derived_column
from .regression import regress, residual_ratio
from .tidy import WholeLimits, decimal_versions, roundest, whole_versions

NEAR_EIGENVALUE = 0.02  # of the least that chance would give: a smaller one is notable
FEW_ROWS = 0.05  # of the table
STILL_NEAR = 2 * NEAR_EIGENVALUE  # without them
MOST_NEAR = 10  # relations to report
ALIKE = 30  # relations whose eigenvalues are within so many times each other can mix
SHORTER_COST = 4  # a shorter relation may have so many times the two eigenvalues that it came from
WHOLE_LIMITS = WholeLimits(largest=12, smallest=1, tolerance=0.15)
WHOLE_NUMBERS_COST = 1.2  # whole coefficients may multiply the residual by this
FEWER_DIGITS_COST = 1.02  # and shorter decimals by this
CONSTANT_TOLERANCE = 1 / 3  # the constant may be rounded by this much of the residual


def near_dependencies(compressed: Compressed, columns: list[int], most: float) -> list[Dependence]:
    """The tightest relations, as equations.

    compressed: the table.
    columns: the positions of the columns to search, none of them constant.
    most: how many relations are wanted, or infinity.
    """
    columns = list(columns)
    # The smallest eigenvalue that independent columns would give: the Marchenko–Pastur edge.
    by_chance = (1 - np.sqrt(len(columns) / compressed.n_rows)) ** 2
    notable = NEAR_EIGENVALUE * by_chance

    relations: list[Floats] = []
    tries = 0
    while len(columns) > 1 and len(relations) < most and tries < MOST_NEAR:
        eigenvalues, vector = _spectrum(compressed, columns)
        if eigenvalues[0] > notable:
            break
        a = regress(compressed, columns[abs(vector).argmax()], columns)
        a = _unmixed(compressed, a, notable)
        if not _rests_on_few_rows(compressed, a):
            relations.append(a)
        tries += 1
        columns.remove(derived_column(a * compressed.deviations))  # or it would be found again

    tidied = [_tidy(compressed, a) for a in _shortened(compressed, relations, notable)]
    return [as_dependence(compressed, a, _constant(compressed, a), "near") for a in tidied]


def _spectrum(compressed: Compressed, columns: list[int]) -> tuple[Floats, Floats]:
    """The eigenvalues of these columns' correlations, from the smallest, and that one's vector."""
    z_scores = compressed.root[:, columns] / compressed.relative_deviations[columns]
    _, s, P = np.linalg.svd(z_scores, full_matrices=False)
    return s[::-1] ** 2, P[-1]


def _tightest(compressed: Compressed, columns: list[int]) -> Floats:
    """The relation behind the smallest eigenvalue, without its needless terms."""
    _, vector = _spectrum(compressed, columns)
    return regress(compressed, columns[abs(vector).argmax()], columns)


def _unmixed(compressed: Compressed, a: Floats, notable: float) -> Floats:
    """One relation, where `a` may be a mixture of several.

    A mixture averages their errors, and so fits best. Its columns then have several small
    eigenvalues of about the same size.
    """
    terms = np.flatnonzero(a)
    while True:
        eigenvalues, vector = _spectrum(compressed, terms.tolist())
        others = np.count_nonzero(eigenvalues[1:] <= min(notable, ALIKE * eigenvalues[0]))
        if not others:
            break
        slightest = np.argsort(abs(vector))[: (others + 1) // 2]
        terms = np.delete(terms, slightest)
    return a if len(terms) == np.count_nonzero(a) else _tightest(compressed, terms.tolist())


def _shortened(compressed: Compressed, relations: list[Floats], notable: float) -> list[Floats]:
    """Given ab ≈ a + b, the relation all ≈ a + b + c + d becomes all ≈ ab + c + d."""
    relations = list(relations)
    for block, target in permutations(range(len(relations)), 2):
        in_block = relations[block] != 0
        in_target = relations[target] != 0
        terms = np.flatnonzero(in_block ^ in_target).tolist()
        if not 1 < len(terms) < np.count_nonzero(in_target):
            continue
        shorter = _tightest(compressed, terms)
        before = _variance(compressed, relations[block]) + _variance(compressed, relations[target])
        is_near = _variance(compressed, shorter) <= min(notable, SHORTER_COST * before)
        is_new = not any(np.array_equal(shorter != 0, other != 0) for other in relations)
        if is_near and is_new:
            relations[target] = shorter
    return relations


def _variance(compressed: Compressed, a: Floats) -> float:
    """Along the relation's direction, in z-scores."""
    return float(compressed.deviation_of(a) / np.linalg.norm(a * compressed.deviations)) ** 2


def _rests_on_few_rows(compressed: Compressed, a: Floats) -> bool:
    """Whether it is no longer near without the rows that lie farthest out.

    In skewed data, a few huge rows hold most of the variance, and any fit can pass through those.
    """
    terms = np.flatnonzero(a)
    z_scores = (compressed.values[:, terms] - compressed.mean[terms]) / compressed.deviations[terms]
    distances = np.linalg.norm(z_scores, axis=1)
    rest = z_scores[distances <= np.quantile(distances, 1 - FEW_ROWS, method="lower")]
    weighted = rest * (a[terms] * compressed.deviations[terms])
    return bool(weighted.sum(axis=1).var() > STILL_NEAR * weighted.var(axis=0).sum())


def _tidy(compressed: Compressed, a: Floats) -> Floats:
    """The simplest version of `a` that fits about as well."""
    for version in whole_versions(a, WHOLE_LIMITS):
        if residual_ratio(compressed, version, a) <= WHOLE_NUMBERS_COST:
            return version
    for version in decimal_versions(a, compressed.deviations):
        if residual_ratio(compressed, version, a) <= FEWER_DIGITS_COST:
            return version
    return a


def _constant(compressed: Compressed, a: Floats) -> float:
    """The mean of Σ aᵢxᵢ, without the digits that its scatter makes meaningless."""
    tolerance = CONSTANT_TOLERANCE * compressed.deviation_of(a)
    return roundest(float(a @ compressed.mean), tolerance)
