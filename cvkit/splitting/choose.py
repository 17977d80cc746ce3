"""From the `cv` and `groups` settings to a splitter."""

import copy
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from cvkit._engine.errors import InputError
from cvkit.splitting.base import Column, Splitter
from cvkit.splitting.folds import KFold
from cvkit.splitting.foreign import Foreign

DEFAULT_K = 10
DEFAULT_REPEATS = 50


def as_splitter(cv: Any, groups: Column = None) -> Splitter:
    """`cv` is a splitter, scikit-learn's too; a number of folds; or (train, test) pairs."""
    if cv is None or isinstance(cv, Integral):
        return KFold(DEFAULT_K if cv is None else int(cv), DEFAULT_REPEATS, groups=groups)
    if isinstance(cv, str | type) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        raise InputError(
            f"cv must be a splitter or a number of folds, but it is {cv!r}. "
            "Try cv=cvkit.KFold(10) or cv=cvkit.LeaveOneOut()."
        )
    if not isinstance(cv, Splitter):
        return Foreign(cv, groups)
    if groups is None or (isinstance(groups, str) and groups == str(cv.groups)):
        return cv
    if cv.groups is not None:
        raise InputError("groups is set twice, on the splitter and beside it. Keep one.")
    grouped = copy.copy(cv)
    grouped.groups = groups
    return grouped
