"""What the tests give to the labs: the ends of their controls, and a lecturer's own tables."""

import numpy as np
import pandas as pd

# The labs that take a table -> how many columns to give them.
TAKE_DATA = {
    "combination": 4,
    "dependence": 4,
    "rotation": 2,
    "hidden_total": 4,
    "beat_the_first_factor": 4,
    "units": 4,
    "reweight": 4,
    "flat_cloud": 3,
    "projection": 2,
    "shuffle": 4,
    "outlier": 2,
}


def ends(control):
    if type(control).__name__ == "SelectionSlider":
        return [control.options[0][1], control.options[-1][1]]
    if hasattr(control, "min"):
        return [control.min, control.max]
    return list(getattr(control, "options", [False, True]))


def own(columns, size=1.0, rows=30):
    rng = np.random.default_rng(1)
    values = (rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))) * size + 50 * size
    names = [f"<b>£{j}" for j in range(columns)]
    return pd.DataFrame(
        values * np.arange(1, columns + 1), [f"town {i}" for i in range(rows)], names
    )


def largest_table(name):
    takes_any_number = TAKE_DATA[name] == 4
    return own(10 if takes_any_number else TAKE_DATA[name], rows=20_000)
