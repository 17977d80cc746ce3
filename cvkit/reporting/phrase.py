"""A fact before it is put into any language."""

from typing import NamedTuple

from cvkit.reporting.language import Language


class Name(NamedTuple):
    """A user's name for something, to be printed in quotes."""

    text: str


class Phrase:
    """The key of a template in wording/, and the values that fill it."""

    def __init__(self, key: str, /, **values: str | int | float | Name) -> None:
        self.key, self.values = key, values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and vars(self) == vars(other)

    def worded(self, language: Language, **more: object) -> str:
        for field, value in self.values.items():
            if isinstance(value, Name):
                more[field] = language.quoted(value.text)
            elif isinstance(value, float):
                more[field] = language.measure(value)
            else:
                more[field] = value
        return language.say(self.key, **more)
