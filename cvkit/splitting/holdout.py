"""One split into a training set and a test set."""

from dataclasses import KW_ONLY, dataclass
from numbers import Integral, Real

import numpy as np

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.errors import InputError, check_size, check_whole, checks_options
from cvkit._engine.seeds import Seed, Stream, as_stream
from cvkit.core.folds import hold_out
from cvkit.core.splits import Splits, blank_folds
from cvkit.splitting.base import Column, Rows, Splitter
from cvkit.splitting.strata import shuffled_within, unit_strata


@checks_options
@dataclass
class Holdout(Splitter):
    """Set aside a random test set: a share such as 1/3, or a whole number of rows.

    A share is rounded to whole rows, and each set needs at least one. Each of the `repeats` draws
    a new test set. With `groups`, `test` counts groups. `seed` and `strata` work as in `KFold`.
    With R's stream, the training rows are those of `sample(n, n_train)`.

    >>> import cvkit
    >>> split = cvkit.Holdout(test=1/3).draw(range(9))[0]
    >>> len(split.train), len(split.test)
    (6, 3)
    """

    test: float = 1 / 3
    repeats: int = 1
    _: KW_ONLY
    seed: Seed = None
    strata: Column = None
    groups: Column = None

    def __post_init__(self) -> None:
        check_whole("repeats", self.repeats, least=1, example=50)
        if isinstance(self.test, Integral):
            check_whole("test", self.test, least=1, example=20)
        elif not isinstance(self.test, Real) or not 0 < float(self.test) < 1:
            raise InputError(
                f"test must be a share between 0 and 1 or a whole number, but it is {self.test!r}. "
                "Try test=1/3."
            )

    def _draw(self, rows: Rows) -> Splits:
        units = rows.units()
        count = int(units.max(initial=-1)) + 1
        tested = int(self.test) if self.test >= 1 else round(count * self.test)
        if not 0 < tested < count:
            noun = "rows" if rows.groups is None else "groups"
            raise InputError(
                f"Both sets need {noun}, but test={self.test!r} tests {tested} of {count}. "
                "Try test=1/3."
            )
        check_size("The predictions", rows.n, self.repeats, "Use fewer repeats.")
        stream = as_stream(self.seed)
        if rows.strata is None:
            return Splits(hold_out(units, tested, self.repeats, stream), random=True)
        strata, folds = unit_strata(rows.strata, units), blank_folds(self.repeats, rows.n, 1)
        for repeat in folds:
            repeat[np.isin(units, _evenly(strata, tested, stream))] = 0
        return Splits(folds, random=True)

    def _describe(self, splits: Splits) -> str:
        return f"hold-out of {np.mean(splits.folds == 0):.0%} of the rows"


def _evenly(strata: Floats, size: int, stream: Stream) -> Ints:
    """Take units at equal steps through the strata, from a random start."""
    places = (np.arange(size) + stream.random(1)) * len(strata) / size
    return shuffled_within(strata, stream)[places.astype(int)]
