"""Survival times are refused by name, so that nobody scores them as plain numbers by a detour."""

import re
from collections.abc import Sequence
from itertools import pairwise

from cvkit._engine.errors import InputError

REFUSAL = (
    "Survival times cannot be validated here, but {} asks for them. A survival time may be "
    "censored, and cvkit has no score for that. If everybody was followed for one period, predict "
    "whether the event came within it."
)
LIBRARIES = re.compile(r"(statsmodels\.duration|sksurv|lifelines|pycox)\b")
NAMES = re.compile(r"(?i)surv|censor|time.to.event|cox$|hazard")


def check_formula(tokens: Sequence[str]) -> None:
    """R writes Surv(time, status), or in brms time | cens(status)."""
    for name, following in pairwise(tokens):
        if name in ("Surv", "cens") and following == "(":
            raise InputError(REFUSAL.format(f"the formula's {name}()"))


def check_model(given: object) -> None:
    for kind in type(given).__mro__:
        if LIBRARIES.match(kind.__module__):
            raise InputError(REFUSAL.format(type(given).__name__))


def check_kind(name: object) -> None:
    if NAMES.match(str(name)):
        raise InputError(REFUSAL.format(f"the kind of outcome {name!r}"))
