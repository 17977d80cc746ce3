"""What a forecast must beat: "same as last time", and each person's own mean so far."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Ints
from cvkit._engine.display import format_number
from cvkit.core.loop import HeldOut, predict_baseline
from cvkit.core.pooling import pooled_scores
from cvkit.outcomes.base import Kind
from cvkit.splitting.windows import Windows


def horizon(held_out: HeldOut) -> tuple[int, int] | None:
    """The fewest and the most time points ahead. None if these are no forecasts."""
    if isinstance(windows := held_out.splits.splitter, Windows):
        return windows.gap + 1, windows.gap + windows.test
    return None if held_out.sample.layout.diary is None else (1, 1)


def forecast_baselines(held_out: HeldOut) -> pd.DataFrame | None:
    """The pooled scores of each baseline. Somebody with no past gets the training mean."""
    sample, diary = held_out.sample, held_out.sample.layout.diary
    if diary is None:
        return None
    known = np.flatnonzero((diary.person >= 0) & (diary.step >= 0) & ~np.isnan(diary.y))
    known = known[np.lexsort((diary.step[known], diary.person[known]))]
    person, y = diary.person[known], diary.y[known]
    last = np.eye(len(sample.kind.columns))[y.astype(int)] if sample.kind.shape else y
    so_far = pd.DataFrame(last).groupby(person)
    mean = so_far.cumsum().div(so_far.cumcount() + 1, axis=0).to_numpy().reshape(last.shape)

    # For each row, the same person's latest outcome that was known when the forecast was made.
    width, own = diary.step.max() + 1, diary.person[sample.rows]
    keys = person * width + diary.step[known]
    latest = np.searchsorted(keys, own * width + _origins(held_out), side="right") - 1
    has_past = (latest >= 0) & (person[latest] == own)

    plain, scores = predict_baseline(held_out), {}
    repeats, rows = np.nonzero((held_out.splits.folds >= 0) & has_past)
    for name, values in (("last", last), ("own_mean", mean)):
        predictions = plain.predictions.copy()
        predictions[repeats, rows] = values[latest[rows]]
        with np.errstate(divide="ignore", invalid="ignore"):  # a sure forecast may lose infinitely
            scores[name] = pooled_scores(replace(plain, predictions=predictions)).mean(skipna=False)
    return pd.DataFrame(scores).T


def _origins(held_out: HeldOut) -> Ints:
    """For each row, the last time point that its forecast may know."""
    diary, windows = held_out.sample.layout.diary, held_out.splits.splitter
    step = diary.step[held_out.sample.rows]
    origins = step - 1
    for split in held_out.splits if isinstance(windows, Windows) else ():
        origins[split.test] = step[split.train].max()
        if diary.lags:  # a lag may see a later time, whose own row was not fit for training
            seen = step[split.test].max() - windows.gap - windows.test
            origins[split.test] = np.maximum(origins[split.test], seen)
    return origins


def shown_score(kind: Kind) -> str:
    """One that is fair to a forecast of exactly 0 or 1, as log loss and deviance are not."""
    fair = [name for name in kind.standard_scores if name in ("r2", "rps", "brier", "rmse", "mae")]
    return fair[0] if fair else kind.headline


def describe(held_out: HeldOut, baselines: pd.DataFrame | None) -> list[str]:
    """A line to print under the table of scores."""
    if (ahead := horizon(held_out)) is None:
        return []
    span = " to ".join(map(str, dict.fromkeys(ahead)))
    line = f"Horizon: {span} time point{'s' * (ahead[1] > 1)} ahead."
    if baselines is not None:
        name = shown_score(held_out.sample.kind)
        last, mean = map(format_number, baselines[name])
        label = held_out.sample.kind.scores[name].label
        line += f" {label} of “same as last time”: {last}; of own mean so far: {mean}."
    return [line]
