"""scikit-learn's splitters, and lists of (train, test) rows, dressed as our own."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from cvkit._engine.arrays import Ints
from cvkit._engine.errors import InputError, counted
from cvkit._engine.seeds import DEFAULT_SEED
from cvkit.core.splits import Splits, blank_folds
from cvkit.splitting.base import Column, Rows, Splitter

Pairs = list[tuple[Ints, Ints]]


@dataclass
class Foreign(Splitter):
    """Splits made elsewhere, checked for leaks and sorted into repeats."""

    cv: Any
    groups: Column = None

    @property
    def gap(self) -> int:
        """That of a TimeSeriesSplit, for an inner loop to keep."""
        return getattr(self.cv, "gap", 0)

    def _draw(self, rows: Rows) -> Splits:
        pairs = self._pairs(rows)
        if not pairs:
            raise InputError("cv must give at least one split, but it gave none. Try KFold(10).")
        for number, (train, test) in enumerate(pairs, start=1):
            if not len(train) or not len(test) or np.isin(test, train, kind="table").any():
                raise InputError(
                    f"A split needs training rows and other rows to test, but split {number} "
                    "has an empty set or a row in both. Correct the splits."
                )
        folds = _sort_into_repeats(pairs, rows.n)
        all_others = all(np.all(np.bincount(np.r_[pair], minlength=rows.n) == 1) for pair in pairs)
        forward = len(pairs) > 1 and all(train.max() < test.min() for train, test in pairs)
        splits = Splits(
            folds,
            None if all_others else pairs,
            random=getattr(self.cv, "shuffle", hasattr(self.cv, "random_state")),
            time=np.arange(rows.n) if forward else None,
        )
        return rows.check_groups(splits)

    def _describe(self, splits: Splits) -> str:
        source = type(self.cv).__name__ if hasattr(self.cv, "split") else "your list"
        return f"{counted(splits.k, 'split')} from {source}"

    def _pairs(self, rows: Rows) -> Pairs:
        if not hasattr(self.cv, "split"):
            return _among_used(self.cv, rows)
        if hasattr(self.cv, "test_fold"):  # PredefinedSplit counts the rows of the whole table
            return _among_used(self.cv.split(), rows)
        cv = copy.copy(self.cv)
        if getattr(cv, "random_state", 0) is None:
            cv.random_state = DEFAULT_SEED
        table = rows.data if rows.used.all() else rows.data[rows.used]
        try:
            return [(np.asarray(a), np.asarray(b)) for a, b in cv.split(table, rows.y, rows.groups)]
        except ValueError as error:
            raise InputError(f"{type(cv).__name__} cannot split these rows: {error}") from error


def _among_used(pairs: Iterable[Any], rows: Rows) -> Pairs:
    """Renumber positions in the whole table as positions among the rows that are used."""
    number = np.where(rows.used, np.cumsum(rows.used) - 1, -1)
    try:
        renumbered = [(number[train], number[test]) for train, test in pairs]
    except (IndexError, TypeError, ValueError):
        raise InputError(
            f"Each split must be a pair of lists of row positions below {len(number)}, but cv "
            "holds something else. For a label per row, use GivenFolds(labels)."
        ) from None
    return [(train[train >= 0], test[test >= 0]) for train, test in renumbered]


def _sort_into_repeats(pairs: Pairs, n: int) -> Ints:
    """One repeat if no row is tested twice, else rounds that test all rows, else one a split."""
    tests = [test for _, test in pairs]
    per_round = int(np.searchsorted(np.cumsum([len(test) for test in tests]), n)) + 1
    for k in (len(tests), per_round, 1):
        if len(tests) % k == 0:
            folds = blank_folds(len(tests) // k, n, k)
            for number, test in enumerate(tests):
                folds[number // k, test] = number % k
            if (folds >= 0).sum() == sum(map(len, tests)):
                return folds
    raise InputError("A test set must hold each row once, but one repeats a row. Correct it.")
