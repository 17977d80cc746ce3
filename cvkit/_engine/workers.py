"""Run many like tasks, here or on joblib's workers. The answers come back in order."""

import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from numbers import Integral
from typing import TypeVar

from cvkit._engine.errors import InputError
from cvkit._engine.progress import with_progress

Item = TypeVar("Item")
Answer = TypeVar("Answer")

PARCELS = 16  # for each worker: enough to even out the load, few enough to send the data seldom


def run(
    task: Callable[[Item], Answer], items: Sequence[Item], n_jobs: int | None, unit: str
) -> Iterator[Answer]:
    """The task's answer for each item. `n_jobs=None` follows `joblib.parallel_config`."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise InputError(
            f"n_jobs must be a number of processes, or -1 for all, but it is {n_jobs!r}. "
            "Try n_jobs=2."
        )
    workers = _workers(n_jobs) if len(items) > 1 else 1
    answers = map(task, items) if workers == 1 else _spread(task, items, workers)
    return with_progress(answers, unit, len(items))


def _workers(n_jobs: int | None) -> int:
    if n_jobs is None and "joblib" not in sys.modules:  # then nobody has configured it
        return 1
    from joblib import effective_n_jobs

    return int(effective_n_jobs(n_jobs))


def _spread(
    task: Callable[[Item], Answer], items: Sequence[Item], workers: int
) -> Iterator[Answer]:
    from joblib import Parallel, delayed

    size = -(-len(items) // (PARCELS * workers))
    parcels = [items[start : start + size] for start in range(0, len(items), size)]
    parallel = Parallel(min(workers, len(parcels)), batch_size=1, return_as="generator")
    return chain.from_iterable(parallel(delayed(_each)(task, parcel) for parcel in parcels))


def _each(task: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
    return [task(item) for item in items]
