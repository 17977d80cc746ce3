"""Mixed models against a loop over lme4's lmer, on the same folds of whole people."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import cvkit

from .populations import diaries
from .timing import RSCRIPT, InR, Race


class InLme4(InR):
    """Its `function` is the formula."""

    def measure(self) -> tuple[Any, float]:
        with tempfile.TemporaryDirectory() as folder:
            self.data.to_csv(table := Path(folder, "data.csv"), index=False)
            command = [str(RSCRIPT), Path(__file__).with_name("mixed.R"), self.function, table]
            seconds, answer = json.loads(subprocess.check_output(command))
        return answer, seconds


def our_mse(formula: str, data: pd.DataFrame, cv: cvkit.KFold) -> float:
    return cvkit.cross_validate(formula, data, cv).scores.mse.mean()


def races(repeats: int = 50) -> Iterator[Race]:
    cv = cvkit.KFold(10, repeats, groups="person")
    for people, days in [(30, 8), (100, 30), (600, 5)]:
        data = diaries(people * days, np.random.default_rng(1), days)
        folds = pd.DataFrame(cv.draw(data).folds.T).add_prefix("fold")
        for term, name in [("1", "intercepts"), ("x1", "slopes")]:
            formula = f"y ~ x1 + x2 + x3 + ({term} | person)"
            sides = partial(our_mse, formula, data, cv), InLme4(formula, data.join(folds))
            yield Race(f"Mixed, random {name}, {people} × {days}", "lme4", 2, *sides, 1e-4)
