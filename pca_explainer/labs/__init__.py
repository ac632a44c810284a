"""The chapters' labs, in modules that are named after their chapters.

Each lab is a function that returns a new `Lab`, which shares nothing with any other. They all
read alike: first the table, then a `view` that does the sums and yields the pictures, and last
the controls. docs/architecture.md says how to add one.
"""

from .ch00_start import dials
from .ch01_variance import combination
from .ch02_eigenvectors import repeated_eigenvalues, shadow
from .ch03_factors import reweight, rotation
from .ch04_dependence import flat_cloud, hidden_total, two_dependencies
from .ch04_planting import dependence
from .ch05_reduction import beat_the_first_factor, projection, rebuild
from .ch06_units import units
from .ch07_centring import centring
from .ch09_causes import causes, denoise
from .ch09_neighbours import neighbours
from .ch10_chance import shuffle, wobble
from .ch11_limits import outlier, random_walks, three_lines

__all__ = [
    "beat_the_first_factor",
    "causes",
    "centring",
    "combination",
    "denoise",
    "dependence",
    "dials",
    "flat_cloud",
    "hidden_total",
    "neighbours",
    "outlier",
    "projection",
    "random_walks",
    "rebuild",
    "repeated_eigenvalues",
    "reweight",
    "rotation",
    "shadow",
    "shuffle",
    "three_lines",
    "two_dependencies",
    "units",
    "wobble",
]
