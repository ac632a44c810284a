"""What can be done with the result of a principal component analysis."""

from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from ..data.matching import index_of, matching_columns
from ..data.named import named
from ..data.table import Data, Floats, Table, analysable, as_table, listed

if TYPE_CHECKING:
    import pandas as pd

SHARE_ROUND_OFF = 1e-12  # a sum of shares this far short of its target has reached it


@dataclass(frozen=True, eq=False, repr=False)
class PCAFit:
    """What `pca` returns, for n observations of N variables. Its arrays are read-only."""

    names: tuple[str, ...]  # of the N variables
    mean: Floats  # (N,)
    scale: Floats  # (N,): standard deviations for z-scores, otherwise ones
    eigenvalues: Floats  # (min(n, N),), descending; exactly 0 where a relation holds
    eigenvectors: Floats  # P, (min(n, N), N), one per row, its largest entry positive
    _covariance_root: Floats = field(kw_only=True)  # R, (min(n, N), N), such that RᵀR is C
    _has_names: bool = field(kw_only=True, default=True)  # as for a Table

    def __post_init__(self) -> None:
        for array in (self.mean, self.scale, self.eigenvalues, self.eigenvectors):
            _read_only(array)

    @cached_property
    def covariance(self) -> Floats:
        """C of what was analysed, shape (N, N), with divisor n − 1."""
        R = self._covariance_root
        return _read_only(R.T @ R)

    @property
    def rank(self) -> int:
        """How many eigenvalues are not zero."""
        return int(np.count_nonzero(self.eigenvalues))

    @property
    def variance_share(self) -> Floats:
        """Each eigenvalue over their sum; all 0 if nothing varies."""
        total = self.eigenvalues.sum()
        if total == 0:
            return np.zeros_like(self.eigenvalues)
        return self.eigenvalues / float(total)

    def factors_needed(self, share: float = 0.95) -> int:
        """The fewest factors that keep at least this share of the variance.

        share: from 0 to 1.
        """
        if not 0 <= share <= 1:
            raise ValueError(f"share must be between 0 and 1, such as 0.95, not {share!r}.")
        if share == 0:
            return 0
        if share == 1:
            return self.rank  # even a factor too small to show in a sum of shares is needed
        cumulative_share = np.cumsum(self.variance_share)
        too_few = int(np.count_nonzero(cumulative_share < share - SHARE_ROUND_OFF))
        return min(self.rank, too_few + 1)

    def factors(self, data: Data, keep: int | None = None) -> Floats:
        """The factors of each row, measured from the mean; shape (rows, keep).

        data: shape (rows, N). Named columns are matched by name, and an array's by position. A
            Series, a mapping or a 1-D array is a single row.
        keep: how many factors to give, from the first; None for all.
        """
        _check_keep(keep, len(self.eigenvalues))
        weights = self.eigenvectors[:keep] / self.scale
        return self._centred(data) @ weights.T

    def scores(self, data: Data, keep: int | None = 2) -> "pd.DataFrame":
        """The factors as a DataFrame, indexed as `data` was: by its index, or by a Table's labels.

        data: shape (rows, N), as for `factors`.
        keep: how many factors to give, from the first; None for all.
        """
        import pandas as pd

        values = self.factors(data, keep)
        return pd.DataFrame(values, index=index_of(data), columns=factor_names(values.shape[1]))

    def distances(self, data: Data, keep: int = 2) -> tuple[Floats, Floats]:
        """T² and Q (11.2): how far out each row is along the kept factors, and how far off them.

        data: shape (rows, N), as for `factors`. T² and Q each have shape (rows,).
        keep: how many factors are kept, from 0 to `rank`.
        """
        _check_keep(keep, self.rank, ", the number of factors that vary")
        Z = self._centred(data) / self.scale
        P = self.eigenvectors[:keep]
        F = Z @ P.T
        t_squared = (F**2 / self.eigenvalues[:keep]).sum(axis=1)
        Q = ((Z - F @ P) ** 2).sum(axis=1)
        return t_squared, Q

    def _centred(self, data: Data) -> Floats:
        table = matching_columns(data, self.names, self._has_names)
        return analysable(table, least_rows=1).values - self.mean

    def reconstruct(self, factors: Data) -> Floats:
        """The observations rebuilt from some of their factors, in the original units; (rows, N).

        factors: shape (rows, keep). Named columns, such as F2, are those factors. An array's are
            the first ones. With no columns at all, every row comes back as the mean.
        """
        table = as_table(named(factors) or factors)
        P = self.eigenvectors[self._factors_in(table)]
        if table.names:
            table = analysable(table, least_rows=1)
        return self.mean + table.values @ (P * self.scale)

    def _factors_in(self, table: Table) -> list[int]:
        """Which factor each column is, counted from 0."""
        count = len(self.eigenvalues)
        if not table.has_names:
            if len(table.names) > count:
                raise ValueError(f"There are only {count} factors, but got {len(table.names)}.")
            return list(range(len(table.names)))

        places = {name: i for i, name in enumerate(factor_names(count))}
        places |= {str(i): i for i in range(count)}  # pandas numbers an array's columns from 0
        if unknown := [name for name in table.names if name not in places]:
            raise ValueError(
                f"There is no factor {unknown[0]!r}, only F1 to F{count}. "
                "To take the columns as the first factors, in order, pass an array."
            )
        return [places[name] for name in table.names]

    def summary(self) -> "pd.DataFrame":
        """A row per factor: eigenvalue, standard deviation, share and cumulative share."""
        import pandas as pd

        columns = {
            "eigenvalue": self.eigenvalues,
            "standard_deviation": np.sqrt(self.eigenvalues),
            "variance_share": self.variance_share,
            "cumulative_share": np.cumsum(self.variance_share),
        }
        factors = pd.Index(factor_names(len(self.eigenvalues)), name="factor")
        return pd.DataFrame(columns, index=factors)

    def loadings(self) -> "pd.DataFrame":
        """Eigenvectors × √λ, with a row per variable and a column per factor.

        R's `rotation` and scikit-learn's `components_` are the eigenvectors alone, without √λ.
        For z-scores, a loading is the correlation between a variable and a factor.
        """
        import pandas as pd

        values = self.eigenvectors.T * np.sqrt(self.eigenvalues) + 0.0  # adding 0 turns −0 into 0
        variables = pd.Index(self.names, name="variable")
        return pd.DataFrame(values, index=variables, columns=factor_names(len(self.eigenvalues)))

    def __repr__(self) -> str:
        eigenvalues = listed(f"{value:.4g}" for value in self.eigenvalues)
        return f"PCAFit({len(self.names)} variables, rank {self.rank}; eigenvalues {eigenvalues})"


def factor_names(count: int) -> list[str]:
    """F1, F2, ….

    count: how many names are needed.
    """
    return [f"F{i + 1}" for i in range(count)]


def _check_keep(keep: int | None, most: int, why: str = "") -> None:
    if keep is None:
        return
    if not (isinstance(keep, Integral) and 0 <= keep <= most):
        raise ValueError(f"keep must be a whole number from 0 to {most}{why}, not {keep!r}.")


def _read_only(array: Floats) -> Floats:
    array.flags.writeable = False
    return array
