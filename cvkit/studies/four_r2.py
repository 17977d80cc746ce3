"""Four versions of R², side by side."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from cvkit._engine.errors import InputError, checks_options
from cvkit._engine.seeds import Seed, as_stream
from cvkit.core.bootstrap import bootstrap
from cvkit.core.validate import compare
from cvkit.splitting.base import Column


@checks_options
def r2_table(
    models: Mapping[str, Any],
    data: pd.DataFrame,
    cv: Any = None,
    *,
    resamples: int = 200,
    seed: Seed = None,
    groups: Column = None,
    impute: bool = False,
    missing: Any = None,
    types: Mapping[str, str] | None = None,
    trust: Sequence[str] = (),
) -> pd.DataFrame:
    """In-sample, adjusted, cross-validated and optimism-corrected R², on the same rows.

    The table has a row for each model. `resamples` and `seed` are for the bootstrap, as in
    `optimism`, and the other options are those of `compare`. The outcome must be a number.

    Only least squares without selection has an adjusted R². Time windows have no bootstrap, which
    would mix past and future. Those cells are NaN.

    >>> import cvkit
    >>> cvkit.r2_table({"B": "y ~ ."}, cvkit.datasets.burnout(), seed=cvkit.RRandom(3)).round(2)
       in_sample  adjusted  cross_validated  optimism_corrected
    B       0.41       0.3             0.12                0.19
    """
    both = compare(
        models, data, cv, groups=groups, impute=impute, missing=missing, types=types, trust=trust
    )
    table = {}
    for name, result in both.items():
        if result.metric != "r2":
            raise InputError(
                f"R² needs a numeric outcome, but {result.outcome!r} is yes/no. Use compare and "
                "optimism, which give the Brier score."
            )
        corrected = float("nan")
        if result.splits.time is None:
            stream = as_stream(copy.deepcopy(seed))  # the same resamples for every model
            boot = bootstrap(result.model, result.sample, resamples, stream, [])
            corrected = boot.scores.loc["r2", "corrected"]
        table[name] = [*result.in_sample[["r2", "adjusted_r2"]], result.scores.r2.mean(), corrected]
    columns = ["in_sample", "adjusted", "cross_validated", "optimism_corrected"]
    rows = f"{both.n:,} of {len(data):,} rows" if both.n < len(data) else None
    return pd.DataFrame(table, pd.Index(columns, name=rows)).T
