"""Numbers that are no amounts: codes for no answer, typing slips, and numbered categories."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import fdtrc

from cvkit._engine.arrays import Floats, Ints, batches
from cvkit._engine.checks.harm import MOST_ROWS, TRIFLING, Numbers, spread_out
from cvkit._engine.errors import listed
from cvkit._engine.messages import Fix, Message

_CODE = re.compile(r"-?(9+[5-9]|6{2,}|7{2,}|8{2,})")  # 99, 997, -77, 888
LEAST_ROWS = 10  # that must show the scale
MOST_CODES = 5


def code_doubt(name: str, codes: Sequence[float], what: str, kind: str = "number") -> Message:
    """`what` says where the code stands, or what its label is."""
    plain = [int(code) if code % 1 == 0 else float(code) for code in codes]
    return Message(
        f"In {name!r}, {what}, which lies apart from the other values.",
        Fix("If it means no answer or is a slip, give {}.", "missing", {name: plain}),
        Fix("If it is a real value, give {}.", "types", {name: kind}),
        key="far values",
        column=name,
        codes=plain,
    )


def far_values(
    numbers: Numbers, outcome: Numbers, tally: str | None
) -> Iterator[tuple[str, Floats, list[float]]]:
    """Each column that has values far off its scale, with them. `outcome` has its own columns.

    `tally` names a column that the user has called a count, and so has no last step.
    """
    for source in (outcome, numbers):
        for j in _with_a_gap(source.X):
            name, x = source.names[j], source.X[:, j]
            values, counts = np.unique(x[np.isfinite(x)], return_counts=True)
            sure, possible = off_the_scale(values, counts, runs_on=name == tally)
            if possible and not sure:  # real values can be extreme too, so ask only if it matters
                keep, others = name if source is numbers else None, ~np.isin(x, possible)
                if abs(numbers.r2(keep) - numbers.rows(others).r2(keep)) <= TRIFLING:
                    continue
            if sure or possible:
                yield name, x, sorted(sure + possible)


def _with_a_gap(X: Floats) -> Iterator[int]:
    """Pass over the columns whose values run on evenly."""
    if len(X) > MOST_ROWS:  # each column's extremes, and enough of the rest to fill the middle
        X = np.vstack([X[spread_out(len(X))], np.fmin.reduce(X), np.fmax.reduce(X)])
    for batch in batches(X.shape[1], len(X)):
        ordered = np.sort(X[:, batch], axis=0)
        gap = np.fmax.reduce(np.diff(ordered, axis=0), axis=0, initial=0)
        low, high = ordered[0], np.fmax.reduce(ordered, axis=0)
        whole_end = (low == low.round()) | (high == high.round())
        odd = (gap > (high - low) * np.where(whole_end, 0.19, 0.7)) | ((low < 0) & whole_end)
        yield from (np.flatnonzero(odd & np.isfinite(high - low)) + batch.start).tolist()


def off_the_scale(
    values: Floats, counts: Ints, runs_on: bool = False
) -> tuple[list[float], list[float]]:
    """Of a column's distinct values: those that are surely no amounts, and those in doubt."""
    found: dict[str, list[float]] = {"sure": [], "possible": []}
    for side in (-1, 1):
        order = np.argsort(side * values)
        values, counts = values[order], counts[order]
        plain = np.ones(len(values), bool)  # codes at the other end are no part of the scale
        plain[:MOST_CODES] = [side > 0 or not _is_code(value) for value in values[:MOST_CODES]]
        for cut in range(max(2, len(values) - MOST_CODES), len(values)):
            inner = np.flatnonzero(plain[:cut])
            if len(inner) < 2 or counts[inner].sum() < max(LEAST_ROWS, counts[cut:].sum()):
                continue
            if verdict := _judge(values[inner], counts[inner], values[cut:], counts[cut:], runs_on):
                found[verdict] += values[cut:].tolist()
                values, counts = values[:cut], counts[:cut]
                break
    return found["sure"], found["possible"]


def _judge(scale: Floats, sizes: Ints, outer: Floats, counts: Ints, runs_on: bool) -> str | None:
    """Both sets of values run outwards, so the gap lies between `scale[-1]` and `outer[0]`."""
    span, gap, recurs = np.ptp(scale), abs(outer[0] - scale[-1]), counts.max() > 1
    whole, few = not np.any(outer % 1), counts.sum() < 0.15 * sizes.sum()
    rating = span <= 10 and np.abs(scale).max() <= 10 and np.all(np.abs(np.diff(scale)) <= 2)
    rating = rating and not np.any(scale % 1) and whole
    # A rating's last step is in use. A count, which may run on, thins out instead.
    bounded = rating and scale[0] <= 1 and sizes[-1] >= max(3, 0.02 * sizes.sum())
    bounded = bounded and not runs_on
    coded = all(_is_code(value) or (rating and value % 11 == 0) for value in outer)
    outwards = outer[0] < 0 or outer[0] > scale[-1]  # 66 below the nineties is no code
    far = gap > (1 if recurs else 2) * span or (counts.max() > 2 and span > 20 and gap > span / 4)
    if coded and outwards and far and (rating or len(scale) > 2):
        return "sure"
    # Negative codes, such as -1 or -99, below a scale that has no negative values.
    if whole and outer[0] < 0 <= scale[-1] and all(v > -10 or _is_code(v) for v in outer):
        if outer[0] < -9 or (scale[-1] > 0 and (rating or outer[0] == -9 or (recurs and gap > 5))):
            return "sure"
        return "possible" if gap > 2 or (span > 3 and counts[0] > 2 and len(outer) == 1) else None
    # 7, 8 or 9 beyond the end of a short rating.
    if bounded and set(outer) <= {7, 8, 9} and gap > 1 and len(scale) == span + 1:
        return "sure" if gap >= span and 9 in outer else "possible" if recurs and few else None
    if bounded and gap > max(1.5 * span, 5):
        return "possible"
    # A slip in typing, such as 250 for 25.
    typed = few and np.all(outer.round(3) == outer) and gap > abs(scale[-1]) / 3
    middle = scale[np.searchsorted(np.cumsum(sizes), sizes.sum() / 2)]
    long_tail = abs(scale[-1] - middle) > 3 * abs(middle - scale[0])
    return "possible" if gap > 3 * span and not long_tail and len(scale) > 4 and typed else None


def _is_code(value: float) -> bool:
    return bool(_CODE.fullmatch(f"{value:.15g}"))


def category_doubts(numbers: Numbers, bare: set[str]) -> Iterator[Message]:
    """Predictors whose few values each have their own level of the outcome, in no order."""
    numbers = numbers.rows(spread_out(len(numbers.y)))
    for name, x in numbers.whole().items():
        known = np.isfinite(x)
        values, level = np.unique(x[known], return_inverse=True)
        few = 3 <= len(values) <= min(15, known.sum() / 5)
        if name not in bare or not few or np.any(values % 1) or values[-1] > 99_999:
            continue
        # The outcome alone is quick to look at. The other predictors may then explain it.
        least = TRIFLING * np.sum((numbers.y - numbers.y.mean()) ** 2)
        if not _in_no_order(values, level, numbers.y[known], least, 0.5):
            continue
        if _in_no_order(values, level, numbers.errors(drop=name)[known], least, 0.005):
            yield Message(
                f"{name!r} would get one slope, but its values ({listed(map(int, values))}) act "
                "like codes for categories: the outcome goes up and down among them.",
                Fix("If they are, give {}.", "types", {name: "category"}),
                Fix("If they are amounts, give {}.", "types", {name: "number"}),
                key="codes as amounts",
                column=name,
            )


def _in_no_order(values: Floats, level: Ints, y: Floats, least: float, p: float) -> bool:
    """Whether the levels' means stray, by an F test, from any order that amounts could give."""
    counts = np.bincount(level)
    means, steps = np.bincount(level, y) / counts, np.diff(values)
    stray = counts @ (means - y.mean()) ** 2
    # Ratings, doses and months have even or round steps. So ask only about a wild zigzag.
    if steps.max() <= 5 * steps.min() or values[0] == 0 or not np.any(values % 5):
        turns = np.diff(means)[np.abs(np.diff(means)) > y.std() / np.sqrt(counts.min())]
        if np.count_nonzero(np.diff(np.sign(turns))) < 2:
            return False
        powers = np.vander((values - values.mean()) / values.std(), min(4, len(values)))
        curve = powers @ np.linalg.lstsq(powers * counts[:, None] ** 0.5, means * counts**0.5)[0]
        stray, least, p = counts @ (means - curve) ** 2, 10 * least, p / 5
    if stray <= least:
        return False
    from scipy.optimize import isotonic_regression  # slow to load

    for rising in (True, False):
        fit = isotonic_regression(means, weights=counts, increasing=rising).x
        stray = min(stray, counts @ (means - fit) ** 2)
    within, df = np.sum((y - means[level]) ** 2), (len(values) - 2, len(y) - len(values))
    return bool(stray > least and fdtrc(*df, stray / df[0] / max(within / df[1], 1e-300)) < p)
