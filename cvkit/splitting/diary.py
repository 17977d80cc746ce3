"""A table of people and times: which row comes before which."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.errors import InputError, listed
from cvkit._engine.formulas.columns import get_column
from cvkit._engine.formulas.lags import Lag
from cvkit.splitting.base import Column, Rows, find_column
from cvkit.splitting.windows import dates_in_index, time_order, year_first_dates

MOST_HOLES = 100_000
NUMBER_THEM = "Number the occasions 1, 2, 3, … in a column, and use that as the time."


@dataclass(frozen=True, eq=False)
class Diary:
    """Who gave each row of a table, and when. Both count from 0, and are −1 if unknown."""

    people: Column  # as the user named them; None for a single series
    time: Column
    person: Ints
    step: Ints  # with lags, a time point that nobody answered has a number too
    lags: tuple[Lag, ...] = ()
    spacing: float = 1  # from one time point to the next, in the time's own units
    own: tuple[Lag, ...] = ()  # those of the lags that one model uses
    y: Floats | None = None  # the coded outcome, even in rows that the model cannot use

    @property
    def repeated(self) -> Ints:
        """The rows whose person already has a row at that time."""
        known = np.flatnonzero((self.person >= 0) & (self.step >= 0))
        return known[pd.MultiIndex.from_arrays([self.person[known], self.step[known]]).duplicated()]

    def earlier(self, back: int) -> Ints:
        """For each row, the same person's row `back` time points before it, or −1."""
        known = np.flatnonzero((self.person >= 0) & (self.step >= 0))
        person, step = self.person[known], self.step[known]
        wanted = pd.MultiIndex.from_arrays([person, step - back])
        rows = np.full(len(self.step), -1)
        rows[known] = np.r_[known, -1][
            pd.MultiIndex.from_arrays([person, step]).get_indexer(wanted)
        ]
        return rows

    def with_lags(self, data: pd.DataFrame) -> pd.DataFrame:
        """Its own table, with a column for each lag."""
        columns = {}
        for lag in self.lags:
            rows = self.earlier(lag.back)
            columns[lag.label] = get_column(data, lag.column).iloc[rows].where(rows >= 0).array
        return data.assign(**columns)

    def for_new_rows(self, data: pd.DataFrame) -> pd.DataFrame:
        """Another table, with a column for each lag. They come from that table's rows alone."""
        if not self.own:
            return data
        roles = [each for each in (self.people, self.time) if each is not None]
        if not all(isinstance(each, str) for each in roles):
            raise InputError(
                "To find lags in new rows, the people and the time must be columns, but they were "
                "given as values. Put them in the table, and give their names."
            )
        needed = dict.fromkeys([*roles, *(lag.column for lag in self.own)])
        back = max(lag.back for lag in self.own)
        needs = (
            f"The model has lags, so the new table needs the columns {listed(needed)}, and each "
            f"person's earlier rows, reaching {back} back"
        )
        fix = "Put the earlier rows and the new ones in one table. A new outcome may be blank."
        if lacking := [name for name in needed if name not in data]:
            raise InputError(f"{needs}, but it lacks {listed(lacking)}. {fix}")
        step, _ = calendar(times_of(data, self.time), self.spacing)
        new = Diary(self.people, self.time, people_of(data, self.people), step, self.own)
        if len(new.repeated):
            raise InputError(
                f"A lag needs one row for each person and time, but row "
                f"{data.index[new.repeated[0]]} repeats another. Keep one."
            )
        if new.earlier(back).max() < 0:
            raise InputError(f"{needs}, but no row has such an earlier one. {fix}")
        return new.with_lags(data)


def people_of(data: pd.DataFrame, people: Column) -> Ints:
    if people is None:
        return np.zeros(len(data), int)
    return pd.factorize(find_column(data, "groups", people))[0]


def times_of(data: pd.DataFrame, time: Column) -> pd.Series:
    """As the windows find them: in a column, in an index of dates, or else by the rows' order."""
    if time is not None:
        return find_column(data, "time", time)
    dates = dates_in_index(Rows(data, np.ones(len(data), bool)))
    return pd.Series(np.arange(len(data))) if dates is None else dates


def in_order(times: pd.Series) -> Ints:
    """Each row's place among the distinct times."""
    known, step = times.notna().to_numpy(), np.full(len(times), -1)
    step[known] = time_order(times[known])
    return step


def calendar(times: pd.Series, spacing: float | None = None) -> tuple[Ints, float]:
    """Number evenly spaced times so that a missing day leaves a hole, and give their spacing."""
    known, step = times.notna().to_numpy(), np.full(len(times), -1)
    distinct, place = np.unique(_as_numbers(times[known]), return_inverse=True)
    waits = np.diff(distinct)
    if spacing is None:  # a mean, since months differ in length, and so do days when clocks change
        spacing = float(waits[waits < 1.25 * waits.min()].mean()) if len(waits) else 1.0
    steps = np.round(waits / spacing)
    if not (np.allclose(waits / spacing, steps, rtol=0, atol=0.25) and np.all(steps >= 1)):
        raise InputError(
            f"A lag needs evenly spaced times, but those in {times.name!r} are not. {NUMBER_THEM}"
        )
    if np.sum(steps - 1) > MOST_HOLES:
        raise InputError(
            f"Times may have holes, but {times.name!r} skips {np.sum(steps - 1):,.0f} time points. "
            f"Check its lowest and highest values. Or else: {NUMBER_THEM}"
        )
    step[known] = np.r_[0, np.cumsum(steps)][place]
    return step, spacing


def _as_numbers(times: pd.Series) -> Floats:
    if getattr(times.dtype, "ordered", False):
        return times.cat.codes.to_numpy(float)
    times = times.astype(object).infer_objects() if times.dtype == "category" else times
    if isinstance(times.dtype, pd.PeriodDtype):
        return times.array.asi8.astype(float)
    if times.dtype.kind == "O":
        times = year_first_dates(times)
    if times.dtype.kind == "M":
        times = pd.to_datetime(times, utc=True) - pd.Timestamp(0, tz="UTC")
    return (times.dt.total_seconds() if times.dtype.kind == "m" else times).to_numpy(float)
