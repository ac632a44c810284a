"""Results as the contents of files."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

import numpy as np

from ...maths.fit import factor_names
from ..reading.names import unique_names
from .analysis import Report
from .source import ReadSource


def scores_csv(report: Report, factors: list[int]) -> bytes:
    """Each row's number and labels, and its scores. A column that was left out stays out.

    factors: counted from 1.
    """
    source = report.source
    rows = report.prepared.rows
    places = {"row": rows.tolist()}
    if source.line_unit and isinstance(source, ReadSource):
        places[source.line_unit] = source.lines[rows - 1].tolist()

    names = [f"F{factor}" for factor in factors]
    labels = [f"{name} (label)" if name in names else name for name in report.table.labels]
    place_names = unique_names([*labels, *places])[len(labels) :]
    texts = [map(_as_text, cells) for cells in report.table.labels.values()]
    scores = report.fit.factors(report.table, max(factors))[:, np.subtract(factors, 1)]
    columns = [*places.values(), *texts, *scores.T.tolist()]
    return _csv([*place_names, *labels, *names], zip(*columns, strict=True))


def loadings_csv(report: Report, factors: list[int]) -> bytes:
    loadings = report.fit.loadings().to_numpy()[:, np.subtract(factors, 1)]
    rows = zip(map(_as_text, report.fit.names), *loadings.T.tolist(), strict=True)
    names = factor_names(max(factors))
    return _csv(["variable", *(names[factor - 1] for factor in factors)], rows)


def table_csv(report: Report) -> bytes:
    """Just the numbers that were analysed. R cannot scale a constant column, which adds nothing."""
    table = report.table
    if report.choices.z_scores and report.fit.rank:
        varies = np.ptp(table.values, axis=0) > 0
        table = table.select(*(name for name, x in zip(table.names, varies, strict=True) if x))
    return _csv(list(table.names), (row.tolist() for row in table.values))


def methods_text(report: Report, methods: str, call: str) -> bytes:
    scale = "TRUE" if report.choices.z_scores else "FALSE"
    paragraphs = [
        methods,
        f"To repeat this in Python:\n\nfrom pca_explainer import explore\n{call}",
        "To repeat it in R, up to the factors' signs, save the table, and then:\n\n"
        f'prcomp(read.csv(file.choose(), fileEncoding = "UTF-8-BOM"), scale. = {scale})',
    ]
    return ("\n\n".join(paragraphs) + "\n").encode(errors="replace")


def _csv(header: list[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, header))
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _as_text(value: object) -> str:
    """An apostrophe stops a spreadsheet from running a name such as =1+1."""
    text = str(value)
    starts_a_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    is_number = re.fullmatch(r"[-+]([\d.,]+([eE][-+]?\d+)?)?", text)
    return f"'{text}" if starts_a_formula and not is_number else text
