"""Every measured number in the prose comes from the code, and each "try this" does as it says."""

import json
import re

import numpy as np
import pytest

from pca_explainer import explore, labs, load_dataset, pca
from pca_explainer.notation import fixed, percent
from tests.chapters import ROOT, code, lab_in, moved, press, prose

CRIME = load_dataset("usarrests")
SCORED = pca(CRIME, z_scores=True)
EQUAL = dict.fromkeys(["bill", "depth", "flipper", "mass"], 0.5)


@pytest.mark.parametrize(
    ("chapter", "lab", "settings", "shown", "written"),
    [
        (0, "dials", {"warmth": 184, "flatness": 42}, "is 1.2 °C", "42 leave an error of 1.2 °C"),
        (
            0,
            "dials",
            {"station": "Winnipeg", "warmth": -8, "flatness": -54},
            "is 0.8 °C",
            "−8 and −54 leave 0.8 °C",
        ),
        (1, "combination", {}, "add up to 1.46.", "falls from 1.46"),
        (1, "combination", {"mass": -1}, "add up to 0.420.", "to 0.420"),
        (1, "combination", {"mass": 0}, "add up to 0.298.", "the 0.298 of the bill"),
        (1, "combination", {"mass": -0.4}, "to 0.193.", "−0.4 the variance is 0.193"),
        (1, "combination", {"bill": 0.5, "mass": 0.5}, "to 0.366.", "a quarter: 0.366"),
        (2, "repeated_eigenvalues", {"epsilon": 0.1}, "5.7° apart", "5.7° apart at a gap of 0.1"),
        (3, "rotation", {}, "= 85.46", "always 85.46"),
        *(
            (3, "reweight", {"steps": steps}, f"is {angle} from", f" {angle}")
            for steps, angle in enumerate(["66.4°", "30.0°", "9.0°", "2.5°", "0.7°"])
        ),
        (5, "projection", {}, "= 106.7.", "is 106.7 at every"),
        (5, "projection", {"angle": 17}, "keeps 88.8%", "keeps 88.8%"),
        (5, "projection", {"angle": 0}, "keeps 82.2%", "keeps 82.2%"),
        (4, "dependence", {}, "is 0.220", "from 0.220"),
        (4, "dependence", {"noise": 0.5}, "is 0.0549", "to 0.0549"),
        (4, "dependence", {"noise": 0}, "is 0.94 on every day", "gives 0.94"),
        (4, "dependence", {"noise": 0, "cake": 0}, "0.5 × tea + soup + 2", "cake leaves"),
        (
            4,
            "hidden_total",
            {"registered": True},
            "registered 0.58, total −0.58",
            "−0.58 for total",
        ),
        (
            4,
            "hidden_total",
            {"registered": True},
            "0.0384, λ₄ 0.0204, λ₅ 0.0149",
            "0.0149 to 0.0384",
        ),
        (5, "beat_the_first_factor", EQUAL, "is 1.42", "give 1.42"),
        (5, "beat_the_first_factor", EQUAL | {"depth": -0.5}, "98.3%", "98.3% of"),
        (5, "beat_the_first_factor", {}, "λ₄ 0.108", "lambda_4 = 0.108"),
        (5, "rebuild", {"keep": 10}, "73.8%", "10 factors, which keep 73.8%"),
        (5, "rebuild", {"keep": 29}, "95.5%", "It takes 29"),
        (5, "rebuild", {"keep": 61}, "100.0%", "It is 61"),
        (6, "units", {}, "is 0.73 raw", "0.73 in feet"),
        (
            6,
            "units",
            {"scale": 0.3048},
            "metres, its weight in the first factor is 0.16",
            "0.16 in m",
        ),
        (6, "units", {"scale": 12}, "is 1.00 raw", "1.00 in inches"),
        (6, "units", {"variable": "crowding"}, "is 0.01 raw", "a weight of 0.01"),
        (6, "units", {"variable": "crowding", "scale": 100}, "is 0.98 raw", "weight is 0.98"),
        (6, "units", {"dependence": True, "scale": 1e-6}, "2.51×10⁻⁹, λ₆ 0", "sinks to 2.51×10⁻⁹"),
        (7, "centring", {"distance": 7}, "is 0.4° from μ", "it is 0.4° from"),
        (7, "centring", {"distance": 7}, "78.6° apart", "78.6° from the cloud"),
        (
            7,
            "centring",
            {"distance": 7, "angle": 150},
            "0.40, μ ignored 0.42",
            "0.42 against the best",
        ),
        (7, "centring", {"distance": 7, "angle": 150}, "back 7.01", "costs 7.01"),
        (9, "causes", {"noise": 0}, "7 eigenvalues of exactly 0", "are 7 zeros"),
        (
            9,
            "causes",
            {"noise": 1},
            "1.39, under the ceiling of 1.42",
            "1.39, is just under the ceiling of 1.42",
        ),
        (9, "causes", {"noise": 2}, "λ₃ 6.67, λ₄ 5.58", r"6.67 and $\lambda_4$ is 5.58"),
        (9, "denoise", {"keep": 14}, "16.107, and the rebuilt ones 7.196", "16.107 to 7.196"),
        (9, "neighbours", {}, "They keep 52.0%", "At 0.5, four factors keep 52.0%"),
        (9, "neighbours", {"alike": 0.9}, "They keep 90.4%", "they keep 90.4%"),
        (9, "neighbours", {"table": "totals", "alike": 1}, "keep 94.97%", "four keep 94.97%"),
        (9, "neighbours", {"table": "totals", "alike": 0.9}, "takes 39 ", "takes 39 factors"),
        (9, "neighbours", {"table": "bump", "alike": 0.1}, "takes 22 ", "takes 22 factors"),
        (9, "neighbours", {"table": "bump", "alike": 0.25}, "takes 9 ", "then 9,"),
        (9, "neighbours", {"table": "bump", "alike": 1}, "takes 2 ", "and then 2."),
        (13, "unseen", {}, "error is 1.2 °C", "Toronto is 1.2 °C out"),
        (
            13,
            "unseen",
            {"station": "Resolute"},
            "1.9 °C. With it in the fit, it is 1.0",
            "1.0 °C in the fit to 1.9",
        ),
        (13, "unseen", {"station": "Dawson"}, "error is 2.7 °C", "worst of all, at 2.7 °C"),
        (10, "shuffle", {}, "shuffling 3, above 1 3, 95% of variance 8", "habit keeps 8"),
        (10, "shuffle", {"rows": 20}, "keeps 1 factor", "keeps 1 factor"),
        (10, "shuffle", {"rows": 10}, "keeps 0 factors", "and then none"),
        (10, "wobble", {}, "by 5.2°", "starts at 5.2°"),
        (10, "wobble", {"rows": 25}, "by 11.3°", "rows makes it 11.3°"),
        (10, "wobble", {"gap": 0.2}, "by 29.7°", "gap makes it 29.7°"),
        (10, "wobble", {"gap": 0.2, "rows": 1600}, "by 8.6°", "turn is 8.6°"),
        (11, "outlier", {}, "correlation is 0.61", "from 0.61"),
        (11, "outlier", {"giants": True}, "correlation is −0.21", "to −0.21"),
        (11, "outlier", {"across": 14}, "by 38°", "turned by 38°"),
        (11, "outlier", {"across": 14}, "ring 78%", "supplies 78%"),
        (11, "outlier", {"across": 6, "up": -6}, "by 88°", "turned by 88°"),
        (11, "three_lines", {"noise_x": 0}, "x 0.80, F₁ 1.08", "too steep, at 1.08"),
        (11, "three_lines", {"noise_x": 0.7}, "x 0.54, F₁ 0.80", "too shallow, at 0.54"),
        (11, "random_walks", {"walks": 500}, "F₁ keeps 59.8%", "keeps 59.8%"),
        (11, "random_walks", {}, "F₁ keeps 61.4%", "from 61.4%"),
        (11, "random_walks", {"steps": True}, "F₁ keeps 2.9%", "to 2.9%"),
    ],
)
def test_lab_answers(chapter, lab, settings, shown, written):
    lab = lab_in(chapter, lab)
    moved(lab, **settings)
    assert shown in repr(lab)
    assert written in prose(chapter)


def test_the_searches_end_where_the_answers_say():
    lab = lab_in(1, "combination")
    weights = np.arange(-10, 11) / 10
    variances = [moved(lab, mass=x)[1].values.sum() for x in weights]
    assert weights[np.argmin(variances)] == -0.4
    lab, angles = lab_in(3, "rotation"), []
    for caption in ("Turn U to v₁", "Turn U to v₂"):
        press(lab, caption)
        angles.append(fixed(lab.controls["angle"].value, 1))
    assert "near {}° and {}°".format(*angles) in prose(3)
    lab = labs.denoise()
    best = [moved(lab, noise=noise)[1].marks[1].y.argmin() for noise in (4, 2, 8)]
    assert f"At {best[0]} factors" in prose(9) and "is {}, and then {}.".format(*best[1:]) in prose(
        9
    )


@pytest.mark.parametrize(
    ("chapter", "printed", "written"),
    [
        (5, "one variable, used well, keeps 87.9%", "you keep 87.9%"),
        (9, "the make-up explains 28%", "explain only 28% of the variance"),
        (9, "a row's mean: 0.99998", "each row is 0.99998"),
        (9, "distinct rows: 193", "only 193 of its 215 rows"),
        (9, "two factors hold 36% of the signal", "hold only 36% of the *signal*"),
        (9, "raw      v₁: [ 0.067  0.108  0.183  0.964", "with a weight of 0.96"),
        (9, "z-scored v₁: [ 0.444  0.522  0.479  0.100", "its weight is 0.10, the smallest"),
        (9, "meats: four factors keep 99.99%", "99.99% of the meat"),
        (9, "corr² 0.80, formula 0.80; F₁ keeps 21%", "keeps 21% of the variance"),
        (10, "0.480] 95% takes 8", "all eight"),
        (10, "smallest eigenvalue: 0.012", "near 0.012"),
        (10, "usarrests: keep 1;", "shuffling keeps one"),
        (10, "meats: keep 1;", "In `meats`, shuffling keeps one factor"),
        (10, "UrbanPop, v₂ typically turns by 10°", "typically turns by 10°"),
        (10, "noise, v₂ typically turns by 11°", "turns by about 11°"),
        (0, "two factors: 1.3 °C", "typical error is 1.3 °C"),
        (5, "keeps 99.99% of the total", "one factor keeps 99.99%"),
        (5, "column: [ 0.354  0.223", "35% of the variance of the bill's length, and 22%"),
        (9, "within a month: 0.926", "correlate at 0.926 or more"),
        (13, "from 3.4 to 10.2 °C", "from 3.4 °C, in summer, to 10.2 °C"),
        (13, "above 0: 34", "Only 34 of the 365"),
        (13, "shares: [ 0.880  0.085", "keep 88.0% and 8.5%"),
        (13, "beat the shuffles: 2", "Two eigenvalues beat them"),
        (13, "2.65 °C\nM = 2: typical error 1.44", "from 2.65 °C to 1.44"),
        (13, "M = 3: typical error 0.97", "takes it to 0.97"),
        (11, "with a correlation of -0.17", "correlate at only −0.17"),
        (11, "levels: cosine 1.00", "with a cosine of 1.00"),
        (11, "steps: cosine 0.04", "with a cosine of 0.04"),
        (11, "out: Mississippi", "Mississippi is farthest out"),
        (11, "off: Alaska", "Alaska farthest off"),
        (11, "variance: [98.679  0.901  0.296  0.114]", "holds 98.7% of the variance"),
        (11, "[19.687  2.223 37.007 30.414]", "0.4% between them, and explain 67%"),
    ],
)
def test_figures_that_a_cell_prints(chapter, printed, written):
    """nbval holds the stored output to the code, and this holds the prose to the stored output."""
    assert printed in "".join(x.get("text", "") for cell in code(chapter) for x in cell.outputs)
    assert written in prose(chapter)


def test_figures_from_the_data():
    correlations = np.corrcoef(load_dataset("bikes").values.T[3:])[np.triu_indices(3, 1)]
    london = load_dataset("london_1849").values.std(axis=0, ddof=1)
    digits, p, first = load_dataset("digits"), SCORED.eigenvectors, SCORED.eigenvalues[0]
    raw, scored = (pca(digits, z_scores).factors_needed(0.95) for z_scores in (False, True))
    for chapter, phrase in [
        (3, f"{len(load_dataset('abilities').values)} children"),
        (11, f"Among {(load_dataset('stars').labels['kind'] != 'giant').sum()} ordinary"),
        (4, "{:.3f}, {:.3f} and {:.3f}".format(*correlations)),
        (5, "({:.2f}, {:.2f} and {:.2f})".format(*p[0, [0, 1, 3]])),
        (5, f"UrbanPop ({p[1, 2]:.2f})"),
        (5, f"keep {percent(SCORED.variance_share[:2].sum())}"),
        (6, f"{london[0]:.0f} feet more than a spread of {london[1]:.0f} deaths"),
        (6, f"by {0.3048**-2:.2f}"),
        (6, f"{raw} factors raw, and {scored} with z-scores"),
        (8, f"| {first:.3f} |"),
        (8, f"| {first * 50 / 49:.3f} |"),
        (8, f"| {first * 50:.1f} |"),
    ]:
        assert phrase in prose(chapter)


def test_figures_from_the_weather():
    D = load_dataset("weather").values
    fit, total = pca(D), D.var(axis=0, ddof=1).sum()
    errors = fit.reconstruct(fit.factors(D, keep=2)) - D
    others = [pca(np.delete(D, i, axis=0)) for i in range(35)]
    unseen = [f.reconstruct(f.factors(D[[i]], keep=2)) - D[i] for i, f in enumerate(others)]
    is_summer = (np.arange(365) >= 90) & (np.arange(365) < 304)  # April to October
    seasons = [D @ days / np.sqrt(days.sum()) for days in (is_summer, ~is_summer)]
    noise = pca(np.random.default_rng(0).normal(size=D.shape))
    for chapter, phrase in [
        (0, f"typical error is {np.sqrt(np.mean(errors**2)):.1f} °C"),
        (0, f"day is {abs(errors).max():.1f} °C out"),
        (0, f"removes {np.var(seasons, axis=1, ddof=1).sum() / total:.1%}"),
        (0, f"only {noise.variance_share[:2].sum():.0%}"),
        (0, f"They remove {fit.variance_share[:2].sum():.1%}"),
        (13, f"is {np.abs(unseen).max():.1f} °C off"),
    ]:
        assert phrase in prose(chapter)
    for eigenvalue in pca(load_dataset("weather").select("Jan15", "Apr15")).eigenvalues:
        assert f" {eigenvalue:.1f}." in prose(2)
    assert load_dataset("weather").labels["station"][fit.factors(D)[:, 1].argmax()] == "Resolute"
    totals = labs.neighbours().at(table="totals", alike=1).panels[1].marks[0]
    assert f"one factor keeps {totals.y[0]:.0f}%" in prose(9)


def test_varimax_picks_out_the_three_kinds_of_test():
    fit = pca(load_dataset("abilities"), z_scores=True)
    loadings = fit.eigenvectors[:3].T * np.sqrt(fit.eigenvalues[:3])
    turned = loadings
    for _ in range(100):
        U, _, Vh = np.linalg.svd(loadings.T @ (turned**3 - turned * (turned**2).mean(axis=0)))
        turned = loadings @ U @ Vh
    factor_of_each_test = abs(turned).argmax(axis=1).reshape(3, 3)  # they come in threes, by kind
    assert sorted(factor_of_each_test.tolist()) == [[0, 0, 0], [1, 1, 1], [2, 2, 2]]
    assert "each of three factors picks out three of them" in prose(9)


def test_the_explorer_answers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    explorer = explore(dataset="london_1849")
    assert "skewed in cholera_rate, house_value" in repr(
        explorer
    ) and "Long tails make sound" in repr(explorer)
    press(explorer, "Take their logarithms")
    assert "log(house_value)" in explorer.table.names
    explorer.controls["dataset"].value = "bikes"
    explorer.controls["z_scores"].value, explorer.controls["keep"].value = False, 1
    assert "total = casual + registered" in repr(explorer)
    assert "keep 94.1%" in repr(explorer) and "keeps 94.1%" in prose(8)
    explorer.controls["dataset"].value = "longley"
    assert "give or take" in repr(explorer) and "Exact" not in repr(explorer)
    explorer.controls["dataset"].value = "stars"
    assert "None is past the cut-offs" in repr(explorer) and explorer.fit.covariance[0, 1] < 0
    explorer.controls["leave_out"].value = re.search(r"Leave out rows ([\d ]+),", prose(8))[1]
    assert "giant" not in explorer.table.labels["kind"] and explorer.fit.covariance[0, 1] > 0


@pytest.mark.parametrize(
    "name", ["usarrests", "bikes", "london_1849", "penguins", "longley", "digits"]
)
def test_uncentred_results_match_r(name):
    r = json.loads((ROOT / "tests/references" / f"{name}.json").read_text())["uncentred"]
    data = load_dataset(name).complete().values
    names = {"np": np, "D": data, "n": len(data), "mean": data.mean(axis=0), "C": np.cov(data.T)}
    exec(code(7, "check")[0].source, names)  # the cell that forms G
    values, vectors = np.linalg.eigh(names["G"])
    np.testing.assert_allclose(np.sqrt(values[::-1][:3]), r["sdev"][:3], rtol=1e-8)
    np.testing.assert_allclose(abs(vectors.T[::-1][:3]), np.abs(r["eigenvectors"]), atol=1e-8)
