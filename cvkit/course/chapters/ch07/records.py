"""A research field that reuses one test set."""

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats
from cvkit.course.chapters.ch07.population import PEOPLE, TRUE_EQUATION, draw_people, truth


def benchmark(people: int = 100, fields: int = 100) -> pd.DataFrame:
    """Nudge model A at random, and keep each nudge that sets a record on one test set.

    Gives the record holder's mean benchmark and true R², by the number of attempts so far.
    """
    rng = np.random.default_rng(0)
    leaders = np.zeros((fields, len(TRUE_EQUATION)))
    for leader in leaders:
        X, y = draw_people(PEOPLE, rng)
        leader[:4] = np.linalg.lstsq(X[:, :4], y)[0]
    X, y = map(np.array, zip(*(draw_people(people, rng) for _ in range(fields)), strict=True))
    variances = y.var(axis=1)

    def score(equations: Floats) -> Floats:
        misses = y - (X @ equations[..., None])[..., 0]
        return 1 - (misses**2).mean(axis=1) / variances

    rows, records = {}, score(leaders)
    for attempt in range(501):
        if attempt in (0, 20, 100, 500):
            rows[attempt] = {"Benchmark R²": records.mean(), "True R²": truth(leaders).mean()}
        entries = leaders + rng.normal(scale=0.03, size=leaders.shape)
        scores = score(entries)
        better = scores > records
        leaders[better], records[better] = entries[better], scores[better]
    return pd.DataFrame(rows).T.rename_axis("Attempts")
