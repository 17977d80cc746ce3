"""An outcome with two values. One of them, the event, is coded 1, and its probability predicted."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError, listed
from cvkit._engine.messages import Fix
from cvkit._engine.solvers.logistic import logistic_regression
from cvkit.core.scores import Score, accuracy, auc, brier, log_loss
from cvkit.outcomes.base import Kind, Observed, Solution

_YES = {"yes", "y", "true", "case", "tak", "ja", "はい", "あり", "有"}
_NO = re.compile(  # a word for the lack of something
    r"\b(no|not|non|none|never|without|absent|negative|healthy|controls?|nie|bez|brak|zdrow\w+)\b"
    r"|なし|ない|^[非無不未]"
)
_PREFIXES = ("non", "not", "no", "un", "in", "im", "dis", "nie")


@dataclass(frozen=True)
class YesNo(Kind):
    name = "yes/no"
    method = "logistic regression"
    standard_scores = {
        "brier": Score("Brier score", brier),
        "log_loss": Score("log loss", log_loss),
        "auc": Score("AUC", auc, higher_is_better=True),
        "accuracy": Score("accuracy", accuracy, higher_is_better=True),
    }
    loss = "brier"
    link = "logit"

    other: object = None  # the value that is not the event

    @classmethod
    def suits(cls, observed: Observed) -> bool:
        y = observed.values
        return bool(np.all((y == y.min()) | (y == y.max())))

    @classmethod
    def of(cls, observed: Observed, event: object) -> Self:
        names = observed.names()
        if len(names) > 2 and observed.levels is None:
            raise InputError(
                f"An event needs a two-valued outcome, but {observed.label!r} has more values. "
                "Leave the event out, or recode the outcome."
            )
        if len(names) > 2:
            raise InputError(
                f"This model's outcome must be a number or have two values, but {observed.label!r} "
                f"has {listed(names)}. Use a model for classes, or recode it.",
                Fix("Or test one level: {}.", "formula", "I(outcome == 'level')"),
            )
        event = _likely_event(*names) if event is None else event
        for name, other in (names, names[::-1]):
            if event == name or str(event) == str(name):
                return cls(other, event=name)
        raise InputError(
            f"event must be a value of {observed.label!r}, but it is {event!r}. "
            f"Use one of {listed(names)}."
        )

    def code(self, observed: Observed) -> Floats:
        return observed.recoded({self.other: 0, self.event: 1})

    def fit(self, X: Floats, y: Floats, intercept: bool) -> Solution:
        return logistic_regression(X, y, intercept)


def _likely_event(low: object, high: object) -> object:
    """A word for yes, or the value that is not negated; else the later or larger one."""
    first, last = (str(name).casefold().replace("_", " ") for name in (low, high))
    negated = last in [prefix + first for prefix in _PREFIXES]
    plain = negated or (_NO.search(last) and not _NO.search(first))
    return low if first in _YES or plain else high
