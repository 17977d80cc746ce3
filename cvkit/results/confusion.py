"""The confusion table: which class was predicted for the rows of each class."""

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.errors import InputError
from cvkit._engine.messages import Fix
from cvkit.core.scores import ROUNDING
from cvkit.outcomes.base import Kind
from cvkit.outcomes.class_scores import likeliest
from cvkit.outcomes.yes_no import YesNo


def confusion(kind: Kind, y: Floats, predictions: Floats) -> pd.DataFrame:
    """The mean counts over `predictions[repeat, row]`, which is NaN where a row was not tested."""
    guesses: Ints
    if isinstance(kind, YesNo):
        names, guesses = [kind.other, kind.event], 1 * (predictions > 0.5 + ROUNDING)
    elif kind.columns:
        names, guesses = kind.columns, likeliest(predictions)
    else:
        raise InputError(
            f"A confusion table needs classes, but this outcome's kind is {kind.name!r}.",
            Fix("If its numbers are codes, use {}.", "python", "Model(..., outcome='classes')"),
        )
    k, tested = len(names), ~np.isnan(np.atleast_3d(predictions)[..., 0])
    counts = np.bincount((k * y.astype(int) + guesses)[tested], minlength=k * k)
    rows, columns = (pd.Index(names, name=name) for name in ("observed", "predicted"))
    return pd.DataFrame(counts.reshape(k, k) / len(predictions), rows, columns)
