"""A fact before it is put into any language."""

from typing import Any, NamedTuple

from cvkit.reporting.language import Language


class Name(NamedTuple):
    """A user's name for something, to be printed in quotes."""

    text: str


class Statistic(NamedTuple):
    """A score that cannot exceed 1, which APA style prints without its leading zero."""

    value: float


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
            elif isinstance(value, Statistic):
                more[field] = language.score(value.value)
            elif isinstance(value, Phrase):
                more[field] = value.worded(language)
            elif isinstance(value, list):
                more[field] = language.series([each.worded(language) for each in value])
            elif isinstance(value, float):
                more[field] = language.measure(value)
            else:
                more[field] = value
        return language.say(self.key, **more)
