"""A formula as a reader of the report needs it: with plain names, and the dot spelt out."""

import re

from cvkit._engine.formulas.random_term import split_random
from cvkit._engine.formulas.variables import Variable
from cvkit.reporting.subject import Subject

MOST_TERMS = 40  # A longer list would swamp the note under the table.


def outcome(result: Subject) -> str:
    return _name(result.sample.layout.formula.outcome)


def as_written(result: Subject) -> str:
    return _unquoted(result.model.formula)


def term_by_term(result: Subject) -> str:
    formula = result.sample.layout.formula
    if len(formula.terms) > MOST_TERMS:
        return as_written(result)
    terms = [":".join(map(_name, term)) for term in formula.terms]
    if random := split_random(result.model.formula)[1]:
        terms.append(f"({_unquoted(random.terms)} | {random.person})")
    return f"{outcome(result)} ~ {' + '.join(['0'] * (not formula.intercept) + terms) or '1'}"


def _name(variable: Variable) -> str:
    """A plain column's label is its very name, and any backtick in it is the user's own."""
    return variable.label if variable.tree is None else _unquoted(variable.label)


def _unquoted(text: str) -> str:
    return re.sub(r"`((?:\\.|[^`\\])*)`", lambda name: re.sub(r"\\([`\\])", r"\1", name[1]), text)
