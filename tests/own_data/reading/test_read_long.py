"""A long table's middle is read by pandas, unseen, and that must change nothing."""

import numpy as np
import pytest

from pca_explainer import read_table

ROWS = [f"r{i},{i % 97}.5,{i % 13},{i % 7}" for i in range(12_000)]
VALUES = [[i % 97 + 0.5, i % 13, i % 7] for i in range(12_000)]


def read(odd, at):
    lines = ["A title", "name,a,b,c", *ROWS[:at], odd, *ROWS[at:], "Source: us", ""]
    return read_table("\r\n".join(lines).encode())


@pytest.mark.parametrize("at", [9, 6001, 11_990])
@pytest.mark.parametrize(
    ("odd", "row"),
    [
        *(
            (odd, [])
            for odd in ["", ",,,", "# a, b, c, d, e, f", "name,a,b,c", "Note: see below,,,"]
        ),
        *(
            (odd, [[1, 2, 3]])
            for odd in ["r,1,2,3,,", '"r,s",1,2,3', '"r\ns",1,2,3', "Totalizer,1,2,3"]
        ),
        ("r,1,oops,3", [[1, np.nan, 3]]),
        ("r,1", [[1, np.nan, np.nan]]),
    ],
)
def test_an_odd_line_anywhere(odd, row, at):
    table = read(odd, at)
    np.testing.assert_array_equal(table.values, [*VALUES[:at], *row, *VALUES[at:]])
    assert table.labels["name"][-1] == "r11999"
    if row != [[1, 2, 3]]:
        assert any(f"line {at + 3}" in note for note in table.notes)


@pytest.mark.parametrize("at", [9, 6001, 11_990])
@pytest.mark.parametrize(("odd", "cause"), [("r,1,2,3,4", "has 5 cells"), ('"r,1,2,3', "is never")])
def test_a_bad_line_anywhere(odd, cause, at):
    with pytest.raises(ValueError, match=f"ine {at + 3} {cause}"):
        read(odd, at)
