"""The columns' names, from one row of a header or several."""

from collections import Counter, defaultdict

from .grid import Grid
from .shape import Shape


def column_names(
    grid: Grid, shape: Shape, main: int, others: list[int]
) -> tuple[list[str], list[int]]:
    """The names, with "" where there is none, and the rows that gave some.

    main: the row of names.
    others: rows that may fill its blanks, and tell its repeats apart.
    """
    names = _names_in(grid, main)
    lacks_corner = len(names) == shape.width - 1 and all(shape.columns[-1])
    if lacks_corner:
        names.insert(0, "")
    names += [""] * (shape.width - len(names))

    used = [main]
    nearest_above_first = sorted(others, key=lambda row: (row > main, abs(row - main)))
    for row in nearest_above_first:
        cells = (_names_in(grid, row) + [""] * len(names))[: len(names)]
        if shape.measured(cells).numbers:  # among years, a letter marks a footnote
            cells = ["" if len(cell) == 1 and cell.isalpha() else cell for cell in cells]
        better = _improved(names, cells, groups=_carried_across(cells) if row < main else cells)
        if better != names:
            names = better
            used.append(row)
    return names, sorted(used)


def _names_in(grid: Grid, row: int) -> list[str]:
    names = [" ".join(cell.split()) for cell in grid[row]]
    if names[0] == "#" and grid.is_filler(row):  # names in a comment
        return names[1:]
    if names[0].startswith("#") and grid.is_filler(row):
        return [names[0].removeprefix("# "), *names[1:]]
    return names


def _carried_across(cells: list[str]) -> list[str]:
    """A merged cell is saved in its first column only."""
    carried = cells[:1]
    for cell in cells[1:]:
        carried.append(cell or carried[-1])
    return carried


def _improved(names: list[str], cells: list[str], groups: list[str]) -> list[str]:
    groups_by_name = defaultdict(set)
    for name, group in zip(names, groups, strict=True):
        groups_by_name[name].add(group)

    better = []
    for name, cell, group in zip(names, cells, groups, strict=True):
        if not name:
            better.append(cell)
        elif len(groups_by_name[name]) > 1:
            better.append(f"{group} {name}".strip())
        else:
            better.append(name)
    return better


def unique_names(given: list[str]) -> list[str]:
    """x1, x2, … by position where a name is missing, and `a (2)` for a second `a`."""
    taken = set(given)
    counts = Counter[str]()
    names = []
    for position, name in enumerate(given, start=1):
        if not name:
            name = f"x{position} (2)" if f"x{position}" in taken else f"x{position}"
        counts[name] += 1
        names.append(name if counts[name] == 1 else f"{name} ({counts[name]})")
    return names if len(set(names)) == len(names) else unique_names(names)
