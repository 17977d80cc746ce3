"""Simulation studies: do one thing to many random samples."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine.errors import InputError, check_whole
from cvkit._engine.seeds import DEFAULT_SEED
from cvkit._engine.workers import run


def study(
    trial: Callable[[np.random.Generator], Mapping[str, Any]],
    runs: int,
    *,
    seed: int = DEFAULT_SEED,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Call `trial(rng)` many times, and gather the dictionaries that it returns as rows.

    Each run has a random generator of its own, so the result does not depend on `n_jobs`.

    >>> import cvkit
    >>> def trial(rng):
    ...     result = cvkit.cross_validate("y ~ .", cvkit.simulate(seed=rng), cvkit.KFold(10))
    ...     return {"in_sample": result.in_sample.r2, "truth": cvkit.true_r2(result.final_model)}
    >>> cvkit.study(trial, runs=200).mean().round(1).to_dict()
    {'in_sample': 0.4, 'truth': 0.2}
    """
    if not callable(trial):
        raise InputError(f"trial must be a function, but it is {trial!r}. Leave out its brackets.")
    check_whole("runs", runs, least=1, example=1000)
    check_whole("seed", seed, least=0, example=1)

    def one(number: int) -> Mapping[str, Any]:
        return trial(np.random.default_rng([seed, number]))

    return pd.DataFrame(list(run(one, range(runs), n_jobs, "runs")))
