"""An exercise, as a chapter declares it. practice.py checks a reader's answer against it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

Answers = Iterator[Any]  # a `Right`, and then (what to say, the answer) for each likely mistake

WRONG_TABLE = "That comes from the chapter's table. Use mine in place of data."
IN_SAMPLE = "That is the in-sample R². Take the cross-validated one, from .scores."


class Right(NamedTuple):
    answer: Any  # a number, a word or a list
    by_hand: Any = None  # the answer, if worked out from printed numbers
    shows_lesson: bool = True  # a table on which it does not is never handed out

    @property
    def accepted(self) -> list[Any]:
        return [plain(way) for way in (self.answer, self.by_hand) if way is not None]


@dataclass(frozen=True)
class Exercise:
    """What it teaches, and its answers on any table. Each is worked out only when it is needed."""

    lesson: str
    answers: Callable[[pd.DataFrame], Answers]

    def answer(self, table: pd.DataFrame) -> Any:
        return next(self.answers(table)).answer


def exercise(lesson: str) -> Callable[[Callable[[pd.DataFrame], Answers]], Exercise]:
    """Make an exercise of the function below, which yields its answers."""
    return partial(Exercise, lesson)


def printed(value: Any) -> Any:
    return np.round(value, 3)


def plain(value: Any) -> Any:
    """Readers hand in arrays, Series and tuples. A container of one item counts as that item."""
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return plain(value[0]) if len(value) == 1 else [plain(item) for item in value]
    return value.strip().casefold() if isinstance(value, str) else value
