"""Splitters that test every row once a repeat: k-fold, leave-one-out, and folds that you give."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.errors import InputError, check_size, check_whole, checks_options
from cvkit._engine.messages import Fix
from cvkit._engine.seeds import Seed, Stream, as_stream
from cvkit.core.folds import k_fold, leave_one_out
from cvkit.core.splits import Splits, blank_folds
from cvkit.splitting.base import Column, Rows, Splitter, find_column
from cvkit.splitting.strata import shuffled_within, unit_strata


@checks_options
@dataclass
class KFold(Splitter):
    """Shuffle the rows into `k` folds of nearly equal size, and do so `repeats` times.

    `groups` names a column whose rows stay together, such as a person or a site. `strata` names
    one to balance over the folds: by class, or by fifths if it is a number with over 10 values.

    `k` runs from 2 to the number of rows or groups. At that number there is only one way to split,
    so it runs once. `seed` is a whole number (1 if none is given), which gives the same folds
    every time; or a NumPy generator or `RRandom`, which moves on with each use.

    >>> import cvkit
    >>> cvkit.KFold(3, seed=1).draw(range(7)).folds
    array([[2, 0, 1, 1, 2, 0, 0]], dtype=int8)
    """

    k: int = 10
    repeats: int = 1
    _: KW_ONLY
    seed: Seed = None
    strata: Column = None
    groups: Column = None

    def __post_init__(self) -> None:
        check_whole("k", self.k, least=2, example=10)
        check_whole("repeats", self.repeats, least=1, example=50)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.k * self.repeats if X is None else super().get_n_splits(X, y, groups)

    def _draw(self, rows: Rows) -> Splits:
        units = rows.units()
        count, noun = int(units.max(initial=-1)) + 1, "rows" if rows.groups is None else "groups"
        if self.k > count:
            raise InputError(
                f"k can be at most the number of {noun}, {count}, but it is {self.k}. Lower it.",
                Fix("Or use {}.", "leave_one_out", True),
            )
        if self.k == count:
            note = f"{count} folds of {count} {noun} allow only one split, so it was run once."
            return Splits(leave_one_out(units), notes=(note,) if self.repeats > 1 else ())
        check_size("The predictions", rows.n, self.repeats, "Use fewer repeats.")
        stream = as_stream(self.seed)
        if rows.strata is None:
            return Splits(k_fold(units, self.k, self.repeats, stream), random=True)
        strata, folds = unit_strata(rows.strata, units), blank_folds(self.repeats, rows.n, self.k)
        for repeat in folds:
            repeat[:] = self._deal(strata, stream, mix=rows.groups is not None)[units]
        return Splits(folds, random=True)

    def _deal(self, strata: Floats, stream: Stream, mix: bool) -> Ints:
        """Deal the units like cards, stratum after stratum."""
        places: Ints = np.arange(len(strata))
        if mix:  # groups seldom tie, so repeats differ only if each stratum's rounds are mixed
            places = shuffled_within(np.sort(strata).astype(int) + places // self.k, stream)
        dealt = np.empty_like(places)
        dealt[shuffled_within(strata, stream)] = places % self.k
        return dealt


@checks_options
@dataclass
class LeaveOneOut(Splitter):
    """Test each row on its own or, with `groups`, each group. Nothing is random.

    A fold of one row has no R² or AUC of its own. Pooled R² is still defined; AUC is not.

    >>> import cvkit
    >>> cvkit.LeaveOneOut(groups=["a", "a", "b", "c"]).draw(range(4)).folds
    array([[0, 0, 1, 2]], dtype=int8)
    """

    _: KW_ONLY
    groups: Column = None

    def _draw(self, rows: Rows) -> Splits:
        units = rows.units()
        if units.max(initial=0) == 0:
            noun = "rows" if rows.groups is None else "groups"
            raise InputError(f"Leaving one out needs at least 2 {noun}, but there are fewer.")
        return Splits(leave_one_out(units))

    def _describe(self, splits: Splits) -> str:
        return "leave-one-out" if self.groups is None else f"each of {splits.k} groups left out"


@checks_options
@dataclass
class GivenFolds(Splitter):
    """Folds of your own: a label for each row of the table, or the name of a column of labels.

    For repeats, give a list of such lists, or a DataFrame with a column for each repeat. Every row
    needs a label, and every repeat the same number of folds, at least 2. With `groups`, folds that
    cut a group in two are refused.

    >>> import cvkit
    >>> cvkit.GivenFolds(["b", "a", "b", "a"]).draw(range(4)).folds
    array([[1, 0, 1, 0]], dtype=int8)
    """

    labels: Column
    _: KW_ONLY
    groups: Column = None

    def fold_labels(self) -> list[Column]:
        if isinstance(self.labels, pd.DataFrame):
            return [column for _, column in self.labels.items()]
        listed = isinstance(self.labels, list | tuple | np.ndarray) and len(self.labels)
        return list(self.labels) if listed and np.ndim(self.labels[0]) else [self.labels]

    def _draw(self, rows: Rows) -> Splits:
        found = [find_column(rows.data, "labels", each)[rows.used] for each in self.fold_labels()]
        coded = np.array([pd.factorize(labels, sort=True)[0] for labels in found])
        sizes = set(coded.max(axis=1) + 1)
        if coded.min() < 0 or len(sizes) > 1 or min(sizes) < 2:
            raise InputError(
                "Every row needs a fold label, and every repeat the same number of folds, at "
                f"least 2. These have {' or '.join(map(str, sorted(sizes)))}, and "
                f"{(coded < 0).sum()} missing labels. Correct the labels."
            )
        folds = blank_folds(len(coded), rows.n, int(min(sizes)))
        folds[:] = coded
        return rows.check_groups(Splits(folds))
