"""Helpers for the pca-explainer notebooks."""

from .data.datasets import load_dataset
from .data.table import Table

__all__ = ["Table", "load_dataset"]
