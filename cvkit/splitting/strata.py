"""Shuffling that keeps similar rows side by side, so that dealing them out balances the folds."""

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.errors import InputError
from cvkit._engine.seeds import Stream

MOST_CLASSES = 10  # a number with more values than this is cut at its quantiles
BINS = 5


def unit_strata(strata: pd.Series, units: Ints) -> Floats:
    """A value for each unit to be sorted by: its commonest stratum, then that stratum's share."""
    if is_numeric_dtype(strata) and strata.nunique() > MOST_CLASSES:
        ranks = strata.rank().to_numpy(dtype=float)  # equal values stay in one bin
        classes = ((ranks - 0.5) * BINS / len(ranks)).astype(int)
    else:
        classes = pd.factorize(strata)[0]
    if classes.max() + 1 == len(classes) > BINS:
        raise InputError(
            f"Strata must hold several rows each, but {strata.name!r} differs in every row. "
            "Stratify by another column."
        )
    if units.max() + 1 == len(units):
        return classes.astype(float)
    counts = pd.DataFrame({"unit": units, "stratum": classes}).value_counts().reset_index()
    top = counts.sort_values(["unit", "count", "stratum"]).drop_duplicates("unit", keep="last")
    share = top["count"].to_numpy() / np.bincount(units)
    return top["stratum"].to_numpy() + share / 2


def shuffled_within(strata: Floats | Ints, stream: Stream) -> Ints:
    """The units in order of stratum, and in random order within each."""
    order = stream.permutation(len(strata))
    return order[np.argsort(strata[order], kind="stable")]
