"""What a workbook's number formats and escapes mean."""

import io
from datetime import timedelta

import numpy as np
import openpyxl
import pytest

from pca_explainer import read_table
from tests.workbooks import rewritten, xlsx

RNG = np.random.default_rng(0)


def workbook(cells, number_format):
    book = openpyxl.Workbook()
    book.active.append(["mass", "height", "third"])
    for values, cell in zip(RNG.uniform(1, 9, (len(cells), 2)).round(2), cells, strict=True):
        book.active.append([*values, cell])
        book.active.cell(book.active.max_row, 3).number_format = number_format
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("number", [27, 31, 36, 50, 58, 71])
def test_an_asian_date_is_a_date(number):
    dated = workbook([45300, 45377, 45310, 45422], "mm-dd-yy")
    table = read_table(rewritten(dated, {'numFmtId="14"': f'numFmtId="{number}"'}))
    assert table.labels["third"][0] == "2024-01-09"


@pytest.mark.parametrize("number_format", ["[h]:mm:ss", "[mm]:ss", "mm:ss", "mm:ss.0", "m:ss.00"])
def test_a_duration_is_analysed_in_seconds(number_format):
    seconds = [200.5, 207, 4000, 93.25]
    table = read_table(workbook([timedelta(seconds=x) for x in seconds], number_format))
    assert table.select("third").values.ravel().tolist() == seconds
    assert "third (seconds)" in table.notes[-1]


def test_a_time_of_day_stays_a_label():
    assert read_table(workbook([0.25, 0.5, 0.3], "h:mm")).labels["third"][0] == "06:00:00"


@pytest.mark.parametrize("stored", ["cells_x1000_per_ml", "cells_x005F_x1000_per_ml"])
def test_a_name_that_looks_like_an_escape(stored):
    data = xlsx(S=[[stored, "two_x000D_lines"], [1, 2], [3, 5], [4, 4]])
    assert read_table(data).names == ("cells_x1000_per_ml", "two lines")
