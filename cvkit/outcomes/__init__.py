"""The kinds of outcome. To add one, write a `Kind` in a file of its own, and list it here."""

from cvkit._engine.errors import InputError
from cvkit.outcomes.base import Kind, Observed
from cvkit.outcomes.classes import Classes
from cvkit.outcomes.count import Count
from cvkit.outcomes.number import Number
from cvkit.outcomes.ordered import Ordered
from cvkit.outcomes.yes_no import YesNo

# Unless a model names its kind, the first that `suits` the outcome is taken. Number suits any
# numbers, so a kind after it is used only by name, and changes nobody's results.
KINDS: dict[str, type[Kind]] = {
    kind.name: kind for kind in (YesNo, Ordered, Classes, Number, Count)
}


def kind_of(observed: Observed, asked: str | None, event: object) -> Kind:
    """The kind that the model asks for, or else the first that suits the outcome."""
    if observed.values.min() == observed.values.max():
        raise InputError(
            f"The outcome must vary, but {observed.label!r} is {observed.names()[0]!r} in every "
            "row used. Check the column and any filter."
        )
    suitable = (kind for kind in KINDS.values() if kind.suits(observed))
    return (KINDS[asked] if asked else next(suitable, YesNo)).of(observed, event)
