"""What the browser is told to draw."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_explainer.panels import Arrow, Bars, Line, Matrix, Pixels, Plot, Points
from pca_explainer.panels.figure import to_figure
from pca_explainer.panels.html import STYLE, to_html
from pca_explainer.panels.kinds import COLOURS
from tests import drawn

GREEN = "#009e73"
PINK = "#cc79a7"
BLUE = "#2b8ad6"
GREY = "#8a8a8a"
ORANGE = "#e4590c"
FRAME = {"x_limits": (0, 10), "y_limits": (0, 100)}


def outline_of(figure, colour):
    """The commands of the one path in this colour."""
    (path,) = (path for path in figure.iter("path") if path.get("stroke") == colour)
    return path.get("d")


def test_right_is_more_x_and_up_is_more_y():
    (figure,) = drawn.figures([Plot("", [Points([2.0], [90], names=["Ely"])], **FRAME)])
    (circle,) = figure.iter("circle")
    assert circle.get("cx") == "20.0%"
    assert circle.get("cy") == "10.0%"  # SVG counts downwards
    assert circle.findtext("title") == "Ely: (2.00, 90.0)"
    assert_allclose(drawn.points(figure)["Ely"], (2, 90))


def test_a_large_cloud_is_one_path_with_its_names_on_top():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 200)
    y = rng.uniform(0, 100, 200)
    (figure,) = drawn.figures([Plot("", [Points(x, y)], **FRAME)])
    assert_allclose(drawn.path(figure, GREY), np.column_stack([x, y]), atol=0.06)
    assert_allclose(list(drawn.points(figure).values()), np.column_stack([x, y]), atol=0.06)
    strokes = re.findall(r"h([\d.]+)", outline_of(figure, GREY))
    assert len(strokes) == 200
    assert all(0 < float(length) < 0.05 for length in strokes)  # 0 smears in Firefox


def test_a_line_that_leaves_the_frame_keeps_its_slope_and_a_gap_breaks_it():
    steep = Line([0, 10], [0, 1000])
    broken = Line([1, 2, 3, 4], [1, np.nan, 3, 4], colour="zero")
    (figure,) = drawn.figures([Plot("", [steep, broken], **FRAME)])
    assert_allclose(drawn.path(figure, BLUE), [(0, 0), (10, 1000)], atol=1e-6)
    assert re.findall("[ML]", outline_of(figure, ORANGE)) == ["M", "M", "L"]


def test_a_square_plot_has_true_angles():
    (figure,) = drawn.figures([Plot("", [Arrow(3, -4)], square=True, width=600)])
    assert_allclose(drawn.path(figure, BLUE), [(0, 0), (3, -4)], atol=0.02)
    frame = figure.find(".//svg[@role]")
    width, height = map(int, re.findall(r"\d+", frame.get("style")))
    x_at, y_at = drawn.axes_of(figure)
    x_per_pixel = (x_at(100) - x_at(0)) / width
    y_per_pixel = (y_at(0) - y_at(100)) / height
    assert x_per_pixel == pytest.approx(y_per_pixel, rel=0.01)


def test_a_matrix_is_green_above_zero_and_pink_below():
    (figure,) = drawn.figures([Matrix("", ["a", "b"], [[4, -1], [0, 1]])])
    colours = {}
    opacities = {}
    for cell in figure.findall(".//td[@title]"):
        colour, opacity = re.fullmatch(r"background:(#\w{6})(\w{2})", cell.get("style")).groups()
        colours[cell.get("title")] = colour
        opacities[cell.get("title")] = int(opacity, 16)
    assert colours == {
        "a, a: 4.00": GREEN,
        "a, b: −1.00": PINK,
        "b, a: 0": GREY,
        "b, b: 1.00": GREEN,
    }
    assert opacities["a, a: 4.00"] > opacities["b, b: 1.00"]
    assert opacities["b, b: 1.00"] == opacities["a, b: −1.00"]


def test_bars_run_from_zero():
    (figure,) = drawn.figures([Bars("", ["a", "b"], [0.5, -1], limits=(-1, 1))])
    assert [(bar.get("title"), bar.get("style")) for bar in figure.iter("i")] == [
        ("a: 0.500", f"margin-left:50.0%;width:25.0%;color:{GREEN}"),
        ("b: −1.00", f"margin-left:0.0%;width:50.0%;color:{PINK}"),
    ]


def test_a_log_axis_has_a_place_for_zero():
    bars = Bars("", ["a", "b"], [10, 0], limits=(0.1, 1000), log=True, colour="variance", width=500)
    (figure,) = drawn.figures([bars])
    ten, zero = figure.iter("i")
    ticks = {tick.text: drawn.percent(tick.get("x")) for tick in figure.iter("text")}
    start, length = map(float, re.findall(r"([\d.]+)%", ten.get("style")))
    assert start + length == ticks["10¹"]
    assert zero.get("class") == "pca-zero"
    assert ticks["0"] == 0
    assert ticks["10⁻¹"] > 10


def test_an_image_is_the_right_way_up():
    (figure,) = drawn.figures([Pixels("", {"a": [[[0, 1], [0, 0]]]})])
    squares = "".join(path.get("d") for path in figure.iter("path"))
    assert squares == "M1 0h1v1h-1z"  # one square, at the top right


def test_the_style_sheet_can_go_inside_xml():
    css = STYLE.removeprefix("<style>").removesuffix("</style>")
    assert "<" not in css
    assert "&" not in css


def test_the_style_sheet_has_the_same_grid_colour():
    assert f"--grid: {COLOURS['grid']};" in STYLE


def test_anything_but_a_panel_is_named():
    with pytest.raises(TypeError, match="not str"):
        to_html(["hello"])


def test_a_gap_in_a_matrix_or_among_bars_is_drawn_as_a_gap():
    matrix = Matrix("", ["a", "b"], [[1, np.nan], [np.nan, 4]])
    bars = Bars("", ["a", "b", "c"], [2, np.nan, np.inf])
    assert matrix.texts == [["1.00", "gap"], ["gap", "4.00"]] and matrix.full_tint_at == 4
    assert bars.texts == ["2.00", "gap", "∞"]
    html = to_html([matrix, bars])
    assert "nan" not in html and re.search(r'title="b: gap" style="[^"]*width:0\.0%', html)
    assert [bar.get_width() for bar in to_figure([bars]).axes[0].patches][:2] == [2, 0]
