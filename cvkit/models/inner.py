"""The inner splits of nested cross-validation. They respect the outer groups and time order."""

import copy

import numpy as np

from cvkit._engine.arrays import Ints
from cvkit._engine.errors import InputError
from cvkit._engine.formulas.sample import Sample
from cvkit.splitting.base import Splitter
from cvkit.splitting.folds import KFold


def inner_splits(
    training: Sample, k: int | Splitter, every_row: bool = False
) -> list[tuple[Ints, Ints]]:
    """Up to k splits of one training set, or those of the user's own splitter.

    With `every_row`, each row is tested once, so times are cut into blocks that take turns.
    """
    if isinstance(k, Splitter):
        if training.time is not None:
            raise InputError("With time windows, inner must be a number of folds. Try inner=5.")
        # A copy, so that a fit does not depend on how many fits used the stream before it.
        return list(copy.deepcopy(k).split(training.y, groups=training.groups))
    if training.time is not None and every_row:
        times = np.unique(training.time)
        _check_enough(len(times), "times")
        blocks = [np.isin(training.time, each) for each in np.array_split(times, k) if len(each)]
        return [(np.flatnonzero(~block), np.flatnonzero(block)) for block in blocks]
    if training.time is not None:
        return _forward(training.time, k, training.layout.gap)
    units = len(training) if training.groups is None else len(np.unique(training.groups))
    _check_enough(units, "rows" if training.groups is None else "groups")
    strata = training.y if training.kind.link == "logit" or training.kind.columns else None
    folds = KFold(min(k, units), strata=strata, groups=training.groups)
    return [(split.train, split.test) for split in folds.draw(training.y)]


def _forward(time: Ints, k: int, gap: int) -> list[tuple[Ints, Ints]]:
    """Test the later half in k blocks, each after training on all that came before the gap."""
    times = np.unique(time)
    _check_enough(max(len(times) - gap, 0), "times beyond the gap" if gap else "times")
    later = times[(len(times) + gap + 1) // 2 :]
    return [
        (np.flatnonzero(time < block[0] - gap), np.flatnonzero(np.isin(time, block)))
        for block in np.array_split(later, min(k, len(later)))
    ]


def _check_enough(count: int, noun: str) -> None:
    if count < 2:
        raise InputError(
            f"Tuning needs at least 2 {noun} in a training set, but there is {count}. "
            "Use larger training sets, or fix the setting instead of tuning it."
        )
