"""How often does the permutation test find signal where there is none? Writes data/alarms.csv."""

from functools import partial

import numpy as np
import pandas as pd

import cvkit

from .populations import events, groups, numbers, series

FILE = cvkit.datasets.FOLDER / "alarms.csv"
STUDIES, SHUFFLES = 600, 39
CASES = {
    "Independent rows": (partial(numbers, 80, p=12, r2=0, errors="skewed"), {}),
    "Yes/no, stratified folds": (
        partial(events, 100, p=4, slope=0, level=-1),
        {"cv": cvkit.KFold(5, strata="y")},
    ),
    "Groups of unequal size": (partial(groups, 150, size=6, r2=0), {"groups": "group"}),
    "Time, carry-over .7": (
        partial(series, 150, carry=0.7, r2=0),
        {"cv": cvkit.ExpandingWindow(train=50, test=20)},
    ),
}


def one_study(case: str, rng: np.random.Generator) -> dict[str, bool]:
    draw, options = CASES[case]
    data = draw(rng)
    test = cvkit.permutation_test(
        "y ~ .", data, shuffles=SHUFFLES, seed=rng, trust=list(data), **options
    )
    return {"alarm": test.p <= 0.05}


if __name__ == "__main__":
    rates = {c: cvkit.study(partial(one_study, c), STUDIES, n_jobs=-1).alarm.mean() for c in CASES}
    table = pd.DataFrame({"studies": STUDIES, "rate": pd.Series(rates)}).rename_axis("population")
    table.round(4).to_csv(FILE)
    print(table)
