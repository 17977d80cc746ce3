"""A random forest that suits itself to the kind of outcome, and that a script can spell out."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import pandas as pd

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import check_whole, checks_options
from cvkit._engine.formulas.sample import Sample
from cvkit.models.model import Model
from cvkit.outcomes.base import Kind

LEAF = 5  # rows at least, so that a leaf gives a mean or a share, not one person's outcome


@checks_options
@dataclass(frozen=True)
class Forest(Model):
    """scikit-learn's random forest of `trees` trees, untuned, with a fixed seed.

    It is a classifier for categories, and otherwise a regressor. A leaf holds at least five rows.
    Each split tries a third of the columns, or for categories the square root of their number.
    For any other settings, give `Model` an estimator. The other options are those of `Model`.

    >>> import cvkit
    >>> cvkit.fit(cvkit.Forest("y ~ .", trees=20), cvkit.datasets.burnout()).estimator.n_estimators
    20
    """

    all_levels = True
    estimator: None = field(default=None, init=False, repr=False)
    _: KW_ONLY
    trees: int = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        check_whole("trees", self.trees, least=1, example=100)

    def attach(self, sample: Sample, data: pd.DataFrame) -> Sample:
        return self._for(sample.kind).attach(sample, data)

    def solve(self, X: Floats, training: Sample) -> Any:
        return self._for(training.kind).solve(X, training)

    def method(self, kind: Kind) -> str:
        return f"random forest of {self.trees} trees"

    def _for(self, kind: Kind) -> Model:
        from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

        if kind.link == "logit" or kind.columns:
            return Model(self.formula, RandomForestClassifier(self.trees, min_samples_leaf=LEAF))
        criterion = "poisson" if kind.name == "count" else "squared_error"
        settings = {"criterion": criterion, "min_samples_leaf": LEAF, "max_features": 1 / 3}
        return Model(self.formula, RandomForestRegressor(self.trees, **settings))
