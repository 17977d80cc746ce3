"""Rows that belong together, though the splits would part them: one person's, or copies."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.checks.columns import ID_NAME, TIME_NAME
from cvkit._engine.checks.harm import TRIFLING
from cvkit._engine.messages import Fix, Message

_PERSON = re.compile(r"(?i)student|pupil|child|user|couple|dyad|family|osoba|badany|参加者|回答者")
LEAST_PEOPLE, FEW_SITES = 6, 15
MOST_TRIED = 3  # each costs a few fits
INDEPENDENT = Fix("If every row is a case of its own, give {}.", "groups", False)

# Each model's score with each set of rows kept together, or with none.
Score = Callable[[Ints | None], Floats]


def people_doubts(
    table: Mapping[str, Ints],
    y: Floats,
    X: Floats,
    texts: Collection[str],
    swept_in: Collection[str],
    score: Score,
) -> list[Message]:
    """Ask about the likeliest ID, if keeping its rows together changes the score.

    `table` has the used rows of each column that could be an ID, and `X` the predictors.
    """
    candidates = sorted(_candidates(table, y, X, texts), key=lambda each: -each[0])
    for _, name, units in candidates:
        if name in swept_in and _hinted(name) and units.max() >= 10:
            return [_doubt(name, units, "The dot would make it a predictor.")]
    candidates = candidates[:MOST_TRIED]
    if (copies := _copies(X)) is not None:
        candidates.append((0, "", copies))
    split_up = score(None) if candidates else np.zeros(0)
    for _, name, units in candidates:
        scores = np.array([split_up, score(units)])
        scores[:, ~np.isfinite(scores).all(axis=0)] = 0  # a model that lacks either shows no change
        change = np.abs(scores[0] - scores[1]) if _hinted(name) else (scores[0] - scores[1]) / 2.5
        if change.max() > TRIFLING:
            apart, together = scores[:, change.argmax()]
            harm = f"In a quick trial, R² is {apart:z.2f} with such rows split up, and "
            return [_doubt(name, units, harm + f"{together:z.2f} with them kept together.")]
    return []


def _doubt(name: str, units: Ints, harm: str) -> Message:
    count = f"{len(units):,} rows have only {units.max() + 1:,} different"
    if not name:
        return Message(
            f"The {count} sets of predictors, as if rows were entered twice or people had several. "
            f"{harm} Delete any copies, or add a column that tells people apart and group by it.",
            INDEPENDENT,
            key="copies",
        )
    return Message(
        f"The {count} values of {name!r}, as if it named people with several rows each. {harm}",
        Fix("To predict new people, give {}.", "groups", name),
        INDEPENDENT,
        key="several rows a person",
        column=name,
        people=int(units.max()) + 1,
    )


def _hinted(name: str) -> bool:
    counts_rows = name.lower() in ("index", "no", "#")  # if these repeat, they mean something else
    return bool((ID_NAME.fullmatch(name) and not counts_rows) or _PERSON.fullmatch(name))


def _candidates(
    table: Mapping[str, Ints], y: Floats, X: Floats, texts: Collection[str]
) -> Iterator[tuple[float, str, Ints]]:
    """Columns whose values repeat as an ID's would, each with a rank."""
    for name, column in table.items():
        if TIME_NAME.fullmatch(name) or (units := _units(column)) is None:
            continue
        sizes, hinted = np.bincount(units), _hinted(name)
        if len(sizes) < LEAST_PEOPLE or sizes[sizes > 1].sum() < len(y) / 10:
            continue
        if not hinted and len(sizes) <= FEW_SITES and (len(sizes) < 10 or sizes.mean() > 6):
            continue
        if not hinted and (sizes.max() > 4 * sizes.mean() or sizes.mean() < 1.5):
            continue
        in_runs = np.count_nonzero(np.diff(units)) < 1.1 * len(sizes)
        balanced = np.bincount(sizes)[2:].max() > 0.7 * len(sizes)
        traits = _constant_within(X, units)
        # Short of those signs, names that repeat a few times are more like people than like jobs.
        many_names = name in texts and len(sizes) >= 25 and sizes.mean() <= 12
        if hinted or traits > 2 or ((in_runs or balanced or many_names) and _alike(y, units)):
            yield 100 * hinted + traits + in_runs + balanced, name, units


def _units(column: Ints) -> Ints | None:
    """Numbered from 0. A row that lacks a value stands alone."""
    units = np.unique(column, return_inverse=True)[1] - (column.min() < 0)
    lacking = units < 0
    units[lacking] = units.max() + 1 + np.arange(lacking.sum())
    return None if lacking.mean() > 0.5 else units


def _constant_within(X: Floats, units: Ints) -> int:
    """How many predictors vary between the units only."""
    X, units = X[:2000], units[:2000]
    first, place = np.unique(units, return_index=True, return_inverse=True)[1:]
    if len(units) - len(first) < 10:
        return 0
    differs = (np.abs(X - X[first[place]]) > 0).any(axis=0)
    return int(np.sum(~differs & (np.abs(X - X[0]) > 0).any(axis=0)))


def _alike(y: Floats, units: Ints) -> bool:
    """Whether a unit's outcomes resemble each other, by an analysis of variance."""
    sizes = np.bincount(units)
    within = np.sum((y - (np.bincount(units, y) / sizes)[units]) ** 2)
    df = len(sizes) - 1, len(y) - len(sizes)
    F = (len(y) * y.var() - within) / df[0] / max(within / df[1], 1e-300)
    return bool(fdtrc(*df, F) < 0.01)


def _copies(X: Floats) -> Ints | None:
    """Sets of rows with the same predictors, if those are too fine to agree by chance."""
    if X.shape[1] < 2 or len(np.unique(X[:, 0])) > 0.95 * len(X):
        return None
    weights = np.cos(np.arange(X.shape[1]))  # only equal rows will have equal weighted sums
    shadow = np.einsum("ij,j->i", np.nan_to_num(X, posinf=0, neginf=0), weights)
    units = pd.factorize(shadow)[0]
    sizes = np.bincount(units)
    if sizes[sizes > 1].sum() < len(X) / 10 or len(sizes) < 2 * LEAST_PEOPLE:
        return None
    chance = np.prod([np.sum((np.bincount(pd.factorize(x)[0] + 1) / len(x)) ** 2) for x in X.T])
    # In an experiment's cells the predictors repeat too, but about as often as chance has it.
    return units if np.sum(sizes * (sizes - 1.0)) > 10 * chance * len(X) ** 2 else None
