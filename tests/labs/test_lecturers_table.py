"""A lecturer's own table, and her own starting point."""

import re
from itertools import product

import ipywidgets as widgets
import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_explainer import Lab, Table, labs, load_dataset
from pca_explainer.panels import Bars, Plot, Points
from tests import drawn
from tests.chapters import moved, page_of, press
from tests.labs.settings import TAKE_DATA, largest_table, own

every_lab = pytest.mark.parametrize("name", TAKE_DATA)


def clouds_of(panels):
    marks = (mark for panel in panels if isinstance(panel, Plot) for mark in panel.marks)
    return [mark for mark in marks if isinstance(mark, Points) and np.size(mark.x) > 12]


@every_lab
@pytest.mark.parametrize("size", [1e-7, 1, 1e7])
def test_limits_and_words_come_from_her_data(name, size):
    lab = getattr(labs, name)(own(TAKE_DATA[name], size))
    assert "<b>£" not in page_of(lab)
    for word in (
        "Murder",
        "state",
        "Bills",
        "elevation",
        "cholera",
        "50 values",
        "registered",
        "star ",
    ):
        assert word not in repr(lab)
    for panel in lab.panels:
        if type(panel) is Bars:
            assert all(panel.limits[0] <= x <= panel.limits[1] for x in panel.values if x)
        for cloud in (x for x in clouds_of([panel]) if len(x.x) > 28):
            (figure,) = drawn.figures([panel])
            assert len(list(figure.iter("title"))) >= 30
            assert any(title.text.startswith("town 29: ") for title in figure.iter("title"))
            assert np.ptp(cloud.y) > 0.05 * np.ptp(panel.y_limits)


@every_lab
def test_tables_that_a_lab_cannot_show(name):
    lab, table = getattr(labs, name), own(TAKE_DATA[name])
    for data, cause in [
        (load_dataset("digits"), "columns, not 64"),
        (table.iloc[:, :1], "columns, not 1"),
        (table.mask(table == table.iloc[2, 1]), "row 3 is missing"),
        (table.assign(place="Ely"), "holds 'Ely'"),
        (table.head(2), "more rows than columns"),
        (table * 0, "a column that varies"),
    ]:
        with pytest.raises(ValueError, match=cause):
            lab(data)


@every_lab
def test_a_constant_column_the_most_columns_and_many_rows(name):
    table = own(TAKE_DATA[name])
    panels = getattr(labs, name)(table.assign(**{"<b>£0": 7.0})).panels
    parts = (part for panel in panels for part in getattr(panel, "marks", [panel]))
    with_breaks = {"projection": panels[0], "beat_the_first_factor": panels[0]}.get(name)
    strokes = with_breaks.marks[0] if with_breaks else None
    assert "nan" not in repr([x for x in parts if x is not strokes])
    lab = getattr(labs, name)(largest_table(name))
    assert len(page_of(lab)) < 100_000
    for cloud in clouds_of(lab.panels):
        rows = "19,999" if name == "outlier" else "20,000"  # the row that moves is drawn apart
        assert len(cloud.x) == 400 and cloud.label in (
            f"400 of {rows} rows",
            "kept",
            "the sum, on the diagonal",
        )


def test_her_numbers():
    table = own(3)
    lab = labs.combination(table)
    a = [control.value for control in lab.controls.values()]
    assert lab.panels[1].values.sum() == pytest.approx((table @ a).var())
    assert "The 9 terms" in repr(lab) and "the 30 values" in repr(lab)
    lab = labs.rotation(table.iloc[:, :2])
    press(lab, "Turn U to v₁")
    assert_allclose(lab.panels[1].values[0, 0], np.linalg.eigvalsh(table.iloc[:, :2].cov())[-1])
    assert "are the factors" in repr(lab)
    summed = Table(np.column_stack([table, table.sum(axis=1)]), ["a", "b", "c", "all"])
    lab = labs.hidden_total(summed)
    assert "Equation found: none" in repr(lab)
    assert moved(lab, c=True)[4].text == "all = a + b + c"


def test_a_column_may_be_called_steps():
    lab = labs.reweight(own(2).set_axis(["steps", "steps_"], axis=1)).at(steps=1, steps__=2)
    assert "After 2 steps" in repr(lab)


def test_at_moves_the_lab_and_its_reset():
    lab = labs.dependence()
    assert lab.at(noise=0, cake=-1.33) is lab
    assert "found: bill = 0.5 × tea − 1.3 × cake" in (there := repr(lab))
    moved(lab, noise=1, tea=2)
    press(lab, "Reset")
    assert repr(lab) == there


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("dependence", {"nois": 0}, "no control 'nois', only noise"),
        ("dependence", {"tea": 1, "noise": 9}, "noise must be a number from 0 to 1.2, not 9"),
        ("dependence", {"noise": "none"}, "a number"),
        ("dependence", {"noise": np.nan}, "a number"),
        ("units", {"scale": 123}, "one of"),
        ("units", {"variable": None}, "one of elevation"),
        ("units", {"dependence": "yes"}, "a bool"),
    ],
)
def test_at_refuses_and_moves_nothing(name, values, cause):
    before = repr(lab := getattr(labs, name)())
    with pytest.raises(ValueError, match=cause):
        lab.at(**values)
    assert repr(lab) == before


def test_a_preset_that_cannot_work_says_so():
    controls = {"x": widgets.Dropdown(options=[1, 2])}
    with pytest.raises(ValueError, match="no control 'y'"):
        Lab(lambda x: [], controls, presets={"Go": {"y": 1}})
    lab = Lab(lambda x: [], controls, presets={"Go": {"x": 3}})
    press(lab, "Go")
    assert "hit an error" in page_of(lab)


def factorial_design(*levels):
    """Its z-scores are uncorrelated, so all their eigenvalues tie."""
    return np.array(list(product(*levels)), float)


DESIGN = factorial_design([150, 175, 200], [1, 2, 3, 4])


def test_with_tied_eigenvalues_no_lab_reports_a_change_that_did_not_happen():
    assert "turned by 90°" not in repr(labs.outlier(DESIGN))
    lab = labs.units(DESIGN)
    start = lab.panels[1].values
    for _, scale in lab.controls["scale"].options:
        _, scored, sentence, *_ = moved(lab, scale=scale)
        assert_allclose(scored.values, start, atol=1e-9)
        assert "Z-scored, λ₁ ties with λ₂" in sentence.text


@pytest.mark.parametrize("size", [1e-100, 1, 1e100])
@pytest.mark.parametrize("scales", [(1, 1), (2e4, 10), (1e-3, 1e3)])
def test_the_rotation_sentence_agrees_with_the_correlation_at_any_scale(size, scales):
    values = own(2).to_numpy() * scales * size
    lab = labs.rotation(values).at(angle=0)
    assert abs(np.corrcoef((values / size).T)[0, 1]) > 0.3
    assert "are correlated" in lab.panels[-1].text
    assert not re.search(r"is −?0(\.0+)?(×|\.\s)", lab.panels[-1].text)
    press(lab, "Turn U to v₁")
    assert "are the factors" in lab.panels[-1].text


@pytest.mark.parametrize(("period", "share"), [(2, 1 / 2), (5, 1 / 5), (4000, 1 / 4000)])
def test_thinning_hides_no_group(period, share):
    """Every so many rows, one belongs to a group far away."""
    values = np.random.default_rng(0).normal(size=(20_000, 2))
    values[1::period] += 30
    (cloud,) = clouds_of(labs.rotation(values).panels[:1])
    far = cloud.x > 15 - values[:, 0].mean()
    assert far.any()
    assert far.mean() == pytest.approx(share, abs=0.06)


@pytest.mark.parametrize(
    "table",
    [
        load_dataset("penguins").complete(),
        load_dataset("london_1849"),
        load_dataset("longley"),
        Table(own(3, 1e-7)),
        Table(own(3, 1e7) * [1, 1e-6, 1e3]),
        Table(own(2).to_numpy(), ["noise", "planted"]),
    ],
)
def test_pca_finds_the_relation_that_is_planted_among_her_columns(table):
    lab, rng = labs.dependence(table), np.random.default_rng(0)
    noise = next(iter(lab.controls))
    for _ in range(10):
        a = {name: lab.controls[name].step * rng.integers(-20, 21) for name in table.names}
        plot, planted, found, _, bars, matrix, _ = moved(lab, **a, **{noise: 0})
        whole = np.column_stack([table.values, table.values @ list(a.values())])
        assert_allclose(matrix.values, np.cov(whole.T), rtol=1e-6)
        assert found.text == planted.text
        assert list(bars.values == 0) == [False] * len(a) + [True]
        assert np.ptp(plot.marks[0].y) < 1e-3 * np.ptp(plot.y_limits)
        for amount in (0.05, 1.2):
            plot, _, found, _, bars, *_ = moved(lab, **{noise: amount})
            assert "≈" in found.text and bars.limits[0] < bars.values[-1] < bars.values[-2]
            assert plot.marks[0].y.var(ddof=1) == pytest.approx(bars.values[-1], rel=1e-4)


def test_a_column_with_a_relation_of_its_own_is_left_out_and_named():
    lab = labs.dependence(load_dataset("bikes")).at(noise=0)
    assert "total" not in lab.controls and lab.panels[-1].text.endswith(": total.")
    assert (lab.panels[4].values == 0).sum() == 1
    with pytest.raises(ValueError, match="more rows than columns"):
        labs.dependence(own(3, rows=4))
