"""A fact before it is put into any language."""

from math import nan
from typing import Any, NamedTuple

from cvkit.reporting.language import Language


class Name(NamedTuple):
    """A user's name for something, to be printed in quotes."""

    text: str


class Statistic(NamedTuple):
    """A score that cannot exceed 1, which APA style prints without its leading zero."""

    value: float
    ends: tuple[float, float] = (nan, nan)  # of its 95% interval
    is_p: bool = False

    def worded(self, language: Language) -> str:
        if self.is_p:
            return language.p(self.value)
        return language.with_interval(self.value, *self.ends, language.score)


class Phrase:
    """The key of a template in wording/, and the values that fill it."""

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key, self.values = key, values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and vars(self) == vars(other)

    def worded(self, language: Language, **more: object) -> str:
        for field, value in self.values.items():
            if isinstance(value, Name):
                more[field] = language.quoted(value.text)
            elif isinstance(value, Phrase | Statistic):
                more[field] = value.worded(language)
            elif isinstance(value, list):
                more[field] = language.series([each.worded(language) for each in value])
            elif isinstance(value, float):
                more[field] = language.measure(value)
            else:
                more[field] = value
        return language.say(self.key, **more)
