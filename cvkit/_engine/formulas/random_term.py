"""Split a mixed model's random term, such as `(sleep | person)`, off its formula."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cvkit._engine.errors import InputError, listed

_QUOTED = re.compile(r"""`(?:\\.|[^`\\])*`|"[^"]*"|'[^']*'""", re.DOTALL)
_AFTER_SIGN = re.compile(r"~(.*[^\w\s])?\s*$", re.DOTALL)  # and so not after a function's name


@dataclass(frozen=True)
class RandomTerm:
    """What differs from person to person, and the column that tells people apart."""

    terms: str
    person: str


def split_random(text: str) -> tuple[str, RandomTerm | None]:
    """The fixed part of a formula, and its random term if it has one.

    >>> split_random("mood ~ sleep + (1 | person)")
    ('mood ~ sleep', RandomTerm(terms='1', person='person'))
    """
    masked = _QUOTED.sub(lambda name: "_" * len(name[0]), text)  # a name may hold any sign
    if not (places := list(_random_terms(masked))):
        return text, None
    people = [_person(text[bar + 1 : end], masked[bar + 1 : end]) for _, bar, end in places]
    if len(set(people)) > 1:
        raise InputError(
            f"A mixed model may have one grouping column, but {text!r} has crossed or nested "
            f"random effects, for {listed(dict.fromkeys(people))}. Keep the term of those whom "
            "you want to predict, and make the other column an ordinary predictor."
        )
    start, bar, end = places[0]
    if len(places) > 1 or masked[bar - 1] == "|":
        raise InputError(
            f"A mixed model may have one random term, with one bar, but {text!r} asks for "
            "uncorrelated random effects. Write them together, as in (x | person)."
        )
    before, after = text[:start].rstrip(), text[end + 1 :].strip()
    terms = text[start + 1 : bar].strip()
    if before[-1] not in "~+" or after[:1] not in ("", "+", "-") or not terms:
        raise InputError(
            f"A random term is added to the others, as in 'y ~ x + (1 | person)', but this is "
            f"{text!r}. Write it in that way."
        )
    if before[-1] == "~":
        fixed = f"{before} {after[1:] if after[:1] == '+' else '1 ' + after}"
    else:
        fixed = f"{before[:-1].rstrip()} {after}"
    return fixed.strip(), RandomTerm(terms, people[0])


def _random_terms(masked: str) -> Iterator[tuple[int, int, int]]:
    """Where each opens, has its bar and closes. In a call such as I(a | b), the bar means "or"."""
    depth = start = bar = 0
    for place, sign in enumerate(masked):
        depth += {"(": 1, ")": -1}.get(sign, 0)
        if (sign, depth) == ("(", 1):
            start, bar = place, 0
        elif (sign, depth) == ("|", 1):
            bar = place
        elif (sign, depth) == (")", 0) and bar and _AFTER_SIGN.search(masked[:start]):
            yield start, bar, place


def _person(text: str, masked: str) -> str:
    name = text.strip()
    if re.search("[/:]", masked):
        raise InputError(
            f"A mixed model may have one grouping column, but {name!r} asks for nested random "
            "effects. Keep one level, in a column that gives each of its groups a label of its own."
        )
    if not re.fullmatch(r"\s*[\w.]+\s*", masked):
        raise InputError(
            f"After the bar of a random term comes one column, but this is {name!r}. "
            "Try (1 | person). Crossed random effects cannot be validated."
        )
    return re.sub(r"\\([`\\])", r"\1", name[1:-1]) if name[0] == "`" else name
