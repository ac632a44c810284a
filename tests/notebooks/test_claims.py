"""Try each inequality, and the less obvious equalities, on seeded random tables, in plain NumPy."""

from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose

SLACK = 1e-9


@pytest.fixture(params=range(4))
def cases(request):
    """Tables with correlated, unevenly scaled and long-tailed columns; each with its λ and P."""
    rng, found = np.random.default_rng(request.param), []
    for _ in range(100):
        N = rng.integers(2, 7)
        D = rng.standard_t(4, (rng.integers(N + 2, 30), N)) @ rng.normal(size=(N, N))
        found.append((rng, D, *eigen(np.cov(D.T))))
    return found


def eigen(C):
    values, V = np.linalg.eigh(C)
    return values[::-1], V.T[::-1]


def unit(a):
    return a / np.linalg.norm(a)


def sine2(a, b):
    return 1 - (unit(a) @ unit(b)) ** 2


def assert_bound(pairs):
    """It always holds, and some case reaches a third of it: a slack bound would test little."""
    small, large = np.transpose(pairs)
    assert (small <= large + SLACK * np.maximum(1, abs(large))).all()
    assert (small > large / 3).any()


def test_2_6_every_variance_is_a_mix_of_the_eigenvalues(cases):
    for rng, D, values, P in cases:
        a = rng.normal(size=len(P))
        b = P @ a
        assert (D @ a).var(ddof=1) == pytest.approx(b**2 @ values)
        assert a @ a == pytest.approx(b @ b)


def test_2_7_what_a_turn_gains(cases):
    for rng, D, _, P in cases:
        C, (a, w) = np.cov(D.T), np.linalg.qr(rng.normal(size=(len(P), 2))).Q.T
        s, c = np.sin(theta := rng.uniform(-3, 3)), np.cos(theta)
        gain = (D @ (a * c + w * s)).var(ddof=1) - (D @ a).var(ddof=1)
        assert gain == pytest.approx(2 * s * c * (w @ C @ a) + s**2 * (w @ C @ w - a @ C @ a))


def test_6_2_the_largest_variance_pulls_the_first_eigenvector(cases):
    pairs = []
    for _, D, _, P in cases:
        variances = D.var(axis=0)
        axis = np.eye(len(P))[variances.argmax()]
        pairs.append((sine2(P[0], axis), variances.sum() / variances.max() - 1))
    assert_bound(pairs)


def test_9_6_groups_of_like_columns_set_a_floor_in_any_units():
    rng, pairs = np.random.default_rng(0), []
    for _ in range(300):
        M = rng.integers(1, 4)
        group = np.repeat(np.arange(M), rng.integers(2, 5, M))
        D = rng.normal(size=(40, M))[:, group] + rng.normal(0, 0.6, (40, len(group)))
        D *= 10 ** rng.uniform(-1, 1, len(group))
        values, _ = eigen(np.cov(D.T))
        least = np.corrcoef(D.T)[np.equal.outer(group, group)].min()
        pairs.append((least, values[:M].sum() / values.sum()))
    assert_bound(pairs)


def test_3_6_each_step_shrinks_the_error(cases):
    def tangent(a, v):
        return np.linalg.norm(a - (a @ v) * v) / abs(a @ v)

    starts = [(rng.normal(size=len(P)), np.cov(D.T), values, P[0]) for rng, D, values, P in cases]
    assert_bound([(tangent(C @ a, v), x[1] / x[0] * tangent(a, v)) for a, C, x, v in starts])


def test_4_5_4_6_and_5_1_the_variance_along_a_direction(cases):
    floors, ceilings, angles = [], [], []
    for rng, D, values, P in cases:
        a = unit(P[-1] + rng.normal(size=len(P)) * 10 ** rng.uniform(-2, 1))
        q = (D @ a).var(ddof=1)
        floors.append((values[-1], q))
        ceilings.append((q, values[0]))
        angles.append((sine2(a, P[-1]), (q - values[-1]) / (values[-2] - values[-1])))
    for pairs in (floors, ceilings, angles):
        assert_bound(pairs)


def test_5_3_no_directions_lose_less(cases):
    pairs = []
    for rng, D, values, P in cases:
        M = rng.integers(1, len(P))
        U = np.linalg.qr(P[:M].T + rng.normal(size=(len(P), M)) * rng.uniform()).Q
        pairs.append((values[M:].sum(), (D - D @ U @ U.T).var(axis=0, ddof=1).sum()))
    assert_bound(pairs)


def test_6_2_and_7_2_a_large_unit_or_mean_takes_over(cases):
    weights, angles = [], []
    for rng, D, values, P in cases:
        C = np.cov((D * [rng.uniform(1, 30), *[1] * (len(P) - 1)]).T)
        A, T = C[0, 0], np.trace(C) - C[0, 0]
        weights.append(((A - T) / (A + T), eigen(C)[1][0, 0] ** 2))
        n, mean = (
            len(D),
            unit(P[0] + rng.normal(size=len(P))) * rng.uniform(0.5, 2) * values[0] ** 0.5,
        )
        raw = D - D.mean(axis=0) + mean
        angles.append(
            (sine2(np.linalg.svd(raw).Vh[0], mean), values[0] * (n - 1) / n / (mean @ mean))
        )
    assert_bound(weights)
    assert_bound(angles)


def test_9_2_and_9_5_few_causes(cases):
    pairs = []
    for rng, e, noise, P in cases:
        k = rng.integers(1, len(P))
        H, A = e[:, :k] + rng.normal(size=(len(e), k)), rng.normal(size=(len(P), k))  # tied to e
        pairs.append((eigen(np.cov((H @ A.T + e).T))[0][k], noise[0]))
        kept = eigen(np.cov(A @ H.T) + 0.7 * np.eye(len(P)))[1][:k]
        assert_allclose(kept.T @ kept @ A, A, atol=1e-7)
    assert_bound(pairs)


def test_10_1_over_every_shuffle_of_a_small_table():
    x, y, z = np.random.default_rng(0).exponential(size=(3, 4))
    tables = [np.corrcoef([x, b, c]) for b in permutations(y) for c in permutations(z)]
    assert ((np.linalg.eigvalsh(tables) - 1) ** 2).mean() == pytest.approx((3 - 1) / (4 - 1))


def test_10_2_beating_every_shuffle():
    rng = np.random.default_rng(0)
    real = rng.exponential(size=(4000, 1, 12, 3))
    tables = np.concatenate([real, rng.permuted(real.repeat(4, axis=1), axis=2)], axis=1)
    firsts = np.linalg.svd(tables - real.mean(axis=2, keepdims=True), compute_uv=False)[..., 0]
    assert (firsts.argmax(axis=1) == 0).mean() == pytest.approx(1 / 5, abs=0.02)


def test_10_4_the_turn(cases):
    pairs = []
    for rng, D, values, P in cases:
        change = rng.normal(size=P.shape) * values[0] * 10 ** rng.uniform(-3, 0)
        change += change.T
        sine = np.sqrt(sine2(eigen(np.cov(D.T) + change)[1][0], P[0]))
        pairs.append((sine, 2 * np.linalg.norm(change, 2) / (values[0] - values[1])))
    assert_bound(pairs)


def test_11_1_one_new_row(cases):
    pairs = []
    for rng, D, values, P in cases:
        n = len(D)
        d = unit(rng.normal(size=len(P))) * np.sqrt(n * values[0]) * rng.uniform(0.5, 3)
        new = np.cov(np.vstack([D, D.mean(axis=0) + d]).T)
        assert_allclose(new, (n - 1) / n * np.cov(D.T) + np.outer(d, d) / (n + 1))
        pairs.append((sine2(eigen(new)[1][0], d), (n + 1) * values[0] / (d @ d)))
    assert_bound(pairs)


def test_11_3_the_factor_lies_between_the_regressions(cases):
    pairs = []
    for _, D, *_ in cases:
        x, y = D[:, 0], D[:, 1] * np.sign(np.cov(D.T)[0, 1])
        across, up = eigen(np.cov(x, y))[1][0]
        pairs += [(np.polyfit(x, y, 1)[0], up / across), (up / across, 1 / np.polyfit(y, x, 1)[0])]
    assert_bound(pairs)


def test_11_4_r_squared(cases):
    for rng, D, _, P in cases:
        y, centred = rng.normal(size=len(D)) + D[:, 0], D - D.mean(axis=0)
        fitted = centred @ np.linalg.lstsq(centred, y, rcond=None)[0]
        assert (np.corrcoef(y, P @ D.T)[0, 1:] ** 2).sum() == pytest.approx(fitted.var() / y.var())
