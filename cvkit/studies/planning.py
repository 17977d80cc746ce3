"""Rehearse a study many times before running it once."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd
from scipy.special import expit, log_expit, ndtri

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError, check_size, check_whole, checks_options
from cvkit._engine.seeds import DEFAULT_SEED
from cvkit.core.validate import cross_validate
from cvkit.outcomes.number import Number
from cvkit.outcomes.yes_no import YesNo
from cvkit.results.plan import Plan
from cvkit.splitting.folds import KFold
from cvkit.studies import riley
from cvkit.studies.simulated import study

GRID = ndtri((np.arange(4000) + 0.5) / 4000)  # evenly likely values of a standard normal
LEAST_SIGNAL = 0.001  # below this R², Riley's size is beyond any study


@checks_options
def plan(
    n: int,
    predictors: int,
    best_r2: float | None = None,
    *,
    events: float | None = None,
    best_auc: float | None = None,
    studies: int = 200,
    seed: int = DEFAULT_SEED,
    n_jobs: int | None = None,
) -> Plan:
    """What can a study of `n` people expect from ordinary regression, validated by 10 folds?

    - `predictors`: how many slopes will be estimated. A factor of four levels counts as three.
    - `best_r2`: the R² of the true equation. Take an adjusted R² from earlier work.
    - `events`: for a yes/no outcome, the share of people with the event. Then give `best_auc`, or
      Cox and Snell's R² as `best_r2`.
    - `studies`, `seed`, `n_jobs`: as in `study`.

    It returns a `Plan`. The simulated predictors are normal, and the model has the right form, so
    a real study will seldom do better.

    >>> import cvkit
    >>> cvkit.plan(n=100, predictors=8, best_r2=0.2, studies=20).minimum_n
    242
    """
    check_whole("predictors", predictors, least=1, example=8)
    check_whole(
        "n", n, least=max(10, int((predictors + 2) / 0.9) + 1), example=10 * predictors + 20
    )
    check_size("Each study", n, predictors, "Lower n.")
    if (best_r2 is None) == (best_auc is None) or (events is None and best_r2 is None):
        raise InputError("Give best_r2. For a yes/no outcome, give events, and that or best_auc.")
    _check("best_r2", best_r2, 0, 1)
    _check("best_auc", best_auc, 0.5, 0.99)
    _check("events", events, 0.001, 0.999)
    truth = _Linear(best_r2 or 0) if events is None else _Logistic.with_(events, best_r2, best_auc)
    metric = "r2" if events is None else "auc"

    def trial(rng: np.random.Generator) -> dict[str, float]:
        x = rng.standard_normal((n, predictors))
        # Regression scores alike however the effect is shared, so one predictor has it all.
        people = pd.DataFrame(x).add_prefix("x").assign(y=truth.draw(x[:, 0], rng))
        if people.y.nunique() < 2:
            return dict.fromkeys(("in_sample", "cross_validated", "truth"), np.nan)
        result = cross_validate("y ~ .", people, KFold(10), groups=False, trust=list(people))
        return {
            "in_sample": result.in_sample[metric],
            "cross_validated": result.scores[metric].mean(),
            "truth": truth.score(result.final_model.coefficients.to_numpy()),
        }

    runs = study(trial, studies, seed=seed, n_jobs=n_jobs)
    failed = runs.cross_validated.isna().sum()
    notes = [f"{failed:,} studies had too few events to be scored."] * bool(failed)
    least = truth.minimum_n(predictors) if truth.r2 >= LEAST_SIGNAL else None
    notes += ["With next to no signal, no sample size is enough."] * (least is None)
    kind, best = Number() if events is None else YesNo(), truth.score(truth.equation)
    return Plan(n, predictors, kind, metric, best, runs, least, notes)


def _check(name: str, value: float | None, least: float, below: float) -> None:
    if value is not None and not (isinstance(value, Real) and least <= value < below):
        raise InputError(f"{name} must be from {least} to below {below}, but it is {value!r}.")


@dataclass(frozen=True)
class _Linear:
    """An outcome of variance 1."""

    r2: float

    @property
    def equation(self) -> Floats:
        return np.array([0, self.r2**0.5])

    def draw(self, x: Floats, rng: np.random.Generator) -> Floats:
        return self.r2**0.5 * x + (1 - self.r2) ** 0.5 * rng.standard_normal(len(x))

    def score(self, equation: Floats) -> float:
        """Each wrong coefficient costs its squared error."""
        return float(
            self.r2 - np.sum((equation[:2] - self.equation) ** 2) - np.sum(equation[2:] ** 2)
        )

    def minimum_n(self, predictors: int) -> int:
        return riley.for_number(predictors, self.r2)


@dataclass(frozen=True)
class _Logistic:
    """A yes/no outcome whose log odds are a straight line in one normal predictor."""

    events: float
    slope: float

    @classmethod
    def with_(cls, events: float, r2: float | None, auc: float | None) -> "_Logistic":
        from scipy.optimize import brentq

        def excess(slope: float) -> float:
            tried = cls(events, slope)
            return tried.score(np.array([0, 1.0])) - auc if auc else tried.r2 - (r2 or 0)

        if excess(10) < 0:
            most = cls(events, 10).r2
            raise InputError(f"With that share of events, best_r2 can be at most about {most:.2f}.")
        return cls(events, 0 if excess(0) > -1e-9 else brentq(excess, 0, 10))

    @cached_property
    def equation(self) -> Floats:
        from scipy.optimize import brentq

        level = brentq(lambda a: expit(a + self.slope * GRID).mean() - self.events, -60, 60)
        return np.array([level, self.slope])

    @cached_property
    def r2(self) -> float:
        """Cox and Snell's, from the mean log likelihood with and without the predictor."""
        odds, share = self.equation[0] + self.slope * GRID, self.events
        fitted = np.mean(expit(odds) * log_expit(odds) + expit(-odds) * log_expit(-odds))
        return float(
            1 - np.exp(2 * (share * np.log(share) + (1 - share) * np.log(1 - share) - fitted))
        )

    def draw(self, x: Floats, rng: np.random.Generator) -> Floats:
        return 1.0 * (rng.random(len(x)) < expit(self.equation[0] + self.slope * x))

    def score(self, equation: Floats) -> float:
        """The AUC of a fitted equation, by way of its correlation with the one real predictor."""
        r, z = equation[1] / max(np.linalg.norm(equation[1:]), 1e-300), GRID[10::20]
        x = r * z[:, None] + (1 - r**2) ** 0.5 * z  # for each prediction, its people's predictor
        risk = expit(self.equation[0] + self.slope * x).mean(axis=1)
        below = np.cumsum(1 - risk) - (1 - risk) / 2
        return float(risk @ below / risk.sum() / (1 - risk).sum())

    def minimum_n(self, predictors: int) -> int:
        return riley.for_yes_no(predictors, round(self.r2, 8), self.events)
