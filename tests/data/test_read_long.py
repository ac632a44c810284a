"""A long table's middle is not read line by line, and that must change nothing."""

import numpy as np
import pytest

from pca_explainer import read_table
from pca_explainer.data import layout

ROWS = [f"r{i},{i % 97}.5,{i % 13},{i % 7}" for i in range(12_000)]


def outcome(text, **options):
    try:
        table = read_table(text.encode(), **options)
    except ValueError as error:
        return str(error)
    labels = {name: list(column) for name, column in table.labels.items()}
    return table.names, np.nan_to_num(table.values, nan=-7).tolist(), labels, table.notes


@pytest.mark.parametrize("at", [1097, 1098, 6000, 10_903, 10_904])
@pytest.mark.parametrize(
    "odd",
    ["r,1,2,3", "", ",,,", "# a, b, c, d", "name,a,b,c", "r,1,oops,3", "r,1", "r,1,2,3,4",
     '"r,s",1,2,3', '"r\ns",1,2,3', '"r,1,2,3', "Total,1,2,3"],
)  # fmt: skip
def test_the_same_as_line_by_line(odd, at, monkeypatch):
    lines = ["A title", "name,a,b,c", *ROWS[:at], odd, *ROWS[at:], "Total,9,9,9", "Source: us", ""]
    folded = outcome("\r\n".join(lines))
    monkeypatch.setattr(layout, "ENDS", 10**9)
    expected = outcome("\r\n".join(lines))
    if isinstance(expected, str):
        assert "quotation mark" in folded or folded == expected
    else:
        assert folded == expected


def test_a_regular_middle_is_folded():
    text = "\n".join(["name,a,b,c", *ROWS])
    assert len(layout.Layout(text, None, []).middle) > 9000
    assert outcome(text)[1] == [[i % 97 + 0.5, i % 13, i % 7] for i in range(12_000)]
    assert "within a long table's first" in outcome(text, header=5000)
