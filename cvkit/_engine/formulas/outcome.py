"""The left side of a formula, worked out in every row of a table."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError
from cvkit._engine.formulas.table import Table
from cvkit._engine.formulas.variables import Evaluator, Variable
from cvkit.outcomes.base import Observed


def read_outcome(variable: Variable, table: Table, typed: Collection[str] = ()) -> Observed:
    """`typed` has the columns whose type the user gave for this run."""
    read = {name: table.encoded(name) for name in variable.columns}
    levels = {name: found for name, (_, found) in read.items() if found is not None}
    values = Evaluator(lambda name: read[name][0], levels, {})(variable)
    if not np.isfinite(values).all():
        complete = ~np.isnan([numbers for numbers, _ in read.values()]).any(axis=0)
        check_finite(variable.label, values[complete], table.frame.index[complete])
    if variable.is_factor and not levels:  # factor(y) of numbers: categories, not a scale
        codes, found = pd.factorize(values, sort=True)
        return Observed(variable.label, np.where(codes < 0, np.nan, codes), found.tolist(), True)
    if variable.tree is None and table.kinds[variable.label] == "b":
        return Observed(variable.label, values, [False, True])
    if not levels or not (variable.tree is None or variable.is_factor):
        return Observed(variable.label, values, None)
    name, source = variable.columns[0], table.frame.attrs.get("cvkit_source")
    dtype = table.frame[name].dtype
    ordered = not variable.is_factor and getattr(dtype, "ordered", False)
    # The reader makes categories of any text that recurs, which is not the user's word for it.
    said = not source or name in [*typed, *source.get("options", {}).get("types", {})]
    categorical = variable.is_factor or ordered or (dtype == "category" and said)
    return Observed(variable.label, values, levels.get(name), categorical, ordered)


def check_finite(label: str, values: Floats, index: pd.Index) -> None:
    """Name the first row where a variable is infinite or undefined."""
    bad = np.flatnonzero(~np.isfinite(values))
    if len(bad):
        raise InputError(
            f"Values must be finite, but {label!r} is {values[bad[0]]} in row {index[bad[0]]}. "
            "Correct the cell, or change the term: the log of 0 is a common cause."
        )
