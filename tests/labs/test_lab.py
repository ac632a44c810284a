import re
from io import BytesIO

import ipywidgets as widgets
import pytest

from pca_explainer import Lab, labs
from pca_explainer.notation import combination, fixed, number, percent
from pca_explainer.panels import Arrow, Bars, Line, Matrix, Pixels, Plot, Points, Sentence
from tests.chapters import ROOT, assert_legible, moved, page_of, press


def test_an_error_shows_in_the_lab_and_clears():
    lab = Lab(lambda x: [Sentence(f"{1 / x}")], {"x": widgets.IntSlider(1)})
    lab.controls["x"].value = 0
    assert "ZeroDivisionError" in page_of(lab) and "ZeroDivisionError" in repr(lab)
    with pytest.raises(ZeroDivisionError):
        lab.figure()
    assert moved(lab, x=2)[0].text == "0.5"


def test_a_preset_is_one_update():
    calls = []
    controls = {"x": widgets.IntSlider(), "y": widgets.IntSlider()}
    lab = Lab(lambda **xy: calls.append(xy) or [], controls, presets={"Go": {"x": 1, "y": 2}})
    press(lab, "Go")
    assert calls == [{"x": 0, "y": 0}, {"x": 1, "y": 2}]


@pytest.mark.parametrize("name", ['"><img src=x onerror=1>', "Income $ (% of $)", "_hidden"])
def test_names_stay_text_in_every_panel(name):
    marks = [Points([1], [1], label=name), Line([0, 1], [0, 1]), Arrow(1, 0, label=name)]
    panels = [
        Sentence(name, title=name),
        Matrix(name, [name], [[1]]),
        Bars(name, [name], [1]),
        Plot(name, marks, x_label=name, y_label=name),
        Pixels(name, {name: [[[1]]]}),
    ]
    lab = Lab(lambda: panels, {}, title=name)
    assert "<img" not in page_of(lab)
    figure = lab.figure()
    figure.savefig(BytesIO())
    assert all(name in [text.get_text() for text in axes.texts] for axes in figure.axes)


def test_only_the_refresh_tool_gets_a_still(monkeypatch):
    assert "image/png" not in labs.dependence()._repr_mimebundle_()[0]
    monkeypatch.setenv("PCA_EXPLAINER_STILLS", "1")
    assert "λ₄ 0.220" in labs.dependence()._repr_mimebundle_()[1]["image/png"]["alt"]


def test_notation():
    assert [number(x) for x in (999.6, 0.00099996, -1e-20)] == ["1,000", "0.00100", "−1.00×10⁻²⁰"]
    assert fixed(-1e-9) == "0.00"
    assert [percent(x) for x in (0, 1e-9, 0.99999, 1)] == ["0.0%", "<0.1%", ">99.9%", "100.0%"]
    assert combination({"a": -1, "b": 0, "c": 2.5}, -3) == "−a + 2.5 × c − 3"


def test_the_example_in_the_manual():
    page = (ROOT / "docs/build-a-lab.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    lab = names["lab"]
    assert_legible(lab.figure())
    assert "66.2%" in moved(lab, outlier=0)[-1].text
    assert moved(lab, outlier=1000)[1].values[3] > 0.9
