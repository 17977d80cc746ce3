"""A statsmodels MixedLM as a formula with a random term. Our solver is tested equal to its own."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError
from cvkit._engine.formulas.columns import check_table
from cvkit._engine.formulas.sample import Sample, read_like
from cvkit._engine.names import quote
from cvkit._engine.solvers.linear import Basis
from cvkit.models.mixed import Mixed
from cvkit.models.steps import Steps


@dataclass(frozen=True)
class MixedLM(Mixed):
    source: Any = field(default=None, kw_only=True, repr=False)

    def attach(self, sample: Sample, data: pd.DataFrame) -> Sample:
        """On the model's own rows, our columns must make the same model as the user's."""
        sample, source = super().attach(sample, data), self.source
        complete = int(np.sum(~np.isnan(sample.values).any(axis=1)))
        if complete > len(source.endog):
            raise InputError(
                f"The statsmodels model was built on a subset of {len(source.endog)} rows, but the "
                f"table has {complete} complete ones. Pass the same rows."
            )
        own = read_like(sample.layout, _own_rows(source))
        X = Basis(Steps().learn(self, own), sample.layout.formula.intercept).Q
        if not (_same_span(X, source.exog) and _same_span(self._random(own)[1], source.exog_re)):
            raise InputError(
                f"cvkit must be able to repeat your MixedLM, but {self.formula!r} has other "
                "columns. Give the model as a formula, such as 'y ~ x + (x | person)'."
            )
        return sample


def adopt_mixed(source: Any, impute: bool, data: Any) -> MixedLM:
    unusual = {
        "variance components (crossed or nested random effects)": source.k_vc,
        "reml=False": not getattr(source, "reml", True),
        "penalty": getattr(source, "fe_pen", None) or getattr(source, "cov_pen", None),
        "free=": getattr(source, "_freepat", None) is not None,
    }
    for name in filter(unusual.get, unusual):
        raise InputError(f"cvkit cannot honour the {name} of this MixedLM. Refit it without.")
    table, groups = _own_rows(source), np.asarray(source.groups).tolist()
    if (data := check_table(data)).index.is_unique:  # missing="drop" keeps only some columns
        table = pd.concat([table, data.reindex(table.index)], axis=1)
    columns = [str(name) for name, column in table.items() if column.tolist() == groups]
    if not columns:
        raise InputError(
            "The groups of a MixedLM must be a column of its table, but none holds them. Add one."
        )
    ones = (source.exog_re == 1).all(axis=0)
    slopes = [re.sub(r"\[.*?\]", "", name) for name in np.array(source.data.exog_re_names)[~ones]]
    terms = " + ".join(["1" if ones.any() else "0", *dict.fromkeys(slopes)])
    formula = f"{source.formula} + ({terms} | {quote(columns[0])})"
    return MixedLM(formula, source=source, impute=impute)


def _own_rows(source: Any) -> pd.DataFrame:
    table = pd.DataFrame(source.data.frame)
    return table.iloc[np.delete(np.arange(len(table)), getattr(source.data, "missing_row_idx", []))]


def _same_span(ours: Floats, theirs: Floats) -> bool:
    a, b = Basis(ours, intercept=False).Q, Basis(theirs, intercept=False).Q
    return a.shape == b.shape and np.allclose(a @ (a.T @ b), b, atol=1e-7)
