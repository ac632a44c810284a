"""One function per lab. Each returns a new `Lab`, which shares nothing with any other."""

# The chapters' modules start with an underscore, so that none shadows a lab of the same name.
from ._centring import centring
from ._dependence import dependence, hidden_total, two_dependencies
from ._eigenvectors import repeated_eigenvalues
from ._factors import rotation
from ._reduction import beat_the_first_factor, rebuild
from ._units import units
from ._variance import combination

__all__ = [
    "beat_the_first_factor",
    "centring",
    "combination",
    "dependence",
    "hidden_total",
    "rebuild",
    "repeated_eigenvalues",
    "rotation",
    "two_dependencies",
    "units",
]
