"""Check a reader's answers to a chapter's exercises, and recognise the usual mistakes."""

import importlib
import pkgutil
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine.errors import InputError, check_whole
from cvkit.course import exercises

Answer = Callable[[pd.DataFrame], Any]  # from the practice table to a number, a word or a list

TOLERANCE = 0.00051  # an answer may be typed with three decimals
EXACT = 1e-9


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


def chapters() -> list[int]:
    """The chapters that have exercises."""
    return sorted(int(module.name[2:]) for module in pkgutil.iter_modules(exercises.__path__))


class Practice:
    """One chapter's exercises, on the practice table that `seed` draws."""

    def __init__(self, chapter: int, seed: int = 0) -> None:
        if chapter not in chapters():
            raise InputError(f"Chapter {chapter!r} has no exercises. Choose from {chapters()}.")
        check_whole("seed", seed, least=0, example=0)
        module = importlib.import_module(f"{exercises.__name__}.ch{chapter:02}")
        self.chapter, self.seed = chapter, seed
        self.exercises: dict[int, Exercise] = dict(enumerate(module.EXERCISES, start=1))
        self._data = module.data(seed)

    @property
    def data(self) -> pd.DataFrame:
        """A fresh copy of the practice table, so that changing it cannot upset the checks."""
        return self._data.copy()

    def check(self, number: int, answer: Any) -> None:
        """Say whether the answer is right and, if it is not, what may have gone wrong."""
        print(
            textwrap.fill(f"Exercise {self.chapter}.{number}: {self.judge(number, answer)[1]}", 72)
        )

    def judge(self, number: int, answer: Any) -> tuple[bool, str]:
        """Whether the answer is right, and what to tell the reader."""
        if number not in self.exercises:
            raise InputError(
                f"This chapter has exercises 1 to {len(self.exercises)}, not {number!r}."
            )
        if answer is ... or answer is None:
            return False, "not answered yet. Replace the ... with your work."
        exercise, given = self.exercises[number], plain(answer)
        accepted = exercise.accepted(self.data)
        right = any(same(given, value) for value in accepted)
        if not (right and _is_one_of(given, accepted)):
            # A mistake can land beside the right answer. Its last digits then give it away.
            for explanation, mistake in exercise.mistakes.items():
                if same(given, plain(mistake(self.data)), EXACT if right else TOLERANCE):
                    return False, f"not yet. {explanation}"
        if right:
            return True, f"right. {exercise.lesson}"
        return False, f"not yet. {_advice(given, accepted[0])}"


def _is_one_of(given: Any, values: list[Any]) -> bool:
    """Whether it is one of the values to the last digit, in full or as printed."""
    return any(same(given, v, EXACT) or same(given, plain(printed(v)), EXACT) for v in values)


def plain(value: Any) -> Any:
    """Readers hand in arrays, Series and tuples. A container of one item counts as that item."""
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return plain(value[0]) if len(value) == 1 else [plain(item) for item in value]
    return value.strip().casefold() if isinstance(value, str) else value


def same(given: Any, expected: Any, tolerance: float = TOLERANCE) -> bool:
    if _kind(given) != _kind(expected):
        return False
    if isinstance(expected, list):
        return all(same(a, b, tolerance) for a, b in zip(given, expected, strict=True))
    if isinstance(expected, Real):
        return bool(abs(given - expected) <= tolerance)
    return bool(given == expected)


def _kind(value: Any) -> str:
    if isinstance(value, list):
        return f"a list of {len(value)} values"
    if isinstance(value, Real):
        return "one number"
    if isinstance(value, pd.DataFrame):
        return "a whole table"
    if callable(value):
        return "a function that has not been run: add () after its name"
    if isinstance(value, str):
        return "text in quotes"
    return f"a whole {type(value).__name__}: pick out the part that the question asks for"


def _advice(given: Any, expected: Any) -> str:
    if _kind(given) != _kind(expected):
        return f"The answer should be {_kind(expected)}, and yours is {_kind(given)}."
    if isinstance(given, list):
        for mine, right in zip(given, expected, strict=True):
            if _kind(mine) != _kind(right):
                return f"Each value should be {_kind(right)}, and one of yours is {_kind(mine)}."
    if same(given, expected, 10 * TOLERANCE):
        return "It is close. Keep at least three decimals, and use the settings in the question."
    return "Read the question once more, or open the hint."
