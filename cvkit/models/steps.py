"""The steps before the fit: impute, build the design, select, standardise.

Each is learned from the training rows alone, then applied unchanged to the test rows.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import fdtrc

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.formulas.design import Design
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.solvers.linear import REDUNDANT, Basis, distinct_columns
from cvkit.models.class_terms import rank_by_classes

if TYPE_CHECKING:
    from cvkit.models.model import Model


class Steps:
    """A model's steps, as learned from one training set."""

    design: Design
    fill: Floats | None = None
    selected: Ints | None = None
    scaling: tuple[Floats, Floats] | None = None

    def learn(self, model: "Model", training: Sample) -> Floats:
        """Learn each step in turn, and return the training rows' matrix."""
        self.allow_missing = model.takes_missing
        if model.impute:
            self.fill = typical_values(training)
        filled = _with_fill(training, self.fill)
        self.design = Design(filled, model.all_levels, model.encodes_itself)
        X = self.design.matrix(filled, self.allow_missing)
        if model.select is not None:
            known = X
            if self.allow_missing:  # fill the gaps only to rank the columns
                known = self.design.matrix(_with_fill(training, typical_values(training)))
            rank = rank_by_classes if training.kind.name == "classes" else rank_terms
            ranking = rank(known, training.y, self.design.term_of)
            self.selected = best_columns(known, ranking, self.design.term_of, model.select)
            X = X[:, self.selected]
        if model.standardize:
            self.scaling = means_and_sds(X)
            X = (X - self.scaling[0]) / self.scaling[1]
        return X

    def apply(self, sample: Sample) -> Floats:
        """Any rows' matrix, with the steps learned so far."""
        X = self.design.matrix(_with_fill(sample, self.fill), self.allow_missing)
        if self.selected is not None:
            X = X[:, self.selected]
        if self.scaling is not None:
            X = (X - self.scaling[0]) / self.scaling[1]
        return X

    @property
    def names(self) -> list[str]:
        names = self.design.names
        return names if self.selected is None else [names[j] for j in self.selected]


def _with_fill(sample: Sample, fill: Floats | None) -> Sample:
    if fill is None:
        return sample
    return replace(sample, values=np.where(np.isnan(sample.values), fill, sample.values))


def typical_values(training: Sample) -> Floats:
    """Each column's mean or, for a category, its commonest level."""
    known = np.isfinite(training.values)
    typical = np.where(known, training.values, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    layout = training.layout
    factors = {each.columns[0] for each in layout.formula.variables if each.is_factor}
    for j in (layout.position[name] for name in factors | set(layout.levels)):
        if known[:, j].any():
            levels, counts = np.unique(training.values[known[:, j], j], return_counts=True)
            typical[j] = levels[counts.argmax()]
    return typical


def means_and_sds(X: Floats) -> tuple[Floats, Floats]:
    """The SD divides by n, as in glmnet and scikit-learn. A constant column is scaled to 0."""
    mean, sd = (np.nanmean, np.nanstd) if np.isnan(X).any() else (np.mean, np.std)
    means, sds = mean(X, axis=0), sd(X, axis=0)
    return means, np.where(sds > REDUNDANT * np.abs(means), sds, np.inf)


def rank_terms(X: Floats, y: Floats, term_of: Ints) -> Ints:
    """The terms in order of how well each predicts y alone, by their F test."""
    centred, y = X - X.mean(axis=0), y - y.mean()
    widths = np.bincount(term_of)
    squares = np.einsum("ij,ij->j", centred, centred)
    explained = np.bincount(term_of, (y @ centred) ** 2 / np.where(squares > 0, squares, np.inf))
    df = np.ones(len(widths))
    for term in np.flatnonzero(widths > 1):  # a factor or a spline is judged as a whole
        Q = Basis(X[:, term_of == term], intercept=True).Q
        explained[term], df[term] = np.sum((y @ Q) ** 2), max(Q.shape[1] - 1, 1)
    df_left = np.maximum(len(y) - df - 1, 1)
    F = (explained / df) / (np.maximum(y @ y - explained, 1e-100) / df_left)
    return np.lexsort((-F, fdtrc(df, df_left, F)))


def best_columns(X: Floats, ranking: Ints, term_of: Ints, keep: int) -> Ints:
    """The columns of the first `keep` terms."""
    # A copy of a chosen predictor must not take a second place.
    for best in (ranking[: 3 * keep], ranking):  # the first few nearly always suffice
        candidates = np.flatnonzero(np.isin(term_of, best))
        distinct = best[np.isin(best, term_of[candidates[distinct_columns(X[:, candidates])]])]
        if len(distinct) >= keep:
            break
    return np.flatnonzero(np.isin(term_of, distinct[:keep]))
