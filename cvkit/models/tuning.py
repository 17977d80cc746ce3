"""Choose a penalty from its errors on the inner folds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats, Ints

RULES = ("min", "1se")


@dataclass(frozen=True, repr=False)
class Tuning:
    """The tuning curve of one training set. Its errors chose the penalty, so they flatter it."""

    penalties: Floats  # largest first
    errors: Floats
    standard_errors: Floats
    rule: str
    metric: str

    @classmethod
    def from_folds(
        cls, penalties: Floats, errors: Floats, sizes: Ints, rule: str, metric: str
    ) -> "Tuning":
        """`errors` has a row for each fold. Folds are weighted by size, as in glmnet."""
        shares = sizes / sizes.sum()
        mean = shares @ errors
        se = np.sqrt(shares @ (errors - mean) ** 2 / max(len(sizes) - 1, 1))
        return cls(penalties, mean, se, rule, metric)

    def _position(self, rule: str) -> int:
        best = self.errors.argmin()
        allowance = self.standard_errors[best] if rule == "1se" else 1e-12 * self.errors[best]
        return int(np.argmax(self.errors <= self.errors[best] + allowance))

    @property
    def chosen(self) -> int:
        return self._position(self.rule)

    @property
    def penalty(self) -> float:
        """The penalty that the rule chose."""
        return float(self.penalties[self.chosen])

    @property
    def best(self) -> float:
        """The penalty with the lowest error."""
        return float(self.penalties[self._position("min")])

    @property
    def one_se(self) -> float:
        """The largest penalty whose error is within one standard error of the lowest."""
        return float(self.penalties[self._position("1se")])

    @property
    def curve(self) -> pd.DataFrame:
        """The inner `error` and its `se`, for each penalty."""
        index = pd.Index(self.penalties, name="penalty")
        return pd.DataFrame({"error": self.errors, "se": self.standard_errors}, index)

    def __repr__(self) -> str:
        return (
            f"Of {len(self.penalties)} penalties, {self.best:.3g} has the lowest error and "
            f"{self.one_se:.3g} is the largest within one SE of it. Chosen: {self.penalty:.3g}."
        )
