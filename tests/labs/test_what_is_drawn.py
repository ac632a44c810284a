"""The labs that give reasons, and those of part two: what each draws, against plain NumPy."""

import re
from decimal import Decimal
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_explainer import labs, load_dataset, pca, shuffle_test
from pca_explainer.panels import Handle, Points
from tests import drawn
from tests.chapters import moved, press

CRIME = load_dataset("usarrests")


def rows_of(mark):
    return np.column_stack([mark.x, mark.y])


def handle_of(plot):
    (handle,) = (mark for mark in plot.marks if isinstance(mark, Handle))
    return handle


def test_dials_draw_the_first_two_factors():
    lab, weather = labs.dials(), load_dataset("weather")
    D = weather.values
    P = np.linalg.svd(D - D.mean(axis=0), full_matrices=False).Vh[:2]
    P *= np.sign(P[:, [0]])  # both dials warm 1 January
    year = D[list(weather.labels["station"]).index("Winnipeg")]
    sentence, plot = moved(lab, station="Winnipeg", warmth=-8, flatness=-54)
    rebuilt = D.mean(axis=0) + np.array([-8, -54]) @ P
    assert_allclose([mark.y for mark in plot.marks], [year, rebuilt], atol=1e-9)
    assert f"is {np.sqrt(np.mean((year - rebuilt) ** 2)):.1f} °C, and the best is 0.8" in str(
        sentence
    )


def test_every_station_is_within_reach_of_the_dials():
    controls, weather = labs.dials().controls, load_dataset("weather")
    F = pca(weather).factors(weather, keep=2)
    for values, dial in zip(F.T, [controls["warmth"], controls["flatness"]], strict=True):
        assert dial.min < values.min() and values.max() < dial.max


def test_ca_lies_along_a_just_where_the_shadow_is_widest_and_narrowest():
    lab, days = labs.shadow(), load_dataset("weather").select("Jan15", "Apr15").values
    C, lined_up = np.cov(days.T), []
    for _, angle in lab.controls["angle"].options:
        plot, curve, sentence = moved(lab, angle=angle)
        a, Ca = (np.array([tip.x, tip.y]) / np.hypot(tip.x, tip.y) for tip in plot.arrows)
        assert_allclose(Ca, C @ a / np.linalg.norm(C @ a))
        shadows = rows_of(plot.marks[3])
        assert_allclose(shadows, np.outer((days - days.mean(axis=0)) @ a, a), atol=1e-9)
        assert curve.marks[1].y == pytest.approx((shadows @ a).var(ddof=1))
        assert ("lies along" in sentence.text) == np.allclose(a, Ca, atol=1e-9)
        if "lies along" in sentence.text:
            lined_up.append(curve.marks[1].y)
        else:
            assert ("anticlockwise" in sentence.text) == (np.linalg.det([a, Ca]) > 0)
    assert_allclose(lined_up, np.tile(np.linalg.eigvalsh(C)[::-1], 2))


@pytest.mark.parametrize("table", ["groups", "totals", "bump"])
def test_neighbours_keep_at_least_their_floor(table):
    lab = labs.neighbours().at(table=table)
    for alike in np.arange(1, 21) / 20:
        kept, floor, _ = moved(lab, alike=alike)[1].marks
        assert kept.y[3] >= floor.y - 1e-9 and floor.x[0] == 4
        if table == "groups":
            assert_allclose([floor.y, kept.y[3]], [100 * alike, 100 * alike + 4 * (1 - alike)])


def test_reweight():
    lab, Z = labs.reweight(), CRIME.values / CRIME.values.std(axis=0, ddof=1)
    v = np.linalg.svd(Z - Z.mean(axis=0)).Vh[0]
    a = np.array([0, 0, 1, 0])
    for steps in range(13):
        agreement, weights, covariances, plot, *_ = moved(lab, steps=steps)
        measured = np.cov(Z @ a, Z.T)[0, 1:]
        assert_allclose([weights.values, covariances.values], [a, measured])
        shown = drawn.points(*drawn.figures([plot]))[f"step {steps}"]
        assert_allclose(shown, (steps, np.degrees(np.arccos(abs(a @ v)))), atol=0.15)
        following = measured / np.linalg.norm(measured)
        assert_allclose(rows_of(agreement.marks[1]), (Z - Z.mean(axis=0)) @ np.c_[a, following])
        a = following
    assert "covaries with nothing" in moved(lab, UrbanPop=0)[-1].text


def test_flat_cloud_shows_a_true_view_of_the_rows():
    lab, D = labs.flat_cloud(), load_dataset("bikes").values[:, 3:]
    for turn, tilt in product([-90, -40, 0, 30, 90], repeat=2):
        plot, _, spreads, sentence = moved(lab, turn=turn, tilt=tilt)
        cloud, _, *axes, a, handle = plot.marks
        screen = np.vstack([rows_of(axis) for axis in axes])
        screen /= np.linalg.norm(screen[:, 0])
        assert_allclose(screen.T @ screen, np.eye(2), atol=1e-12)
        assert_allclose(rows_of(cloud), (D - D.mean(axis=0)) @ screen, atol=1e-9)
        assert_allclose(
            np.square(spreads.values), np.linalg.eigvalsh(np.cov(rows_of(cloud).T))[::-1], atol=1e-7
        )
        edge_on = 90 in (abs(turn), abs(tilt))
        assert ("is a line" in sentence.text) == edge_on
        if edge_on:
            assert_allclose(rows_of(cloud) @ [a.x, a.y], 0, atol=1e-8)
        else:
            assert_allclose(list(handle.move(a.x, a.y).values()), [turn, tilt], atol=1e-6)


def test_projection_drops_perpendiculars_and_splits_the_bar_in_proportion():
    lab, D = labs.projection(), CRIME.select("Rape", "Murder").values
    for angle in range(-90, 91, 15):
        plot, bar, *_, sentence = moved(lab, angle=angle)
        u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        starts, ends, _ = rows_of(plot.marks[0]).reshape(-1, 3, 2).transpose(1, 0, 2)
        assert_allclose(starts, D - D.mean(axis=0))
        assert_allclose(ends, np.outer(starts @ u, u), atol=1e-12)
        parts = np.array([(ends**2).sum(), ((starts - ends) ** 2).sum()]) / 49
        pieces = drawn.figures([bar])[0].iter("i")
        widths = [drawn.percent(piece.get("style").split(";")[0][6:]) for piece in pieces]
        assert_allclose(widths, 100 * parts / parts.sum(), atol=0.06)
        assert sum(map(Decimal, bar.texts)) == Decimal("106.7") and bar.texts[0] in sentence.text
    kept, lost = lab.figure().axes[1].patches
    assert_allclose([kept.get_width(), lost.get_x(), lost.get_width()], parts[[0, 0, 1]])


def test_causes_stay_under_the_ceiling():
    lab = labs.causes()
    for causes, instruments, noise in product([1, 3, 5], [6, 12], [0, 0.05, 1, 2]):
        bars, plot, _ = moved(lab, causes=causes, instruments=instruments, noise=noise)
        assert (bars.values == 0).sum() == (0 if noise else instruments - causes)
        if noise:
            assert bars.values[causes] <= bars.mark <= 1.6 * noise**2
        else:
            assert bars.mark is None  # a log axis has no place for a ceiling of 0
        assert all(bars.limits[0] < x < plot.y_limits[1] for x in bars.values if x)


def test_denoise_scores_the_rebuild_against_the_clean_digits():
    lab, clean = labs.denoise(), load_dataset("digits").values
    noisy = clean + 4 * np.random.default_rng(9).standard_normal(clean.shape)
    mean = noisy.mean(axis=0)
    P = np.linalg.svd(noisy - mean, full_matrices=False).Vh
    for keep in (0, 14, 64):
        pixels, plot, _ = moved(lab, keep=keep)
        rebuilt = mean + (noisy - mean) @ P[:keep].T @ P[:keep]
        assert_allclose(pixels.rows["rebuilt"].reshape(10, 64), rebuilt[:10], atol=1e-8)
        shown = drawn.points(*drawn.figures([plot]))["rebuilt"]
        assert_allclose(shown, (keep, ((rebuilt - clean) ** 2).mean()), atol=0.06)


def test_shuffle_draws_the_shuffle_test():
    test, (plot, rules, _) = shuffle_test(load_dataset("abilities")), labs.shuffle().panels
    (figure,) = drawn.figures([plot])
    assert_allclose(drawn.path(figure, "#c99400")[:, 1], test.threshold, atol=0.01)
    assert_allclose(drawn.path(figure, "#2b8ad6")[:, 1], test.eigenvalues, atol=0.01)
    assert rules.values[0] == test.keep


def test_wobble_obeys_its_bound_and_shrinks_with_the_root_of_the_rows():
    lab = labs.wobble()
    for gap, (_, rows) in product([0.1, 1, 3], lab.controls["rows"].options):
        fan, turns, sentence = moved(lab, gap=gap, rows=rows)
        tips, dots = rows_of(fan.marks[1])[1::3], turns.marks[1]
        sines = abs(np.sin(np.arctan2(tips[:, 1], tips[:, 0]) - np.radians(30)))
        assert_allclose(dots.y, sines, atol=1e-9)
        assert (sines <= 2 * dots.x / gap).all()
        if gap == 3 and rows >= 25:  # the large-sample formula is √(λ₁λ₂/n) / gap
            typical = float(sentence.text.split()[-1][:-2])
            assert typical == pytest.approx(np.degrees(np.sqrt(4 / rows) / 3), rel=0.2)


@pytest.mark.parametrize("giants", [False, True])
def test_outlier_analyses_the_points_that_it_draws(giants):
    lab = labs.outlier()
    for across, up in product([-14, 0, 6], [-6, 0, 8]):
        plot, matrix, shares, _ = moved(lab, across=across, up=up, giants=giants)
        clouds = [mark for mark in plot.marks if isinstance(mark, Points)]
        rows = np.vstack(list(map(rows_of, [*clouds, star := handle_of(plot)])))
        assert len(rows) == (47 if giants else 43)
        assert_allclose(matrix.values, np.cov(rows.T))
        u, _, P = np.linalg.svd(rows - rows.mean(axis=0))
        assert_allclose((rows_of(plot.marks[-2]) - rows.mean(axis=0)) @ P[1], 0, atol=1e-9)
        assert shares.values[0] == pytest.approx(100 * u[-1, 0] ** 2)
        assert star.move(star.x, star.y) == pytest.approx({"across": across, "up": up})


def test_three_lines():
    lab = labs.three_lines()
    for caption, right in [("In y only", "y on x"), ("In x only", "x on y"), ("Equal", "F₁")]:
        press(lab, caption)
        plot, bars, sentence = lab.panels
        x, y = plot.marks[0].x, plot.marks[0].y
        v = np.linalg.svd(rows_of(plot.marks[0])).Vh[0]
        slopes = [np.polyfit(x, y, 1)[0], v[1] / v[0], 1 / np.polyfit(y, x, 1)[0]]
        assert_allclose(
            [bars.values, [line.y[1] / line.x[1] for line in plot.marks[1:4]]], [slopes] * 2
        )
        assert sentence.text.endswith(f"by: {right}.")


def test_random_walks_draw_a_horseshoe_and_their_steps_do_not():
    lab = labs.random_walks()
    for steps in (False, True):
        plot = moved(lab, steps=steps)[2]
        first, second = np.transpose(list(drawn.points(*drawn.figures([plot])).values()))
        assert (np.corrcoef(first**2, second)[0, 1] > 0.98) != steps


def test_the_best_number_of_factors_can_be_read_from_the_sentence():
    lab = labs.denoise()
    for noise in (2, 4, 8):
        best = int(moved(lab, noise=noise)[1].marks[1].y.argmin())
        said = [moved(lab, keep=keep)[-1].text for keep in (best - 1, best, best + 1)]
        below, at, above = (float(re.search(r"rebuilt ones ([\d.]*\d)", x)[1]) for x in said)
        assert below > at < above
        assert ["No other M does better" in text for text in said] == [False, True, False]
