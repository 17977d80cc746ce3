"""Durations and times of day, such as 26:30:00, as a number of hours."""

import re

import numpy as np

from cvkit._engine.messages import Fix, Message
from cvkit.reading.cells import Cells, Column, doubt

_DURATION = re.compile(r"(?:(-?\d+) days?,? )?(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?")


def read_durations(cells: Cells, forced: bool) -> Column | None:
    """The column in hours, or None unless every cell is a duration."""
    hours = []
    for text in cells.text:
        if not (match := _DURATION.fullmatch(text)):
            return None
        hours.append(np.array(match.groups("0"), float) @ [24, 1, 1 / 60, 1 / 3600])
    return in_hours(cells.name, cells.spread(np.array(hours)), forced) if hours else None


def in_hours(name: str, hours: np.ndarray, forced: bool) -> Column:
    column = Column(hours, "number", ["1:30 is read as 1.5 hours."])
    known = np.unique(hours[~np.isnan(hours)])
    # Bedtimes of 23:30 and 00:30 are an hour apart, not 23.
    wraps = len(known) > 2 and known[0] < 3 and 21 < known[-1] < 24 and np.diff(known).max() > 10
    if wraps and not forced:
        column.doubt = doubt(
            known,
            Message(
                f"{name!r} seems to hold times on both sides of midnight. Add 24 hours to those "
                "after midnight, as in 25:30.",
                Fix("If they are durations, give {}.", "types", {name: "number"}),
            ),
        )
    return column
