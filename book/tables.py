"""`read_table` on a page. The build reads each published file, and the page gets the Table."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

import pca_explainer
from pca_explainer import Table

NOT_READ = "In the book, read_table gives only the tables that this page's own code reads."


def record() -> dict[str, Any]:
    """From now on, put each table that is read into the result, by the call that read it."""
    tables: dict[str, Any] = {}

    def read_table(*arguments: Any, **keywords: Any) -> Table:
        from pca_explainer.own_data.reading import reader

        table = reader.read_table(*arguments, **keywords)
        tables[_call(arguments, keywords)] = {
            "values": table.values.tolist(),
            "names": table.names if table.has_names else None,
            "labels": {name: cells.tolist() for name, cells in table.labels.items()},
            "notes": table.notes,
        }
        return table

    vars(pca_explainer)["read_table"] = read_table
    return tables


def replay(tables_json: str) -> None:
    """From now on, answer those same calls with those same tables."""
    tables = json.loads(tables_json)

    def read_table(*arguments: Any, **keywords: Any) -> Table:
        call = _call(arguments, keywords)
        if call not in tables:
            raise FileNotFoundError(NOT_READ)
        return Table(**tables[call])

    vars(pca_explainer)["read_table"] = read_table


def _call(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    """The same text in any Python, on any system."""

    def plain(value: Any) -> Any:
        if isinstance(value, PathLike):
            return Path(value).as_posix()
        return sorted(value, key=repr) if isinstance(value, set) else value

    return repr([[plain(x) for x in arguments], sorted((k, plain(x)) for k, x in keywords.items())])
