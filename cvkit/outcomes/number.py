"""An outcome that is a number."""

from dataclasses import dataclass
from typing import Self

from cvkit._engine.arrays import Floats
from cvkit._engine.solvers.linear import least_squares
from cvkit.core.scores import Score, mae, mse, r2, rmse
from cvkit.outcomes.base import Kind, Observed, Solution
from cvkit.outcomes.yes_no import YesNo


@dataclass(frozen=True)
class Number(Kind):
    name = "number"
    method = "least squares"
    standard_scores = {
        "r2": Score("R²", r2, higher_is_better=True),
        "rmse": Score("RMSE", rmse),
        "mse": Score("MSE", mse),
        "mae": Score("MAE", mae),
    }
    loss = "mse"
    link = "identity"

    words: YesNo | None = None  # two words that are to count as 0 and 1

    @classmethod
    def suits(cls, observed: Observed) -> bool:
        return observed.levels is None

    @classmethod
    def of(cls, observed: Observed, event: object) -> Self:
        if observed.levels is None and event is None:
            return cls()
        words = YesNo.of(observed, event)  # which refuses more than two values
        return cls(None if observed.levels is None else words)

    def code(self, observed: Observed) -> Floats:
        return self.words.code(observed) if self.words else super().code(observed)

    def fit(self, X: Floats, y: Floats, intercept: bool) -> Solution:
        return least_squares(X, y, intercept)
