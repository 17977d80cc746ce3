"""An exercise, as a chapter declares it. practice.py checks a reader's answer against it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

Answer = Callable[[pd.DataFrame], Any]  # from the practice table to a number, a word or a list

WRONG_TABLE = "That comes from the chapter's table. Use mine in place of data."
IN_SAMPLE = "That is the in-sample R². Take the cross-validated one, from .scores."


@dataclass(frozen=True)
class Exercise:
    """The right answer, what it teaches, and what to say about each likely wrong one."""

    answer: Answer
    lesson: str
    mistakes: Mapping[str, Answer]
    by_hand: Answer | None = None  # the answer, if worked out from printed numbers
    shows_lesson: Callable[[pd.DataFrame], bool] = lambda table: True

    def accepted(self, table: pd.DataFrame) -> list[Any]:
        return [plain(way(table.copy())) for way in (self.answer, self.by_hand) if way]


def printed(value: Any) -> Any:
    return np.round(value, 3)


def plain(value: Any) -> Any:
    """Readers hand in arrays, Series and tuples. A container of one item counts as that item."""
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return plain(value[0]) if len(value) == 1 else [plain(item) for item in value]
    return value.strip().casefold() if isinstance(value, str) else value
