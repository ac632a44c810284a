"""Helpers for the pca-explainer notebooks."""

from .data.datasets import load_dataset
from .data.table import Table
from .maths.dependencies import find_dependencies
from .maths.equation import Dependence
from .maths.fit import PCAFit, pca
from . import labs
from .labs.lab import Lab
from .exercises.verdict import check
