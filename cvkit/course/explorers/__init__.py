"""The explorers. To add one, add a module here that defines `explorer`."""

import importlib
import pkgutil

from cvkit._engine.errors import InputError
from cvkit.course.explorer import Explorer


def names() -> list[str]:
    """The name of every explorer."""
    return sorted(module.name for module in pkgutil.iter_modules(__path__))


def get(name: str) -> Explorer:
    """The explorer of that name."""
    if name not in names():
        raise InputError(f"There is no explorer called {name!r}. Choose from {', '.join(names())}.")
    return importlib.import_module(f"{__name__}.{name}").explorer
