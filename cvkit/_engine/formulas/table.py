"""A user's table during one run. Asking pandas is slow, so each answer is kept."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.formulas.columns import DOUBTS, encode, get_column

SMALL = 100_000  # cells, which are quicker to copy than to pick from


class Table:
    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame, self.names = frame, frame.columns.tolist()
        self._dtypes = frame.dtypes.tolist()
        self.kinds = {name: each.kind for name, each in zip(self.names, self._dtypes, strict=True)}
        self.is_unique = len(self.kinds) == len(self.names)
        self._encoded: dict[tuple[str, bool], Any] = {}

    @cached_property
    def plain(self) -> dict[str, int]:
        """The columns of numbers that need no check of their cells, with their places."""
        doubts, usual = self.frame.attrs.get(DOUBTS, {}), (np.dtype(float), np.dtype(int))
        pairs = enumerate(zip(self.names, self._dtypes, strict=True))
        found = {name: j for j, (name, dtype) in pairs if dtype in usual and name not in doubts}
        return found if self.is_unique else {}

    @cached_property
    def measured(self) -> set[str]:
        """The columns that start with fractions, and so number nothing and name nobody."""
        top = self.matrix(list(self.plain), slice(5))
        return set(compress(self.plain, (top > np.floor(top)).sum(axis=0)))

    def matrix(self, names: Sequence[str], rows: slice | Ints = slice(None)) -> Floats:
        """Some rows of some plain columns."""
        if self.frame.size < SMALL:
            return self._numbers[:, [self._places[name] for name in names]][rows]
        return self.frame.iloc[rows].iloc[:, [self.plain[name] for name in names]].to_numpy(float)

    def encoded(self, name: str, as_factor: bool = False) -> tuple[Floats, list[object] | None]:
        """A column as numbers, with its levels if it holds categories."""
        if name in self.plain:
            return self.matrix([name])[:, 0], None
        if (name, as_factor) not in self._encoded:
            self._encoded[name, as_factor] = encode(get_column(self.frame, name), as_factor)
        return self._encoded[name, as_factor]

    @cached_property
    def _numbers(self) -> Floats:
        if len(self.plain) == len(self.names):
            return self.frame.to_numpy(float)
        return self.frame.take(list(self.plain.values()), axis=1).to_numpy(float)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: j for j, name in enumerate(self.plain)}
