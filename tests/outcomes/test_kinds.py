"""A new kind of outcome needs its own class, and nothing else."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

import cvkit
from cvkit.core.scores import Score
from cvkit.outcomes import KINDS
from cvkit.outcomes.base import Kind
from cvkit.reporting.documents import write_documents


def surprise(y, p):
    return -np.log(p[np.arange(len(y)), y.astype(int)]).mean()


@dataclass(frozen=True)
class Classes(Kind):
    """A toy, whose prediction is a row of probabilities."""

    name, method, loss = "toy", "naive Bayes", "surprise"
    standard_scores = {"surprise": Score("surprise", surprise)}
    classes: tuple = ()

    @classmethod
    def of(cls, observed, event):
        return cls(tuple(observed.names()))

    def code(self, observed):
        return observed.recoded({name: i for i, name in enumerate(self.classes)})

    @property
    def columns(self):
        return list(self.classes)

    def baseline(self, y):
        return np.bincount(y.astype(int)) / len(y)

    def fit(self, X, y, intercept):
        return SimpleNamespace(predict=GaussianNB().fit(X, y).predict_proba)


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(KINDS, "toy", Classes)
    data = cvkit.simulate(150, noise=0)
    return cvkit.Model("y ~ .", outcome="toy"), data.assign(y=pd.qcut(data.y, 3, list("abc")))


def test_it_is_cross_validated_as_in_scikit_learn(toy):
    (model, data), cv = toy, cvkit.KFold(5)
    expected = cross_val_predict(
        GaussianNB(), data.iloc[:, 1:], data.y, cv=cv, method="predict_proba"
    )
    result = cvkit.cross_validate(model, data, cv)
    assert_allclose(result.predictions[1][list("abc")], expected)
    assert result.scores.surprise[1] == pytest.approx(log_loss(data.y, expected))
    assert result.baseline_scores.surprise[1] == pytest.approx(np.log(3), abs=0.03)


def test_it_goes_through_every_function_to_a_report(toy, tmp_path):
    model, data = toy
    both = cvkit.compare({"A": model, "B": cvkit.Model("y ~ x1", outcome="toy")}, data, 3)
    for result in (
        both,
        cvkit.optimism(model, data, 5),
        cvkit.external_validate(model, data[:100], data[100:]),
        cvkit.learning_curve(model, data, cvkit.KFold(3), sizes=[50, 100]),
    ):
        assert "surprise" in repr(result) and "naive Bayes" in result.report()
        assert result.plot().axes
    write_documents(both, tmp_path)
    assert (tmp_path / "report.docx").exists()


def test_a_model_can_name_its_kind(burnout):
    linear = cvkit.cross_validate(cvkit.Model("I(y > 0) ~ x1", outcome="number"), burnout)
    assert linear.metric == "r2"
    with pytest.raises(cvkit.InputError, match="two-valued"):
        cvkit.fit(cvkit.Model("y ~ x1", outcome="yes/no"), burnout)
