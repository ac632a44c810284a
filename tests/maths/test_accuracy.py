"""Against 120-digit arithmetic, and the invariants on random tables."""

import tracemalloc
from typing import NamedTuple

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pca_explainer import find_dependencies, pca


def true_eigenvalues(values):
    with mpmath.workdps(120):
        rows = len(values)
        table = mpmath.matrix(values.tolist())
        centred = table - mpmath.ones(rows, 1) * (mpmath.ones(1, rows) * table) / rows
        found = mpmath.eigsy(centred.T * centred / (rows - 1), eigvals_only=True)
        eigenvalues = [float(x) if x > 1e-80 else 0 for x in found]
        return np.array(sorted(eigenvalues, reverse=True))


def whole_numbers(rng, rows, columns):
    mixing = np.eye(columns) + rng.normal(size=(columns, columns)) / (3 * np.sqrt(columns))
    return np.round(rng.normal(size=(rows, columns)) @ mixing * 1000)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("relations", [0, 1, 2])
@pytest.mark.parametrize("trouble", ["scales", "mean", "both", "wide"])
def test_eigenvalues_keep_nine_digits(seed, relations, trouble):
    rng = np.random.default_rng(seed)
    values = whole_numbers(rng, 6 if trouble == "wide" else 50, 8)
    if relations > 0:
        values[:, 2] = values[:, 0] + values[:, 1]
    if relations > 1:
        values[:, 5] = 3 * values[:, 4] - values[:, 0]
    if trouble in ("mean", "both"):
        values += 1e12 * rng.integers(0, 2, 8)
    if trouble != "mean":
        values *= 2.0 ** rng.integers(-40, 21, 8)  # exact, so the relations are too
    fit = pca(values)
    assert_allclose(fit.eigenvalues, true_eigenvalues(values)[: len(values)], rtol=1e-9, atol=0)


@pytest.mark.parametrize("related", [False, True])
def test_past_25_columns(related):
    rng = np.random.default_rng(1)
    values = whole_numbers(rng, 70, 32)
    if related:
        values[:, 7] = values[:, 3] - values[:, 20]
    values *= 2.0 ** rng.integers(-40, 21, 32)
    fit = pca(values)
    assert_allclose(fit.eigenvalues, true_eigenvalues(values), rtol=1e-9, atol=0)
    variances = fit.factors(values, keep=fit.rank).var(axis=0, ddof=1)
    assert_allclose(variances, fit.eigenvalues[: fit.rank], rtol=1e-9)


def test_round_off_of_a_large_relation_does_not_hide_a_small_column():
    big1, big2, small = np.random.default_rng(0).normal(size=(3, 200)) * [[1e9], [1e9], [1e-9]]
    values = np.column_stack([big1, small, big2, big1 + big2])
    fit = pca(values)
    assert fit.eigenvalues[2] == pytest.approx(true_eigenvalues(values[:, :3])[2], rel=1e-9, abs=0)
    assert fit.eigenvalues[3] == 0
    assert [str(found) for found in find_dependencies(values)] == ["x4 = x1 + x3"]


def test_a_long_table_keeps_its_zero():
    values = np.random.default_rng(0).normal(50, 3, (300_000, 4))
    values[:, 3] = 0.1 * values[:, 0] + values[:, 1]
    fit = pca(values)
    assert fit.rank == 3
    assert_allclose(fit.covariance, np.cov(values.T), atol=1e-11)


def test_a_wide_table_builds_no_square_matrix():
    values = np.random.default_rng(0).normal(size=(100, 20_000))
    values[:, 17] = 2 * values[:, 4]
    tracemalloc.start()
    fit = pca(values)
    found = find_dependencies(values)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert fit.rank == 99
    assert [str(one) for one in found] == ["x18 = 2 × x5"]
    assert peak < 20_000**2 * 8 / 10


class Case(NamedTuple):
    """A random table with planted relations."""

    values: np.ndarray
    rank: int
    related: set[int]  # the columns that are in some relation
    units: np.ndarray  # a change of units for each column
    rng: np.random.Generator


@st.composite
def tables(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    free = draw(st.integers(1, 6))
    planted = draw(st.integers(0, 3))
    mean = draw(st.sampled_from([0, 10, 1e6]))
    rows = draw(st.integers(15, 60))

    sources = rng.normal(mean, 1, (rows, free))
    weights = rng.integers(-3, 4, (free, planted))
    weights[rng.random((free, planted)) >= 0.6] = 0
    derived = sources @ weights + rng.integers(-9, 9, planted)
    related = {*np.flatnonzero(weights.any(axis=1)), *range(free, free + planted)}
    units = 10 ** rng.uniform(-9, 9, free + planted)
    return Case(np.hstack([sources, derived]), free, related, units, rng)


seeded = settings(derandomize=True, deadline=None, max_examples=200)


@seeded
@given(tables(), st.booleans())
def test_p_is_orthonormal_and_round_trips(case, z_scores):
    units = case.units
    values = case.values * units
    fit = pca(values, z_scores)
    assert_allclose(fit.eigenvectors @ fit.eigenvectors.T, np.eye(len(units)), atol=1e-12)
    assert (np.diff(fit.eigenvalues) <= 0).all()
    assert fit.eigenvalues.sum() == pytest.approx(np.trace(fit.covariance), rel=1e-8, abs=0)
    error = fit.reconstruct(fit.factors(values)) - values
    assert (abs(error) <= 1e-9 * abs(values).max(axis=0) + 1e-9 * units).all()


@seeded
@given(tables())
def test_units_and_column_order_change_no_relation(case):
    values, rank, related, units, rng = case
    order = rng.permutation(len(units))
    as_given = (values, range(len(units)))
    rescaled_and_reordered = ((values * units)[:, order], order)
    for changed, source in [as_given, rescaled_and_reordered]:
        exact = [found for found in find_dependencies(changed) if found.kind == "exact"]
        assert pca(changed).rank == pca(changed, z_scores=True).rank == rank
        assert len(exact) == len(units) - rank
        names = {name for found in exact for name in found.coefficients}
        assert {source[int(name[1:]) - 1] for name in names} == related


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("ratio", [2**20, 2**30, 2**36])
def test_a_relation_between_large_and_small_columns(seed, ratio):
    rng = np.random.default_rng(seed)
    values = whole_numbers(rng, 40, 4) * [ratio, 1, 1, 2.0**-40]
    values = np.column_stack([values, 3 * values[:, 0] - 7 * values[:, 1] + 12_345])
    values = values[:, rng.permutation(5)]
    assert_allclose(pca(values).eigenvalues, true_eigenvalues(values), rtol=1e-9, atol=0)


def test_the_threshold_for_zero_is_near_14_digits():
    x, y, slip = np.random.default_rng(0).normal(size=(3, 200))
    for error, rank in [(1e-15, 2), (1e-13, 3), (1e-12, 3)]:
        assert pca(np.column_stack([x, y, x + y + error * slip])).rank == rank


def test_a_mean_of_1e13_that_cannot_be_stored_exactly():
    values = 1e13 + np.random.default_rng(0).integers(0, 9, (49, 3))
    assert_allclose(pca(values).eigenvalues, true_eigenvalues(values), rtol=1e-12)


def test_past_300_columns_each_factor_has_its_variance_or_the_table_is_refused():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(700, 320))
    mildly_scaled = values * 10 ** rng.uniform(-4, 4, 320)
    fit = pca(mildly_scaled)
    variances = fit.factors(mildly_scaled).var(axis=0, ddof=1)
    np.testing.assert_allclose(variances, fit.eigenvalues, rtol=1e-3)
    with pytest.raises(ValueError, match="z_scores=True"):
        pca(values * 10 ** rng.uniform(-9, 9, 320))
