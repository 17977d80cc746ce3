"""Columns that are no measurements: row numbers, IDs, and what a survey tool adds."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Floats
from cvkit._engine.checks.harm import TRIFLING, Numbers, is_sorted
from cvkit._engine.errors import listed
from cvkit._engine.formulas.columns import DOUBTS
from cvkit._engine.formulas.table import Table
from cvkit._engine.messages import Fix, Message

# Names are only hints. These match the last word of a name, or all of it.
ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|pid|uid|participant|subject|subj|respondent|person|patient|case|row)"
    r"|(participant|subject|respondent|person|case|row)[\W_]?(id|no|number|names)|unnamed: \d+"
    r"|id[\W_].*|(nr|no|lp)\.?( osoby)?|#|column_1|index|.*番号)|.*[a-z]I[dD]"
)
TIME_NAME = re.compile(
    r"(?i)(.*[\W_])?(t|time|date|year|yr|quarter|month|week|day|hour|age|trial|session|wave|period"
    r"|rok|dzień|czas|wiek)s?([\W_].*)?|.*[年月日週]"
)
# What Qualtrics, LimeSurvey, SurveyMonkey and Microsoft Forms add, without spaces or signs.
_METADATA = re.compile(
    r"(start|end|recorded|submit)date|(start|completion|lastmodified)time|status|ipaddr(ess)?"
    r"|progress|durationinseconds|finished|(response|respondent|collector)id|recipient\w+"
    r"|external(data)?reference|location(latitude|longitude)|distributionchannel|userlanguage"
    r"|q(recaptcha|relevantid)\w+|lastpage|startlanguage|seed|token|datestamp|refurl|customdata\d"
    r"|date(submitted|started|lastaction)|interviewtime|totaltime|grouptime\w+|email(address)?"
    r"|(first|last)name"
)
_TIMESTAMP = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}([ T,].*)?$"
LEAST_ROWS = 10  # fewer can count upwards by chance


def not_predictors(
    table: Table, names: Sequence[str], outcome: str | None = None
) -> dict[str, str]:
    """Of the columns that "all the others" stands for, those to leave out, with the reason."""
    if not table.is_unique:
        return {}  # refused when they are read
    data, measured = table.frame, table.measured
    found = {name: _reason(data[name], len(names) == 1) for name in names if name not in measured}
    if outcome and found and table.kinds[outcome] in "iuf":
        y = data[outcome].astype(float)
        for name in (n for n in found if found[n] == "row numbers" and not ID_NAME.fullmatch(n)):
            related = len(name) > 3 and abs(data[name].corr(y)) > 0.5
            if related and not is_sorted(y.dropna().to_numpy()):
                found[name] = None  # perhaps a measurement, so it will be asked about
    added = [name for name in table.names if _is_metadata(name)]
    if len(added) > 1 + ("dates" not in found.values()):  # alone, Progress may be a measurement
        found |= {name: "the survey tool's own" for name in names if name in added}
    if not {"dates", "the survey tool's own"}.isdisjoint(found.values()):
        texts = [name for name in found if not found[name] and table.kinds[name] == "O"]
        found |= {name: "free text" for name in texts if is_unique_text(data[name])}
    if (weight := data.attrs.get("cvkit_source", {}).get("weight")) in names:
        found[weight] = "SPSS's weights"
    return {name: reason for name, reason in found.items() if reason}


@lru_cache(maxsize=10_000)
def _is_metadata(name: str) -> bool:
    return bool(_METADATA.fullmatch(re.sub(r"[\W_]", "", name.lower())))


def _reason(column: pd.Series, alone: bool) -> str | None:
    name, known = str(column.name), column.dropna() if column.hasnans else column
    if not len(known):
        return None if name in column.attrs.get(DOUBTS, {}) else "empty"
    if column.dtype.kind == "M":
        return "dates"
    if column.dtype.kind == "O":
        if all(re.match(_TIMESTAMP, str(cell)) for cell in known.array[:20]):
            return "dates"
        saved_index = re.fullmatch(r"Unnamed: 0|column_1|rownames", name)
        return "row names" if saved_index and known.astype(str).is_unique else None
    if column.dtype.kind not in "iuf":
        return None
    x = known.to_numpy(float)
    if ID_NAME.fullmatch(name):
        return "row numbers" if np.all(x == x.round()) and known.is_unique else None
    by_ones = _counts_rows(x) and np.mean(np.abs(np.diff(x)) == 1) > 0.5
    return "row numbers" if by_ones and not alone and not _is_time(name, x) else None


def is_unique_text(column: pd.Series) -> bool:
    return column.astype(str)[column.notna()].nunique() > max(2, 0.9 * column.count())


def describe(left_out: dict[str, str]) -> Message:
    reasons = {why: [n for n in left_out if left_out[n] == why] for why in left_out.values()}
    parts = "; ".join(f"{listed(names, most=25)} ({why})" for why, names in reasons.items())
    return Message(f"Left out of the predictors: {parts}.", key="left out", columns=left_out)


def counter_doubts(numbers: Numbers, swept_in: set[str]) -> Iterator[Message]:
    """Predictors that run with the rows. In a sorted table, they seem to predict very well."""
    for name, x in numbers.whole().items():
        dense = name in swept_in and abs(x[-1] - x[0]) < 20 * len(x)  # as after a filter
        hinted = dense or ID_NAME.fullmatch(name) or is_sorted(numbers.y)
        if hinted and _counts_rows(x) and not _is_time(name, x) and numbers.gain(name) > TRIFLING:
            yield Message(
                f"{name!r} runs in step with the rows, like a row number, and the order of the "
                "rows gives the outcome away.",
                Fix("If it only numbers them, leave it out: {}.", "without", [name]),
                Fix("If it is a measurement, give {}.", "types", {name: "number"}),
                key="row numbers",
                column=name,
            )


def _counts_rows(x: Floats) -> bool:
    if len(x) < LEAST_ROWS or not np.isfinite(x).all():
        return False
    steps = np.diff(x)
    return bool(np.all(steps >= 1) or np.all(steps <= -1)) and not np.any(x % 1)


def _is_time(name: str, x: Floats) -> bool:
    years = x.min() > 1500 and x.max() < 2100 and x.min() != 2001  # IDs often start at 2001
    return bool(TIME_NAME.fullmatch(name) or years)
