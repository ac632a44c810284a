"""What the two headline labs, and the two proofs with live numbers, put before the reader."""

import re
from decimal import Decimal

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_explainer import labs, load_dataset
from pca_explainer.panels.html import to_html
from tests import drawn
from tests.chapters import descendants, moved, press
from tests.labs.settings import own


def cells_of(panel):
    """A drawn table's numbers."""
    (figure,) = drawn.figures([panel])
    rows = [[cell.text for cell in row.iter("td")] for row in figure.iter("tr")][1:]
    return np.array([[float(text.replace("−", "-")) for text in row] for row in rows])


def extents(elements):
    """Each bar's left end and width, in percent of its axis."""
    return np.array([re.findall(r"([\d.]+)%", each.get("style")) for each in elements], float)


def lit(lab):
    buttons = (each for each in descendants(lab._widget) if "pca-chosen" in each._dom_classes)
    return [button.description for button in buttons]


def test_noise_comes_first_and_its_wobble_fills_a_third_of_the_plot():
    lab = labs.dependence()
    assert next(iter(lab.controls)) == "noise"
    plot = lab.panels[0]
    heights = [y for _, y in drawn.points(*drawn.figures([plot])).values()]
    assert 0.28 < np.ptp(heights) / np.ptp(plot.y_limits) < 0.4


def test_the_rows_on_show_obey_the_relation_and_their_factor_turns_constant():
    lab = labs.dependence()
    assert len(set(cells_of(lab.panels[-1])[:, -1])) == 4
    rows = cells_of(moved(lab, noise=0, cake=2)[-1])
    a = np.array([-0.5, -2, -1, 1])
    assert_allclose(rows[:, :4] @ a, 2, atol=0.03)
    assert_allclose(rows[:, 4], 2 / np.linalg.norm(a), atol=0.005)


def test_one_first_factor_leaves_its_ghost_and_the_other_does_not():
    lab = labs.units()
    before = [extents(figure.iter("i")) for figure in drawn.figures(lab.panels[:2])]
    press(lab, "metres")
    raw, scored = drawn.figures(lab.panels[:2])
    assert_allclose(extents(raw.iter("s")), before[0])
    assert_allclose(extents(scored.iter("s")), before[1])
    assert abs(extents(raw.iter("i")) - before[0]).max() > 20
    assert_allclose(extents(scored.iter("i")), before[1])


def test_the_ghosts_are_in_the_still_too():
    lab = labs.units().at(scale=12)
    outlines = [bar for bar in lab.figure().axes[0].patches if not bar.get_fill()]
    assert_allclose([bar.get_width() for bar in outlines], labs.units().panels[0].values)


def test_the_chosen_unit_is_lit():
    lab = labs.units()
    assert lit(lab) == ["feet"]
    press(lab, "inches")
    assert lit(lab) == ["inches"]
    moved(lab, scale=0.3048)
    assert lit(lab) == ["metres"]
    moved(lab, variable="cholera")
    assert lit(lab) == []


def working_of(lab):
    """The shares, the eigenvalues, the terms and the total, as they are printed."""
    markup = to_html([lab.panels[4]])
    marked = [Decimal(x.replace(",", "")) for x in re.findall(r"<mark[^>]*>([^<]+)", markup)]
    *_, terms, total = re.sub(r"<[^>]+>|,", "", markup).split(" = ")
    return marked[::2], marked[1::2], [Decimal(x) for x in terms.split(" + ")], Decimal(total)


def assert_adds_up(lab, variance):
    shares, eigenvalues, terms, total = working_of(lab)
    last_digit = 10.0 ** total.as_tuple().exponent
    assert sum(shares) == 1
    assert sum(terms) == total
    assert float(total) == pytest.approx(variance, abs=0.51 * last_digit)
    for share, eigenvalue, term in zip(shares, eigenvalues, terms, strict=True):
        assert float(share * eigenvalue) == pytest.approx(float(term), abs=2 * last_digit)


@pytest.mark.parametrize("table", [load_dataset("usarrests").values, own(7).to_numpy()])
def test_the_mix_of_eigenvalues_adds_up_to_the_variance(table):
    lab = labs.beat_the_first_factor(table)
    for a in np.random.default_rng(0).integers(-20, 21, (50, table.shape[1])) / 20:
        moved(lab, **dict(zip(lab.controls, a, strict=True)))
        assert_adds_up(lab, a @ np.corrcoef(table.T) @ a / (a @ a))


def test_the_budget_of_a_line_adds_up_to_what_it_keeps():
    lab = labs.projection()
    rows = load_dataset("usarrests").select("Rape", "Murder").values
    for _, angle in lab.controls["angle"].options:
        moved(lab, angle=angle)
        u = [np.cos(np.radians(angle)), np.sin(np.radians(angle))]
        assert_adds_up(lab, (rows @ u).var(ddof=1))


@pytest.mark.parametrize(("name", "bars"), [("beat_the_first_factor", 2), ("projection", 2)])
def test_each_number_in_the_sum_has_the_colour_of_its_bar(name, bars):
    panels = getattr(labs, name)().panels
    marked = re.findall(r'--colour:([^"]+)">([^<]+)', to_html([panels[4]]))
    for start, figure in enumerate(drawn.figures(panels[bars : bars + 2])):
        shown = [
            (bar.get("style").rpartition("color:")[2], bar.get("title").rpartition(": ")[2])
            for bar in figure.iter("i")
        ]
        assert marked[start::2] == shown
