"""Settings as people type them, in the command and in the form alike."""

from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from cvkit._engine.errors import InputError


def model_names() -> Iterator[str]:
    """A, B, … Z, AA, AB, …"""
    return ("".join(name) for size in count(1) for name in product(ascii_uppercase, repeat=size))


def assignments(texts: Iterable[str], flag: str, example: str) -> dict[str, str]:
    """Read each NAME=VALUE. The last = divides them, since a column's name may hold one."""
    found: dict[str, str] = {}
    for text in texts:
        name, _, value = map(str.strip, text.rpartition("="))
        if not name or not value:
            raise InputError(
                f"{flag} needs a name, = and a value, but got {text!r}. Try {example}."
            )
        if found.setdefault(name, value) != value:
            raise InputError(f"{flag} gives {name!r} both {found[name]} and {value}. Keep one.")
    return found


def missing_codes(texts: Iterable[str]) -> list[Any] | None:
    """Read each CODE or COLUMN=CODE, as `read_table` takes them.

    >>> missing_codes(["99", "age=-9"])
    ['99', {'age': '-9'}]
    """
    parts = (map(str.strip, text.rpartition("=")) for text in texts)
    return [{column: code} if column else code for column, _, code in parts] or None
