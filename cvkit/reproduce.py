"""Compute every number in the ledger afresh, and set it beside the published one.

`compute` never reads the ledger, and `table` computes nothing, so neither can lean on the other.
"""

import numpy as np
import pandas as pd

from cvkit import datasets
from cvkit._engine.rrandom import RRandom
from cvkit.core.bootstrap import optimism
from cvkit.core.validate import cross_validate, fit
from cvkit.models.penalized import Lasso
from cvkit.simulation import simulate
from cvkit.splitting.folds import GivenFolds, KFold, LeaveOneOut
from cvkit.splitting.holdout import Holdout

MODELS = {"A": "y ~ x1 + x2 + x3", "B": "y ~ ."}


def burnout_numbers() -> dict[str, float]:
    """As in the glossary entry, B's splits follow A's in one stream."""
    data = simulate()
    numbers: dict[str, float] = {}
    once, fifty = KFold(10, seed=RRandom(1)), KFold(10, repeats=50, seed=RRandom(2))
    for name, formula in MODELS.items():
        single = cross_validate(formula, data, once)
        repeats = cross_validate(formula, data, fifty).scores["r2"]
        numbers |= {
            f"burnout.in_sample.{name}": single.in_sample["r2"],
            f"burnout.adjusted.{name}": single.in_sample["adjusted_r2"],
            f"burnout.ten_fold.{name}": single.scores["r2"].item(),
            f"burnout.mean.{name}": repeats.mean(),
            f"burnout.lowest.{name}": repeats.min(),
            f"burnout.highest.{name}": repeats.max(),
        }
    return numbers


def auto_numbers() -> dict[str, float]:
    """The MSE of mpg on a polynomial in horsepower."""
    data, numbers = datasets.auto(), {}
    for degree in (1, 2, 3):
        formula = "mpg ~ " + " + ".join(f"I(horsepower^{d + 1})" for d in range(degree))
        designs = {
            "holdout": Holdout(test=196, seed=RRandom(1)),
            "loo": LeaveOneOut(),
            "ten_fold": _scikit_learn_folds(len(data), k=10, seed=0),
        }
        for name, cv in designs.items():
            result = cross_validate(formula, data, cv)
            numbers[f"auto.{name}.{degree}"] = result.averaged_scores["mse"].item()
    return numbers


def r_numbers() -> dict[str, float]:
    """Cross-checks against R: glmnet's LASSO curve, and rms's optimism bootstrap."""
    data, penalties = simulate(), [0.5, 0.2, 0.1, 0.05, 0.01]
    tuning = fit(Lasso("y ~ .", penalty=penalties, inner=KFold(10, seed=RRandom(1))), data).tuning
    numbers = {"glmnet.best": tuning.best, "glmnet.one_se": tuning.one_se}
    for penalty, row in tuning.curve.iterrows():
        numbers |= {f"glmnet.mse.{penalty}": row["error"], f"glmnet.se.{penalty}": row["se"]}
    corrected = optimism("y ~ .", data, resamples=200, seed=RRandom(3)).scores["corrected"]
    return numbers | {f"rms.{name}": value for name, value in corrected.items()}


def _scikit_learn_folds(n: int, k: int, seed: int) -> GivenFolds:
    """The folds of `KFold(k, shuffle=True, random_state=seed)`, without its slow import."""
    labels = np.empty(n, dtype=int)
    labels[np.random.RandomState(seed).permutation(n)] = np.sort(np.arange(n) % k)
    return GivenFolds(labels)


def compute() -> dict[str, float]:
    """Every computed number, by its id in the ledger."""
    return burnout_numbers() | auto_numbers() | r_numbers()


def table() -> pd.DataFrame:
    """The ledger with `computed` and `match` added. A match rounds to the printed number."""
    ledger = pd.read_csv(datasets.FOLDER / "published.csv")
    ledger["computed"] = ledger["id"].map(compute())
    gap = (ledger["computed"] - ledger["published"]).abs()
    ledger["match"] = gap <= 0.5 * 10.0 ** -ledger["decimals"]
    return ledger


def as_text(ledger: pd.DataFrame) -> str:
    """The table for a terminal, source by source."""
    lines = []
    width = ledger["quantity"].str.len().max()
    for source, rows in ledger.groupby("source", sort=False):
        lines += [str(source), f"  {'':{width}} {'published':>11} {'computed':>13}"]
        lines += [
            f"  {row.quantity:{width}} {row.published:11.{row.decimals}f} "
            f"{row.computed:13.{row.decimals + 2}f}  {'match' if row.match else 'MISMATCH'}"
            for row in rows.itertuples()
        ]
        lines.append("")
    return "\n".join([*lines, f"{ledger['match'].sum()} of {len(ledger)} numbers match."])
