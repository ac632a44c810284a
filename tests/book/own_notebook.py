"""A lecturer's own notebook: never run, with no tags, and with every kind of control."""

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

OWN = "20_her own"
MARKUP = "</script><img src=x onerror=window.ran=1>'\"&"
CLASS = "name;height;mass\nAda;1,62;55\nBo;1,80;81\nCy;1,75;70\nDi;1,68;66\nEd;1,90;88\n"
SETUP = f"""
import ipywidgets as w
import numpy as np
from IPython.display import display
from pca_explainer import Lab, Table, labs
from pca_explainer.panels import Plot, Points, Sentence

markup = {MARKUP!r}
table = Table(np.random.default_rng(0).normal(size=(40, 3)), ["Income $", markup, "体重"])
def echo(**values):
    return [Sentence(repr(values)), Sentence(f"{{1 / values.get('count', 1):.2f}}")]
"""
CONTROLS = """
controls = {
    "count": w.IntSlider(1, 0, 5),
    "size": w.FloatLogSlider(1, min=-1, max=2, step=1),
    "pick": w.RadioButtons(options={"one": (1,), markup: None}),
    "on": w.ToggleButton(),
    "rows": w.BoundedIntText(5, min=2, max=9),
    "words": w.Text("hello"),
}
Lab(echo, controls, title=markup, presets={markup: {"count": 4, "pick": None}})
"""
LARGE = """
def large(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 2000))
    return [Plot("", [Points(x, y)]), Sentence(f"seed {seed}")]
Lab(large, {"seed": w.IntSlider(0, 0, 100)}, pure=True)
"""
CELLS = {
    "setup": SETUP,
    "named": "labs.units(table).at(variable=markup)",
    "kinds": CONTROLS,
    "large": LARGE,
    "range": "Lab(echo, {'ends': w.IntRangeSlider()})",
    "plots": "%matplotlib inline\nimport matplotlib.pyplot as plt\ndisplay(labs.rotation())",
    "pandas": "import pandas\nlabs.dependence().at(noise=pandas.Series([0.0]).sum())",
    "marks": "from pca_explainer import read_table\nlabs.rotation(read_table('marks.csv'))",
    "class": "labs.units(read_table('data/week 1.csv')).at(variable='height', scale=100)",
    "after": "labs.dependence().at(noise=0.5)",
}
NOTEBOOK = new_notebook(
    cells=[
        new_markdown_cell("# Hers\nSee [4.2](04_dependence.ipynb#cell-id=claim-4-2): $a<b$."),
        new_markdown_cell("Here is [the table](data/week%201.csv)."),
        new_code_cell("while True: pass", metadata={"tags": ["exercise"]}),
        *(new_code_cell(source, id=name) for name, source in CELLS.items()),
    ]
)
