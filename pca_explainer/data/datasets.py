"""The bundled data sets. sets/SOURCES.md has their full credits and licences."""

import csv
from importlib.resources import files
from typing import NamedTuple

from .table import Table


class Dataset(NamedTuple):
    """What a bundled CSV file does not say about itself."""

    labels: tuple[str, ...]  # the columns that are not measurements
    credit: str  # what was measured, and by whom


DATASETS = {
    "bikes": Dataset(
        labels=("month", "day_type"),
        credit=(
            "Capital Bikeshare rentals in Washington DC in the hour from 17:00, each day of 2011. "
            "Fanaee-T and Gama (2013), UCI Machine Learning Repository, doi:10.24432/C5W894."
        ),
    ),
    "london_1849": Dataset(
        labels=("district", "water"),
        credit=(
            "William Farr's figures for 38 London districts in the cholera epidemic of 1849. "
            "Registrar-General (1852), as tabulated by Bingham, Verlander and Cheal (2004)."
        ),
    ),
    "usarrests": Dataset(
        labels=("State",),
        credit=(
            "Arrests per 100,000 residents and percent urban population, US states, 1973. "
            "McNeil (1977), Interactive Data Analysis."
        ),
    ),
    "penguins": Dataset(
        labels=("species", "island", "sex", "year"),
        credit=(
            "Penguins measured by Kristen Gorman and Palmer Station Antarctica LTER. "
            "Gorman, Williams and Fraser (2014), doi:10.1371/journal.pone.0090081."
        ),
    ),
    "longley": Dataset(
        labels=(),
        credit=(
            "The US economy from 1947 to 1962. "
            "Longley (1967), Journal of the American Statistical Association 62(319)."
        ),
    ),
    "digits": Dataset(
        labels=("digit",),
        credit=(
            "Handwritten digits, as ink counts from 0 to 16 on an 8 by 8 grid. "
            "Alpaydin and Kaynak (1998), UCI Machine Learning Repository, doi:10.24432/C50P49."
        ),
    ),
    "abilities": Dataset(
        labels=("school",),
        credit=(
            "Schoolchildren's scores in nine tests: three visual, three verbal and three of speed. "
            "Holzinger and Swineford (1939), A Study in Factor Analysis."
        ),
    ),
    "meats": Dataset(
        labels=("water", "fat", "protein"),
        credit=(
            "Near-infrared absorbance of chopped meat in 100 channels, with its make-up in "
            "percent. Recorded on a Tecator Infratec Food and Feed Analyzer. Tecator's permission "
            "note is in SOURCES.md, beside the data."
        ),
    ),
    "stars": Dataset(
        labels=("kind",),
        credit=(
            "Logarithms of the surface temperature and the light of 47 stars in the cluster "
            "CYG OB1. From C. Doom, in Rousseeuw and Leroy (1987), Robust Regression and Outlier "
            "Detection."
        ),
    ),
    "weather": Dataset(
        labels=("station", "region"),
        credit=(
            "Mean temperature in °C on each day of the year at 35 Canadian weather stations, "
            "1960 to 1994. Ramsay and Silverman (2005), Functional Data Analysis."
        ),
    ),
}


def load_dataset(name: str) -> Table:
    """A bundled data set, with its credit in `notes`.

    name: bikes, london_1849, usarrests, penguins, longley, digits, abilities, meats, stars or
        weather.

    Labels are text, even where they hold numbers.

    >>> load_dataset("usarrests")
    Table(50 rows: Murder, Assault, UrbanPop, Rape; labels: State)
    """
    if name not in DATASETS:
        raise ValueError(f"There is no data set {name!r}. Choose from {', '.join(DATASETS)}.")
    dataset = DATASETS[name]
    path = files(__package__) / "sets" / f"{name}.csv"
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(lines))

    names = [column for column in rows[0] if column not in dataset.labels]
    values = [[_number(row[column]) for column in names] for row in rows]
    labels = {label: [row[label] for row in rows] for label in dataset.labels}
    return Table(values, names, labels=labels, notes=[dataset.credit])


def _number(cell: str) -> float:
    """An empty cell is a missing value."""
    return float(cell) if cell else float("nan")
