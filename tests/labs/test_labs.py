"""Sweep each lab's controls, and compare what it shows with plain NumPy."""

import re
from decimal import Decimal
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_explainer import labs, load_dataset
from pca_explainer.panels.kinds import Plot, Sentence, at_first
from tests.chapters import moved, press, titled
from tests.labs.settings import ends

every_lab = pytest.mark.parametrize("name", labs.__all__)


def corners(lab):
    for values in product(*map(ends, lab.controls.values())):
        settings = dict(zip(lab.controls, values, strict=True))
        yield settings, moved(lab, **settings)


@every_lab
def test_every_corner_draws_clean_numbers_and_reset_restores_the_start(name):
    lab, other = getattr(labs, name)(), getattr(labs, name)()
    start, seen = repr(lab), set()
    for _ in corners(lab):
        words = " ".join(re.findall(r">([^<]+)<", lab._picture.frame["html"]))
        assert not re.search(r"nan|inf\b|-\d|−0\.0+\b(?!\.)|\de[-+−]", words), words
        seen.add(repr(lab))
    assert seen - {start}
    assert repr(other) == start
    press(lab, "Reset")
    assert repr(lab) == start


def test_combination():
    data = load_dataset("usarrests").values
    for settings, (parts, terms, _, _, plot) in corners(labs.combination()):
        variance = (data @ list(settings.values())).var(ddof=1)
        assert_allclose([terms.values.sum(), plot.marks[0].y.var(ddof=1)], variance)
        assert abs(plot.marks[0].y).max() < plot.y_limits[1]
        _, cloud, on_diagonal = parts.marks
        assert_allclose([cloud.x + cloud.y, 2 * on_diagonal.x], [plot.marks[0].y] * 2, atol=1e-9)


def test_repeated_eigenvalues():
    lab = labs.repeated_eigenvalues()
    for epsilon, angle in product([0, 0.02, 0.5, 1], [0, 65, 180]):
        symmetric, square, sheared, folding, _ = moved(lab, epsilon=epsilon, angle=angle)
        for matrix, plot in [(symmetric, square), (sheared, folding)]:
            for arrow, eigenvalue in zip(plot.marks[1:], [1, 1 + epsilon], strict=True):
                v = np.array([arrow.x, arrow.y])
                assert_allclose(matrix.values @ v, eigenvalue * v, atol=1e-12)
        assert "90.0°" in square.title
        assert f" {np.degrees(np.arctan(epsilon)):.1f}°" in folding.title


def test_rotation():
    lab, bills = labs.rotation(), load_dataset("penguins").complete().values[:, :2]
    for angle in np.arange(-90, 91, 15):
        _, matrix, _, sentence = moved(lab, angle=angle)
        c, s = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        assert_allclose(matrix.values, np.cov(bills @ [c, s], bills @ [-s, c]))
        assert "= 33.71" in sentence.text and "are correlated" in sentence.text
    for caption in ("Turn U to v₁", "Turn U to v₂"):
        press(lab, caption)
        assert "The covariance is 0.00. U and W are the factors." in repr(lab)


def test_dependence_is_honest():
    lab, rng = labs.dependence(), np.random.default_rng(0)
    random = rng.integers([-20, -20, -20, -30], [21, 21, 21, 31], (100, 4)) / 10
    for *a, constant in [
        *product([-2, 0, 2], [-2, 0, 2], [-2, 0, 2], [-3, 0, 3]),
        *random,
        (-0.2, -0.2, -0.2, 3),
    ]:
        settings = dict(zip(["tea", "cake", "soup"], a, strict=True), constant=constant)
        plot, planted, found, _, bars, *_ = moved(lab, noise=0, **settings)
        assert bars.values[-1] == 0 and (bars.values[:-1] > 1).all()
        assert_allclose(plot.marks[0].y, constant / np.linalg.norm([*a, 1]), atol=1e-12)
        assert found.text == planted.text
        for noise in (0.05, lab.controls["noise"].max):
            plot, _, found, _, bars, *_ = moved(lab, noise=noise)
            assert bars.limits[0] < bars.values[-1] <= noise**2 / np.linalg.norm([*a, 1]) ** 2
            assert plot.marks[0].y.var(ddof=1) == pytest.approx(bars.values[-1])
            assert abs(plot.marks[0].y).max() < plot.y_limits[1] and "≈" in found.text


def test_two_dependencies():
    lab = labs.two_dependencies()
    for settings, (_, bars, _, last, *equations, _) in corners(lab):
        expected = ["sand + silt + clay = 100"] * settings["shares"]
        expected += ["Fahrenheit = 1.8 × Celsius + 32"] * settings["temperatures"]
        assert (bars.values == 0).sum() == len(expected)
        assert [one.text for one in equations] == (expected or ["none"])
        if len(expected) == 1:
            assert (abs(last.values) > 1e-9).sum() == 2 + settings["shares"]
    for angle in range(0, 181, 5):
        plane, _, one, other, *_ = moved(lab, angle=angle)
        pair = np.array([one.values, other.values])
        assert_allclose(pair @ pair.T, np.eye(2), atol=1e-12)
        relations = np.array([[1, 1, 1, 0, 0], [0, 0, 0, 1.8, -1]])
        assert_allclose(relations @ pair.T @ pair, relations, atol=1e-12)
        tip = plane.arrows[0]
        assert_allclose(
            [tip.x, tip.y], [np.cos(np.radians(angle)), np.sin(np.radians(angle))], atol=1e-9
        )
        assert (abs(pair) > 1e-9).all() == (angle % 90 != 0)


def test_hidden_total():
    for ticked, panels in corners(labs.hidden_total()):
        if not any(ticked.values()):
            assert [panel.text for panel in panels] == ["Tick at least one column."]
            continue
        related = ticked["casual"] and ticked["registered"] and ticked["total"]
        assert (titled(panels, "Eigenvalues").values == 0).sum() == related
        assert (np.ptp(panels[0].marks[0].y) < 1e-9) == related
        assert titled(panels, "Equation").text == (
            "total = casual + registered" if related else "none"
        )


def test_beat_the_first_factor():
    lab, correlations = (
        labs.beat_the_first_factor(),
        np.corrcoef(load_dataset("usarrests").values.T),
    )
    for settings, (beam, _, mix, *_) in corners(lab):
        a = np.array(list(settings.values())) / 2
        _, shares, _, balance = beam.marks
        assert_allclose([balance.x, shares.x @ shares.y], a @ correlations @ a)
        assert_allclose(shares.x, np.linalg.eigvalsh(correlations)[::-1])
        b = a @ np.linalg.eigh(correlations).eigenvectors[:, ::-1]
        assert_allclose(mix.values, b**2, atol=0.001)  # rounded, so that they add up as printed
        assert sum(map(Decimal, mix.texts)) == 1
    assert "no direction" in moved(lab, **dict.fromkeys(lab.controls, 0))[-1].text
    press(lab, "Go near v₁")
    assert "Your variance is 2.48" in repr(lab)


def test_rebuild():
    lab, digits = labs.rebuild(), load_dataset("digits").values
    mean = digits.mean(axis=0)
    p = np.linalg.svd(digits - mean, full_matrices=False).Vh
    for keep in (0, 1, 29, 61, 64):
        rebuilt = moved(lab, keep=keep)[0].rows["rebuilt"].reshape(10, 64)
        assert_allclose(rebuilt, mean + (digits[:10] - mean) @ p[:keep].T @ p[:keep], atol=1e-8)
    shades = lab.panels[2].rows["weights"].reshape(10, 64) - 1
    assert_allclose(abs(shades @ p[:10].T), np.diag(np.linalg.norm(shades, axis=1)), atol=1e-8)
    assert "94.99%" in moved(lab, keep=28)[-1].text
    assert ">99.9%" in moved(lab, keep=60)[-1].text
    assert moved(lab, keep=61)[-1].text.endswith("add up to 0.")


@pytest.mark.parametrize("dependence", [False, True])
def test_no_position_of_the_units_slider_makes_or_hides_a_zero(dependence):
    lab = labs.units()
    start = moved(lab, dependence=dependence)
    for j, variable in enumerate(lab.controls["variable"].options):
        previous = None
        for _, scale in lab.controls["scale"].options:
            panels = moved(lab, variable=variable, scale=scale)
            first, steady, sentence, *_, matrix, raw, last = panels
            assert (raw.values == 0).sum() == dependence
            assert f"{dependence:d} raw, {dependence:d} z-scored" in sentence.text
            assert all(raw.limits[0] < x < raw.limits[1] for x in raw.values if x)
            assert_allclose(matrix.values[j, j], start[-3].values[j, j] * scale**2)
            assert_allclose(steady.values, start[1].values)
            assert previous is None or previous @ first.values > 0
            previous = first.values
            assert last.marks[0].colour == ("zero" if dependence else "variance")
            assert last.marks[0].y.var(ddof=1) == pytest.approx(raw.values[-1], rel=1e-6, abs=1e-20)
            assert abs(last.marks[0].y).max() < last.y_limits[1]


def test_adding_the_column_mirrors_no_first_factor():
    plain, related = labs.units(), labs.units().at(dependence=True)
    for variable, scale in product(plain.controls["variable"].options, [1e-6, 0.3048, 1, 1e6]):
        before, after = (moved(lab, variable=variable, scale=scale) for lab in (plain, related))
        for i in (0, 1):
            assert before[i].values @ after[i].values[:5] > 0, (variable, scale)


def test_the_sum_adds_up_as_printed_at_every_angle():
    lab = labs.rotation()
    for _, angle in lab.controls["angle"].options:
        _, matrix, _, sentence = moved(lab, angle=angle)
        u, w, total = re.search(r"(\S+) \+ (\S+) = (\S+)\.", sentence.text).groups()
        assert Decimal(u) + Decimal(w) == Decimal(total)
        assert [u, w] == [matrix.texts[0][0], matrix.texts[1][1]]
        assert abs(float(w) - matrix.values[1, 1]) < 0.01


def test_centring():
    lab = labs.centring()
    start = lab.panels[1].values
    for settings, (plot, c, raw, errors, _) in corners(lab):
        data = np.column_stack([plot.marks[0].x, plot.marks[0].y])
        n, mean = len(data), data.mean(axis=0)
        assert np.linalg.norm(mean) == pytest.approx(settings["distance"])
        assert_allclose(c.values, start)
        assert_allclose(raw.values, start + n / (n - 1) * np.outer(mean, mean))
        values, vectors = np.linalg.eigh(start)
        further = np.array([0, mean @ vectors[:, 0], settings["distance"]])
        assert_allclose(np.square(errors.values), values[0] * (n - 1) / n + further**2)


@pytest.mark.parametrize(
    ("variable", "scale", "equation"),
    [
        ("cholera", 1, "both = cholera + deaths"),
        ("cholera", 10, "both = 0.1 × cholera + deaths"),
        ("deaths", 0.01, "both = cholera + 100 × deaths"),
    ],
)
def test_units_shows_the_equation_that_holds_now(variable, scale, equation):
    lab = labs.units().at(dependence=True, variable=variable, scale=scale)
    assert titled(lab.panels, "PCA found").text == equation


@every_lab
def test_a_lab_opens_calm(name):
    lab = getattr(labs, name)()
    pictures = [panel for panel in at_first(lab.panels) if not isinstance(panel, Sentence)]
    sliders = [key for key, control in lab.controls.items() if "Slider" in type(control).__name__]
    assert 1 <= len(pictures) <= {"dependence": 3, "units": 5}.get(name, 2)
    assert len(set(sliders) - lab._more) <= (4 if name == "beat_the_first_factor" else 2)
    assert any(isinstance(panel, Sentence) for panel in at_first(lab.panels))


@pytest.mark.parametrize("name", ["dependence", "units"])
def test_the_headline_labs_always_show_the_matrix_the_eigenvalues_and_the_last_factor(name):
    for _, panels in corners(getattr(labs, name)()):
        titles = " ".join(panel.title.lower() for panel in at_first(panels))
        assert all(x in titles for x in ["covariance matrix", "eigenvalues", "last factor"])


@every_lab
def test_each_plot_says_what_it_shows(name):
    assert all(panel.shows for panel in getattr(labs, name)().panels if isinstance(panel, Plot))
