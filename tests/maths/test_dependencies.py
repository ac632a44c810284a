import re
import unicodedata

import numpy as np
import pytest

from pca_explainer import Table, find_dependencies, load_dataset

seeds = pytest.mark.parametrize("seed", range(8))


def equations(**columns):
    table = Table(np.column_stack(list(columns.values())), columns)
    return [(found.kind, str(found)) for found in find_dependencies(table)]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([(1, 2, 3), (2, 1, 3), (4, 4, 8), (5, 3, 8)], ["x3 = x1 + x2"]),
        ([(1, 2, 0.1), (2, 1, 0.1), (3, 4, 0.1)], ["x3 = 0.1"]),
        ([(3, 1e-12), (-3, -1e-12), (1, 3e-12), (-1, -3e-12)], []),
        ([(1, 0, 2, 5, 3), (2, 1, 0, 3, 3), (4, 4, 1, 0, 7)], []),
        ([(1, 0, 2, 5, 3), (2, 1, 0, 3, 3), (4, 4, 1, 0, 7)] * 9, []),
        ([(11, 9), (9, 11), (12, 8), (8, 12)], ["x1 + x2 = 20"]),
        ([(1, 5), (2, 7)], []),
        ([(0, 7), (0, 7)], ["x1 = 0", "x2 = 7"]),
    ],
)
def test_hard_cases(rows, expected):
    assert [str(found) for found in find_dependencies(rows)] == expected


def test_bundled_sets():
    (found,) = find_dependencies(load_dataset("bikes"))
    assert str(found) == "total = casual + registered"
    assert found.coefficients == {"casual": -1, "registered": -1, "total": 1}
    assert (found.constant, found.kind, found.residual) == (0, "exact", 0)
    assert {found.kind for found in find_dependencies(load_dataset("longley"))} == {"near"}
    blank = [str(found) for found in find_dependencies(load_dataset("digits"))]
    assert blank == ["r0c0 = 0", "r4c0 = 0", "r4c7 = 0"]
    for name in ("usarrests", "penguins", "london_1849"):
        assert find_dependencies(load_dataset(name).complete()) == []


@seeds
def test_exact_equations_are_short_and_tidy(seed):
    a, b, c, d, e = np.random.default_rng(seed).normal(20, 5, (5, 40))
    found = equations(
        a=a, b=b, c=c, d=d, e=e, ab=a + b, all=a + b + c + d, f=1.8 * e + 32, mean=(b + c + e) / 3
    )
    assert [text for _, text in found] == [
        "ab = a + b",
        "all = c + d + ab",
        "f = 1.8 × e + 32",
        "mean = (b + c + e) / 3",
    ]
    assert equations(ft=a, m=0.3048 * a) == [("exact", "m = 0.3048 × ft")]
    ((kind, text),) = equations(r=a, round=np.pi * a)
    assert kind == "exact" and re.fullmatch(r"round = 3\.141592653589(79\d*|8) × r", text)
    late = np.round(a) + 1_000_000_003
    assert equations(a=np.round(a), b=late) == [("exact", "b = a + 1,000,000,003")]


@pytest.mark.parametrize(
    ("derive", "allowed"),
    [
        (lambda x: (x * 1.609344).round(2), 0.0131),
        (lambda x: x * 0.9999996, 1e-8),
        (lambda x: x / 86400 + 2440587.5, 1e-7),
        (lambda x: x + 1_700_000_004_873, 0.02),
    ],
)
def test_an_equation_holds_as_printed(derive, allowed):
    x = np.random.default_rng(0).uniform(1e4, 9e4, 200).round(2)
    ((_, text),) = equations(x=x, y=derive(x))
    text = re.sub(r"×10(\S+)", lambda m: "e" + unicodedata.normalize("NFKC", m[1]), text)
    left, right = text.replace(",", "").replace("−", "-").replace("×", "*").split("=")
    assert abs(eval(f"{left} - ({right})", {"x": x, "y": derive(x)})).max() <= allowed


def test_a_few_slips_do_not_bend_a_plain_equation():
    base, spread = np.random.default_rng(0).integers(100, 900, (2, 200))
    rate = base + spread + np.pad([2, -1, -1, -1], (0, 196))
    ((kind, text),) = equations(base=base / 100, spread=spread / 100, rate=rate / 100)
    assert kind == "near" and text.startswith("rate ≈ base + spread, give")


@seeds
def test_whole_relations_survive_float32(seed):
    r, g, b = np.random.default_rng(seed).integers(0, 900, (3, 200)) / 9
    values = np.float32([r, g, b, (r + g + b) / 3, 2 * r - g - b])
    columns = dict(zip(["r", "g", "b", "mean", "red"], values, strict=True))
    assert equations(**columns)[0] == ("rounded", "mean = (r + g + b) / 3")


def test_one_relation_among_many_columns():
    values = np.random.default_rng(0).normal(size=(300, 150))
    values[:, 70] = values[:, 3] - 2 * values[:, 9]
    assert [str(found) for found in find_dependencies(values)] == ["x4 = 2 × x10 + x71"]


def test_untidy_coefficients_have_a_largest_of_one():
    x = np.random.default_rng(0).normal(size=30)
    (found,) = find_dependencies(np.column_stack([x, np.pi * x + 1]))
    assert found.coefficients == pytest.approx({"x1": 1, "x2": -1 / np.pi})
    assert found.constant == pytest.approx(-1 / np.pi)


@seeds
@pytest.mark.parametrize("decimals", [0, 1, 2])
@pytest.mark.parametrize("rows", [25, 400])
def test_rounded_shares_and_temperatures(seed, decimals, rows):
    rng = np.random.default_rng(seed)
    sand, silt, clay = (100 * rng.dirichlet([3, 3, 3], rows)).round(decimals).T
    heat, depth = rng.normal(15, 9, (2, rows))
    celsius = heat.round(decimals)
    fahrenheit = (1.8 * heat + 32).round(decimals)
    found = equations(sand=sand, C=celsius, silt=silt, depth=depth, clay=clay, F=fahrenheit)
    assert found == [("rounded", "sand + silt + clay = 100"), ("rounded", "F = 1.8 × C + 32")]


@seeds
def test_every_row_obeys_an_untidy_rounded_relation(seed):
    kg = np.random.default_rng(seed).normal(70, 15, 300)
    values = np.column_stack([kg, (2.20462 * kg).round(1)])
    (found,) = find_dependencies(values)
    a = np.array(list(found.coefficients.values()))
    assert found.kind == "rounded"
    assert -a[0] / a[1] == pytest.approx(2.20462, abs=1e-3)
    assert abs(values @ a - found.constant).max() <= abs(a[1]) * 0.05 + 1e-9


def test_one_bad_row_makes_a_relation_only_near():
    shares = (100 * np.random.default_rng(0).dirichlet([3, 3, 3], 200)).round(2)
    shares[7, 0] += 0.05
    assert [found.kind for found in find_dependencies(shares)] == ["near"]


def test_seasons_are_means_of_their_months():
    rng = np.random.default_rng(0)
    months = rng.normal(0, 0.12, (140, 12)) + rng.normal(0, 0.35, (140, 1))
    columns = {f"m{i + 1}": months[:, i] for i in range(12)}
    from_december = np.column_stack([np.roll(months[:, 11], 1), months[:, :11]])
    columns |= {"year": months.mean(1), "seasons": from_december.mean(1)}
    columns |= {f"s{i + 1}": from_december[:, 3 * i : 3 * i + 3].mean(1) for i in range(4)}
    found = equations(**{name: x.round(2) for name, x in columns.items()})
    assert [one for one in found if one[0] != "near"] == [
        ("rounded", f"year = ({' + '.join(f'm{i + 1}' for i in range(12))}) / 12"),
        ("rounded", "seasons = (s1 + s2 + s3 + s4) / 4"),
        ("rounded", "s2 = (m3 + m4 + m5) / 3"),
        ("rounded", "s3 = (m6 + m7 + m8) / 3"),
        ("rounded", "s4 = (m9 + m10 + m11) / 3"),
    ]


@seeds
@pytest.mark.parametrize("noise", [0.15, 0.3, 0.6])
def test_ratings_that_track_each_other_are_no_identity(seed, noise):
    rng = np.random.default_rng(seed)
    ratings = (rng.uniform(0.5, 5.5, (80, 1)) + rng.normal(0, noise, (80, 5))).round().clip(1, 5)
    assert {found.kind for found in find_dependencies(ratings)} <= {"near"}


def test_years_get_no_allowance_for_rounding():
    year, month = np.divmod(np.arange(1960 * 12, 2000 * 12), 12)
    wobble = np.random.default_rng(0).normal(0, 0.001, len(year))
    ((kind, text),) = equations(
        year=year, month=month + 1, date=(year + (month + 0.5) / 12 + wobble).round(4)
    )
    assert kind == "near"
    assert text.startswith("date ≈ (12 × year + month − 0.5) / 12, give or take 0.001")


@seeds
def test_near_relations_state_their_residual(seed):
    a, b, c, noise = np.random.default_rng(seed).normal(size=(4, 500))
    values = np.column_stack([a, b, c, a + 1.37 * b + 5 + 0.02 * noise])
    (found,) = find_dependencies(values)
    assert (found.kind, list(found.coefficients)) == ("near", ["x1", "x2", "x4"])
    sums = values[:, [0, 1, 3]] @ list(found.coefficients.values())
    assert found.residual == pytest.approx(sums.std(ddof=1))
    assert str(found).startswith("x4 ≈ x1 + 1.37 × x2 + 5, give or take 0.0")


@pytest.mark.parametrize("shape", [(8, 3), (12, 7), (16, 10), (30, 20), (22, 20), (300, 200)])
def test_chance_is_no_finding(shape):
    for seed in range(20 if shape[1] < 100 else 1):
        assert find_dependencies(np.random.default_rng(seed).normal(50, 10, shape).round(1)) == []


@seeds
def test_an_exact_relation_among_nearly_parallel_columns_keeps_its_digits(seed):
    a, b, c = np.random.default_rng(seed).normal(size=(3, 50))
    values = np.column_stack([a, a + 1e-8 * b, a + 1e-7 * c])
    values = np.column_stack([values, values @ [np.pi, -np.e, 0.5]])
    found = find_dependencies(values)[0]
    sums = values @ list(found.coefficients.values())
    assert found.kind == "exact" and abs(sums - found.constant).max() < 1e-13


def test_scales_that_no_coefficient_can_bridge_are_refused():
    x = np.random.default_rng(0).normal(size=(20, 1))
    (found,) = find_dependencies(x * [1e100, 1e-100])
    assert len(found.coefficients) == 2
    with pytest.raises(ValueError, match="'x1' and 'x2' differ too much"):
        find_dependencies(x * [1e200, 1e-200])


@pytest.mark.parametrize("seed", range(10))
def test_near_relations_have_the_fewest_columns_and_are_not_mixed(seed):
    rng = np.random.default_rng(seed)
    a, b, c, d = rng.normal(50, 10, (4, 200))
    derived = np.array([a + b, a + b + c + d, 2 * a]) + rng.normal(0, 0.5, (3, 200))
    table = Table(np.column_stack([a, b, c, d, *derived]), [*"abcd", "ab", "all", "twice"])
    sizes = [len(found.coefficients) for found in find_dependencies(table)]
    assert sorted(sizes) == [2, 3, 4]


def test_a_tight_relation_keeps_its_terms_though_they_are_nearly_related_too():
    rng = np.random.default_rng(0)
    left = rng.normal(50, 10, 200)
    right = left + rng.normal(0, 1, 200)
    both = left + right + rng.normal(0, 0.02, 200)
    first, _ = find_dependencies(Table(np.column_stack([left, right, both]), ["l", "r", "both"]))
    assert str(first).startswith("both ≈ l + r")


@pytest.mark.parametrize("seed", range(6))
def test_a_rounded_relation_has_the_constant_that_fits_best(seed):
    celsius = np.random.default_rng(seed).uniform(-20, 40, 2000)
    (found,) = find_dependencies(np.column_stack([celsius, celsius + 273.15]).round())
    assert abs(found.constant) == pytest.approx(273.15, abs=0.06)


def test_one_hot_columns_add_up_to_1():
    one_hot = np.eye(3)[np.random.default_rng(0).integers(3, size=200)]
    assert [str(found) for found in find_dependencies(one_hot)] == ["x1 + x2 + x3 = 1"]


@pytest.mark.parametrize(
    ("shape", "cause"),
    [((800, 501), "over 500 columns"), ((12, 10), "only 12 different rows"), ((5, 9), "pairs")],
)
def test_a_search_that_was_not_made_is_not_silent(shape, cause):
    with pytest.warns(UserWarning, match=cause):
        assert find_dependencies(np.random.default_rng(0).normal(size=shape)) == []
