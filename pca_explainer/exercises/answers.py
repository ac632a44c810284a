"""Chapters 1 to 11: each exercise's right answers and usual mistakes.

Each function takes the reader's answer, x, which is known to be finite and of the right shape.
The table at the foot says which exercise it checks.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Floats
from ..maths.pca import pca
from .compare import cancels, close, same_line, same_lines, same_lines_in_any_order, transposes
from .diagnoses import ASCENDING, DIVISOR, NOT_CENTRED, NOT_RESTORED, RIGHT, TRANSPOSED, Diagnoses

ALONG_A_ROW = "This reads along a row of what eigh gives. Its eigenvectors are its columns."
MOST_VARIANCE = "This has the most variance. A relation has the least, and eigh lists it first."
ALL_ZEROS = "All zeros is no relation: at least one coefficient must not be 0."
NOT_SORTED = "The values are right, but not sorted from the largest down."


def covariance_matrix(x: Floats) -> Diagnoses:
    D = load_dataset("usarrests").values
    n = len(D)
    C = pca(D).covariance
    yield close(x, C), RIGHT
    yield close(x, C * (n - 1) / n), DIVISOR
    yield close(x, C * (n - 1)), "These are sums. Divide to make them averages."
    yield close(x, D.T @ D / (n - 1)) or close(x, D.T @ D / n), NOT_CENTRED


def variance_of_combination(x: Floats) -> Diagnoses:
    D = load_dataset("usarrests").values
    n = len(D)
    a = [2, 0, -1, 1]
    terms = np.outer(a, a) * pca(D).covariance
    yield close(x, terms.sum()), RIGHT
    yield close(x, terms.sum() * (n - 1) / n), DIVISOR
    yield close(x, np.sqrt(terms.sum())), "That is the standard deviation. Square it."
    yield close(x, np.trace(terms)), "That adds the variances alone. The covariances count too."
    yield close(x, np.triu(terms).sum()), "Each covariance counts twice: as i, j and as j, i."
    yield True, "That is not the variance. Start by writing a, with a 0 for Assault."


def eigenvalues(x: Floats) -> Diagnoses:
    D = load_dataset("usarrests").values
    n = len(D)
    right = pca(D).eigenvalues
    yield close(x, right), RIGHT
    yield close(x[::-1], right), ASCENDING

    x = np.sort(x)[::-1]
    singular = np.sqrt(right * (n - 1))
    roots = [singular, singular / (n - 1), np.sqrt(right)]
    uncentred = np.linalg.svd(D).S ** 2
    yield close(x, right), NOT_SORTED
    yield close(x, right * (n - 1) / n), DIVISOR
    yield any(close(x, y) for y in roots), "These are not squared: an eigenvalue is a variance."
    yield close(x, singular**2), "These are sums of squares. Divide to make them variances."
    yield close(x, uncentred / (n - 1)) or close(x, uncentred / n), NOT_CENTRED


def tied_basis(x: Floats) -> Diagnoses:
    def are_eigenvectors(rows: Floats) -> bool:
        """Those of this S have equal entries, or entries that add up to 0."""
        directions = rows / np.linalg.norm(rows, axis=1, keepdims=True)
        return all(
            close(direction, direction.mean()) or (row.any() and cancels(row, np.ones(3)))
            for row, direction in zip(rows, directions, strict=True)
        )

    if are_eigenvectors(x):
        errors = abs(x @ x.T - np.eye(3))
        yield errors.max() < 0.02, RIGHT
        yield errors.diagonal().max() >= 0.02, "Those are eigenvectors, but not all of unit length."
        yield True, "Those are eigenvectors, but two of them are not orthogonal."
    yield are_eigenvectors(x.T), "Your columns are eigenvectors. Transpose, to get one per row."
    yield True, "At least one row is not an eigenvector: S @ v must be a multiple of v, with v ≠ 0."


def matrix_p(x: Floats) -> Diagnoses:
    P = pca(load_dataset("usarrests")).eigenvectors
    yield same_lines(x, P), RIGHT
    yield same_lines(x, P[::-1]), ASCENDING
    out_of_order = same_lines_in_any_order(x, P)
    yield out_of_order, "The rows are right, but not in order of decreasing eigenvalue."
    yield same_lines_in_any_order(x.T, P), TRANSPOSED
    yield any(same_lines_in_any_order(x, y) for y in transposes(P)), TRANSPOSED


def factor_table(x: Floats) -> Diagnoses:
    D = load_dataset("usarrests").values
    P = pca(D).eigenvectors
    for table in (D, D - D.mean(axis=0)):  # either origin is right
        factors = P @ table.T
        yield same_lines(x.T, factors), RIGHT
        yield same_lines(x.T[::-1], factors), ASCENDING
        out_of_order = same_lines_in_any_order(x.T, factors)
        yield out_of_order, "The factors are right, but not in the order F₁ to F₄."
        yield any(same_lines(x.T, wrong @ table.T) for wrong in transposes(P)), TRANSPOSED


def one_relation(x: Floats) -> Diagnoses:
    table = [[3, 1, 4, 7], [1, 5, 9, -1], [2, 6, 5, 0], [3, 5, 8, 3], [9, 7, 9, 13]]
    from_first_three = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [2, -1, 0]]  # how each column is made
    yield not x.any(), ALL_ZEROS
    yield cancels(x, from_first_three).all(), RIGHT

    P = pca(table).eigenvectors
    unit = x / np.linalg.norm(x)
    rows_of_eigh = [*P.T, *P[::-1].T]  # in either order of the eigenvalues
    yield same_line(unit, P[0]), MOST_VARIANCE
    yield any(same_line(unit, v) for v in P[:-1]), "That eigenvector's λ is not zero."
    yield any(close(abs(unit), abs(row)) for row in rows_of_eigh), ALONG_A_ROW
    yield True, "That is not a relation: table @ a must be the same in every row."


def two_relations(x: Floats) -> Diagnoses:
    from_first_three = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 1, 1], [0, -1, 1]])
    yield not x.any(axis=1).all(), "A row of zeros is no relation."

    units = x / np.linalg.norm(x, axis=1, keepdims=True)
    if all(cancels(a, from_first_three).all() for a in x):
        yield np.linalg.matrix_rank(units, tol=0.01) == 2, RIGHT  # further apart than rounding
        yield True, "Rounding apart, both rows are the same relation. Find an independent one."

    first_three = load_dataset("bikes").select("temp", "casual", "registered").values
    P = pca(first_three @ from_first_three.T).eigenvectors
    yield abs(units @ P[2:].T).max() < 0.01, MOST_VARIANCE
    # The tied eigenvectors are arbitrary, so rows of Pᵀ are known only by their other entries.
    untied = abs(P[:3].T)
    for entries in (abs(units[:, :3]), abs(units[:, ::-1][:, :3])):
        yield close(entries, untied[:2]) or close(entries, untied[-2:]), ALONG_A_ROW
    yield True, "At least one row is not a relation: rentals @ a must be the same on every day."


def factors_for_ninety(x: Floats) -> Diagnoses:
    def needed(sizes: Floats) -> int:
        too_few = np.cumsum(sizes) < 0.9 * sizes.sum()
        return int(too_few.sum()) + 1

    def count_or_position(count: int) -> bool:
        return bool(x in (count, count - 1))

    values = pca(load_dataset("digits")).eigenvalues
    yield x == needed(values), RIGHT
    yield x == needed(values) - 1, "That stops just short. Positions count from 0, factors from 1."
    yield count_or_position(needed(values[::-1])), "Too many. Did you start from the smallest?"
    by_deviations = needed(np.sqrt(values))
    yield count_or_position(by_deviations), "Too many. Did you add up standard deviations?"
    if x in range(1, len(values) + 1):
        share = values[: int(x)].sum() / values.sum()
        verdict = "Fewer will do" if share >= 0.9 else "That is not enough"
        yield True, f"{verdict}: they keep {share:.1%}. Start from np.cumsum of the eigenvalues."
    yield True, "It is a count, from 1 to 64. Start from np.cumsum of the eigenvalues."


def rebuilt_table(x: Floats) -> Diagnoses:
    D = load_dataset("usarrests").values
    mean = D.mean(axis=0)
    P = pca(D).eigenvectors

    def rebuilt(kept: Floats) -> Floats:
        return np.asarray(mean + (D - mean) @ kept.T @ kept)

    uncentred = D @ P[:2].T @ P[:2]
    yield close(x, rebuilt(P[:2])), RIGHT
    yield close(x + mean, rebuilt(P[:2])), NOT_RESTORED
    yield close(x, uncentred) or close(x - mean, uncentred), NOT_CENTRED
    yield close(x, rebuilt(P[2:])), "This keeps the two smallest factors."
    for wrong in transposes(P):
        yield close(x, rebuilt(wrong[:2])) or close(x, rebuilt(wrong[2:])), TRANSPOSED
    yield close(x, D), "That is the table itself. Keep only two factors."


def covariance_in_metres(x: Floats) -> Diagnoses:
    C = pca(load_dataset("london_1849")).covariance
    s = np.array([0.3048, 1, 1, 1, 1])
    scales = np.outer(s, s)
    corner = np.outer(s < 1, s < 1)  # elevation's own variance
    yield close(x, C * scales), RIGHT
    yield close(x, C * np.where(corner, s[0], scales)), "The variance has s where s² belongs."
    yield close(x, C * np.where(corner, scales, 1)), "The covariances with elevation change too."
    yield close(x, C * s) or close(x.T, C * s), "Both the row and the column change."
    yield close(x, C / scales), "That converts the wrong way: metres give the smaller number."


def z_scores(x: Floats) -> Diagnoses:
    D = load_dataset("london_1849").values
    centred = D - D.mean(axis=0)
    deviation = D.std(axis=0, ddof=1)
    yield close(x, centred / deviation), RIGHT
    yield close(x, centred / D.std(axis=0)), DIVISOR
    yield close(x, centred / deviation**2), "That divides by the variance s², and not by s."
    yield close(x, D / deviation), NOT_CENTRED


def covariance_from_products(x: Floats) -> Diagnoses:
    D = load_dataset("usarrests").values
    n = len(D)
    C = pca(D).covariance
    mean = D.mean(axis=0)
    term = n / (n - 1) * np.outer(mean, mean)
    G = C + term
    yield close(x, C), RIGHT
    yield close(x, C * (n - 1) / n), DIVISOR
    yield close(x, G - np.outer(mean, mean)), "μμᵀ needs a factor that allows for n against n − 1."
    yield close(x, G), "That is G itself. Take the mean's term away."
    yield close(x, G + term), "The mean's term was added, not taken away."
    yield close(x, G - np.trace(term)), "μᵀμ is a number. μμᵀ is np.outer."


def raised_floor(x: Floats) -> Diagnoses:
    A = np.array([[1, 0], [1, 1], [1, -1], [1, 0]])
    sigma = 0.5
    clean = np.linalg.eigvalsh(A @ A.T)[::-1]
    yield close(x, clean + sigma**2), RIGHT
    yield close(x[::-1], clean + sigma**2), ASCENDING

    x = np.sort(x)[::-1]
    everywhere = np.linalg.eigvalsh(A @ A.T + sigma**2)[::-1]
    yield close(x, clean + sigma**2), NOT_SORTED
    yield close(x, clean), "These are the eigenvalues without the noise."
    yield close(x, clean + sigma), "That adds σ. The noise's variance is σ²."
    yield close(x, everywhere), "That adds σ² to every entry of C. It belongs on the diagonal."


def cancelled_causes(x: Floats) -> Diagnoses:
    yield not x.any(), ALL_ZEROS
    cancelled = cancels(x, [[1, 0], [2, 1], [1, 3]])
    yield cancelled.all(), RIGHT
    yield cancelled.any(), "That cancels one cause, but not the other."
    yield True, "That cancels neither cause: a @ responses should be two zeros."


def spread_against_chance(x: Floats) -> Diagnoses:
    D = load_dataset("abilities").values
    n, N = D.shape
    spread = ((pca(D, z_scores=True).eigenvalues - 1) ** 2).mean()
    chance = (N - 1) / (n - 1)
    yield np.isclose(x, spread / chance, rtol=2e-3), RIGHT  # three digits will do
    yield close(x, spread), "That is the mean itself. Divide it by what shuffling gives."
    yield close(x, N * spread / chance), "That uses the sum over the eigenvalues, not their mean."
    yield close(x, spread * n / N), "That divides by N/n, which is only roughly what chance gives."
    yield True, "That is not the ratio. Start from the eigenvalues of np.corrcoef(D.T)."


def rows_for_an_edge(x: Floats) -> Diagnoses:
    N = 100
    edge = 1.21
    root_gamma = np.sqrt(edge) - 1
    rows = round(N / root_gamma**2)
    yield abs(x - rows) < 0.01, RIGHT
    yield x == rows - 1, "That is one short. If int() cut off a hair of round-off, use round()."
    yield np.isclose(x, root_gamma**2), "That is γ, which is N/n. Now find n."
    yield close(x, N / root_gamma), "That takes √γ for γ."
    yield close(x, N / (edge - 1) ** 2), "That leaves out the square: the edge is (1 + √γ)²."
    yield True, "That is not the number of rows. Start by solving (1 + √γ)² = 1.21 for γ."


def distance_off(x: Floats) -> Diagnoses:
    crime = load_dataset("usarrests")
    fit = pca(crime, z_scores=True)
    squares = fit.factors(crime) ** 2
    off = squares[:, 1:].sum(axis=1)
    out = squares[:, 0] / fit.eigenvalues[0]
    yield close(x, off), RIGHT
    yield close(x, squares[:, :-1].sum(axis=1)), ASCENDING
    yield close(x, np.sqrt(off)), "These are distances. Q is the distance squared."
    yield close(x, out), "That is T², the distance out along the factor. Q is the distance off it."
    yield close(x, squares[:, 2:].sum(axis=1)), "That keeps two factors. Keep only one."
    yield close(x, squares.sum(axis=1)), "That is all of |z|². Take the rebuild away."


def explained_protein(x: Floats) -> Diagnoses:
    meats = load_dataset("meats")
    protein = meats.labels["protein"].astype(float)

    def squared_correlations(z_scores: bool) -> Floats:
        F = pca(meats, z_scores).factors(meats, keep=4)
        return np.asarray(np.corrcoef(protein, F.T)[0, 1:] ** 2)

    r2 = squared_correlations(z_scores=False)
    shares = pca(meats).variance_share[:4]
    yield close(x, r2.sum()), RIGHT
    scored = squared_correlations(z_scores=True)
    yield close(x, scored.sum()), "That uses z-scores. Keep the table raw."
    yield close(x / 100, r2.sum()), "That is a percentage. Give it as a fraction."
    yield close(x, np.sqrt(r2.sum())), "That is R. Square it."
    yield close(x, shares.sum()), "That is the share of the spectra's variance."
    yield close(x, r2 @ shares), "That weights by the eigenvalues. Add plain r²."
    yield True, "That is not R². Start from the factors, pca(absorbed).factors(absorbed, keep=4)."


class Exercise(NamedTuple):
    shape: tuple[int, ...]  # of the answer
    wanted: str  # that shape, in words
    diagnoses: Callable[[Floats], Diagnoses]


EXERCISES = {
    "1a": Exercise((4, 4), "a 4 × 4 matrix, with a row per variable", covariance_matrix),
    "1b": Exercise((), "a single number", variance_of_combination),
    "2a": Exercise((4,), "4 numbers", eigenvalues),
    "2b": Exercise((3, 3), "3 rows of 3 numbers", tied_basis),
    "3a": Exercise((4, 4), "a 4 × 4 matrix", matrix_p),
    "3b": Exercise((50, 4), "50 rows of 4 factors", factor_table),
    "4a": Exercise((4,), "4 coefficients", one_relation),
    "4b": Exercise((2, 5), "2 rows of 5 coefficients", two_relations),
    "5a": Exercise((), "a single whole number", factors_for_ninety),
    "5b": Exercise((50, 4), "50 rows of 4 variables", rebuilt_table),
    "6a": Exercise((5, 5), "a 5 × 5 matrix", covariance_in_metres),
    "6b": Exercise((38, 5), "38 rows of 5 variables", z_scores),
    "7a": Exercise((4, 4), "a 4 × 4 matrix", covariance_from_products),
    "7b": Exercise((4,), "4 numbers", eigenvalues),
    "9a": Exercise((4,), "4 numbers, as C is 4 × 4", raised_floor),
    "9b": Exercise((3,), "3 coefficients", cancelled_causes),
    "10a": Exercise((), "a single number", spread_against_chance),
    "10b": Exercise((), "a single number", rows_for_an_edge),
    "11a": Exercise((50,), "50 numbers, one per state", distance_off),
    "11b": Exercise((), "a single number", explained_protein),
}
