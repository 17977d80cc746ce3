"""The design matrix: a formula's terms as columns of numbers, learned from training rows."""

import ast
from functools import cached_property, reduce
from itertools import product

import numpy as np

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.errors import check_size
from cvkit._engine.formulas.cells import empty_cells, in_each_cell, known_cells
from cvkit._engine.formulas.outcome import check_finite
from cvkit._engine.formulas.parse import Term
from cvkit._engine.formulas.sample import Layout, Sample
from cvkit._engine.formulas.transforms import Transform
from cvkit._engine.formulas.variables import Evaluator, Variable


class Design:
    """Learns levels and transforms from the first sample it is given, then codes any other.

    The matrix has no column for the intercept. A factor loses its first level as in R, unless
    `all_levels`: with a penalty or a distance, the choice of that level would matter. With
    `raw`, factors are left as codes for an estimator that does its own encoding.
    """

    def __init__(self, training: Sample, all_levels: bool = False, raw: bool = False) -> None:
        self.layout = training.layout
        self.formula = training.layout.formula
        self.all_levels = all_levels
        self.unseen: set[tuple[str, object]] = set()  # levels met later that training lacked
        self._transforms: dict[ast.AST, Transform] = {}
        self._levels: dict[Variable, tuple[Floats, Floats]] = {}  # values, and their shares
        self._widths: dict[Variable, int] = {}
        self._flags = {  # True and False are two levels, where that differs from 1 and 0
            each
            for term in self.formula.terms
            if len(term) > 1 or not self.formula.intercept
            for each in term
            if _is_boolean(each, self.layout)
        }
        self._plain = (raw or not (self.layout.levels or self._flags)) and self.formula.is_plain
        self._cells = {} if self._plain or all_levels else known_cells(training)

    def matrix(self, sample: Sample, allow_missing: bool = False) -> Floats:
        X = sample.values if self._plain else self._build(sample)
        for names, (cells, shares) in self._cells.items():
            for row, label in empty_cells(sample, names, cells):
                X[row] = shares @ self._build(in_each_cell(sample, row, names, cells))
                self.unseen.add((":".join(names), label))
        if not np.isfinite(X).all():
            for name, column in zip(self.names, X.T, strict=True):
                checked = ~np.isnan(column) if allow_missing else slice(None)
                check_finite(name, column[checked], sample.layout.index[sample.rows[checked]])
        return X

    @cached_property
    def names(self) -> list[str]:
        """A name for each column."""
        return [name for term in self.formula.terms for name in self._names(term)]

    @cached_property
    def term_of(self) -> Ints:
        """For each column, the number of its term."""
        terms = self.formula.terms
        widths = [1] * len(terms) if self._plain else [len(self._names(term)) for term in terms]
        return np.repeat(np.arange(len(terms)), widths)

    def _build(self, sample: Sample) -> Floats:
        evaluate = Evaluator(sample.column, sample.layout.levels, self._transforms)
        variables = self.formula.variables
        blocks = {each: self._block(each, evaluate(each), sample) for each in variables}
        terms = [[blocks[v][:, self._skips(v, t) :] for v in t] for t in self.formula.terms]
        if any(len(parts) > 1 for parts in terms):
            self._check_size(sample, sum(np.prod([p.shape[1] for p in parts]) for parts in terms))
        return np.hstack([np.empty((len(sample), 0)), *(reduce(_cross, parts) for parts in terms)])

    def _block(self, variable: Variable, x: Floats, sample: Sample) -> Floats:
        """One variable's columns."""
        if variable.is_factor or (variable.tree is None and variable.label in self.layout.levels):
            block = self._dummies(variable, x, sample)
        elif variable in self._flags:
            block = np.column_stack([1 - x, x])
        else:
            block = x.reshape(len(sample), -1)
        self._widths[variable] = block.shape[1]
        return block

    def _dummies(self, variable: Variable, x: Floats, sample: Sample) -> Floats:
        missing = np.isnan(x)
        if variable not in self._levels:
            values, counts = np.unique(x[~missing], return_counts=True)
            self._check_size(sample, len(values))
            self._levels[variable] = values, counts / counts.sum()
        values, shares = self._levels[variable]
        dummies = (x[:, None] == values).astype(float)
        unseen = ~dummies.any(axis=1) & ~missing
        if unseen.any():
            dummies[unseen] = shares  # the average over known levels, whatever the coding
            levels = sample.layout.levels
            self.unseen |= {(variable.label, _level(variable, v, levels)) for v in x[unseen]}
        dummies[missing] = np.nan
        return dummies

    def _skips(self, variable: Variable, term: Term) -> int:
        """1 if a factor's first level is already covered by a simpler term, else 0."""
        if not self._is_factor(variable):
            return 0
        if self.all_levels and (len(term) > 1 or self._widths[variable] > 2):
            return 0
        rest = set(term) - {variable}
        if rest:
            return int(any(set(other) == rest for other in self.formula.terms))
        first_factor = next(t for t in self.formula.terms if len(t) == 1 and self._is_factor(t[0]))
        return int(self.formula.intercept or term != first_factor)

    def _is_factor(self, variable: Variable) -> bool:
        return variable in self._levels or variable in self._flags

    def _names(self, term: Term) -> list[str]:
        parts = [self._labels(each)[self._skips(each, term) :] for each in term]
        return [":".join(names) for names in product(*parts)]

    def _labels(self, variable: Variable) -> list[str]:
        if variable in self._levels:
            values = self._levels[variable][0]
            return [f"{variable.label}[{_level(variable, v, self.layout.levels)}]" for v in values]
        if variable in self._flags:
            return [f"not {variable.label}", variable.label]
        width = self._widths.get(variable, 1)
        return [variable.label + (f"[{j + 1}]" if width > 1 else "") for j in range(width)]

    @staticmethod
    def _check_size(sample: Sample, width: int) -> None:
        check_size("The design matrix", len(sample), width, "Use fewer levels or interactions.")


def _is_boolean(variable: Variable, layout: Layout) -> bool:
    match variable.tree:
        case ast.Call(ast.Name("I"), [ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not())]):
            return True
    return variable.tree is None and variable.label in layout.booleans


def _cross(a: Floats, b: Floats) -> Floats:
    """Every column of a times every column of b."""
    return (a[:, :, None] * b[:, None, :]).reshape(len(a), -1)


def _level(variable: Variable, value: float, levels: dict[str, list[object]]) -> object:
    name = variable.columns[0]
    return levels[name][int(value)] if name in levels and variable.is_plain else f"{value:.15g}"
