"""The tables of `cvkit.core.pooling`, many sets at a time. Each is tested equal to it."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from cvkit._engine.arrays import Floats, Ints, batches
from cvkit._engine.calibration import calibration
from cvkit._engine.sets import (
    Scores,
    concordant_pairs,
    count_scores,
    numeric_scores,
    ratio,
    yes_no_scores,
)
from cvkit.core.loop import HeldOut, predict_baseline

Batch = tuple[Floats, Floats, Ints]  # outcomes and predictions, set after set, and the sets' sizes
BATCHED: dict[str, Callable[..., Scores]] = {
    "number": numeric_scores,
    "yes/no": yes_no_scores,
    "count": count_scores,
}


def by_repeat(held_out: HeldOut) -> Scores:
    return _scored(held_out, _repeats(held_out))


def by_fold(held_out: HeldOut) -> Scores:
    return _scored(held_out, _folds(held_out))


def on_rows(held_out: HeldOut, sets: list[Ints]) -> Scores:
    """Each repeat on its own set of rows."""
    return _scored(held_out, _chosen(held_out, sets))


def calibrations(held_out: HeldOut, sets: list[Ints] | None = None) -> Scores:
    """The calibration slope and intercept of each repeat, or of its own set of rows."""
    link = held_out.sample.kind.link
    if link is None:
        return {}
    if sets is not None or held_out.splits.time is not None:
        some = _repeats(held_out) if sets is None else _chosen(held_out, sets)
        return _joined(calibration(*batch, link == "logit") for batch in some)
    pairs = zip(_repeats(held_out), _repeats(predict_baseline(held_out)), strict=True)
    return _joined(calibration(*batch, link == "logit", means) for batch, (_, means, _) in pairs)


def aucs_within(y: Floats, predictions: Floats, labels: Ints) -> Floats:
    aucs = []
    for some in batches(len(labels), len(y)):
        order = np.argsort(labels[some], axis=1, kind="stable")
        ordered = np.take_along_axis(labels[some], order, axis=1)
        repeat, place = np.nonzero(ordered >= 0)
        rows, label = order[repeat, place], ordered[repeat, place]
        starts = np.flatnonzero(np.r_[True, (np.diff(label) != 0) | (np.diff(repeat) != 0)])
        sizes = np.diff(starts, append=len(rows))
        counts = concordant_pairs(y[rows], predictions[some][repeat, rows], sizes)
        in_order, pairs = (np.bincount(repeat[starts], count).astype(float) for count in counts)
        aucs.append(ratio(in_order, pairs))
    return np.concatenate(aucs)


def _scored(held_out: HeldOut, some: Iterable[Batch]) -> Scores:
    score = BATCHED.get(held_out.sample.kind.name)
    return _joined(score(*batch) for batch in some) if score and held_out.shortcut else {}


def _joined(parts: Iterable[Scores]) -> Scores:
    first, *others = parts
    return {name: np.concatenate([first[name], *(each[name] for each in others)]) for name in first}


def _repeats(held_out: HeldOut) -> Iterator[Batch]:
    y, splits = held_out.sample.y, held_out.splits
    for repeats in batches(splits.repeats, 5 * splits.n):  # a score makes about five arrays
        tested, predictions = splits.folds[repeats] >= 0, held_out.predictions[repeats]
        if tested.all():  # the usual case needs no picking out
            yield np.tile(y, len(tested)), predictions.ravel(), np.full(len(tested), len(y))
        else:
            yield np.broadcast_to(y, tested.shape)[tested], predictions[tested], tested.sum(axis=1)


def _folds(held_out: HeldOut) -> Iterator[Batch]:
    splits = held_out.splits
    for repeats in batches(splits.repeats, splits.n):
        rows, sizes = splits.by_fold(repeats)
        repeat = np.repeat(np.arange(len(sizes)) // splits.k, sizes)
        yield held_out.sample.y[rows], held_out.predictions[repeats][repeat, rows], sizes


def _chosen(held_out: HeldOut, sets: list[Ints]) -> Iterator[Batch]:
    if all(rows is sets[0] for rows in sets) and np.array_equal(
        sets[0], np.arange(held_out.splits.n)
    ):
        yield from _repeats(held_out)
        return
    for some in batches(len(sets), held_out.splits.n):
        rows, sizes = np.concatenate(sets[some]), np.array(list(map(len, sets[some])))
        places = rows + np.repeat(np.arange(len(sizes)) * held_out.splits.n, sizes)
        yield held_out.sample.y[rows], held_out.predictions[some].take(places), sizes
