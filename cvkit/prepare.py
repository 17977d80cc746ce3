"""From a table to each model's sample. All models get the same rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .arrays import Bools
from .errors import InputError, counted, listed
from .formulas.columns import check_table
from .formulas.identifiers import row_numbers
from .formulas.outcome import Outcome
from .formulas.parse import Formula, parse
from .formulas.sample import Sample, read_predictors
from .models.choose import as_model
from .models.model import Model
from .splitting.base import Column, find_column
from .splitting.choose import as_splitter
from .splitting.splits import Splits
from .splitting.windows import skip_short_windows, starts_unasked


def prepare_splits(
    given: Iterable[Any], data: pd.DataFrame, cv: Any, groups: Column, impute: bool, event: object
) -> tuple[list[Model], list[Sample], Splits, list[str]]:
    """The models, their samples, the splits that they share, and notes for the user."""
    models = [as_model(model, impute) for model in given]
    data, splitter = check_table(data), as_splitter(cv, groups)
    roles = splitter.columns(data)
    reserved = _reserved(data, splitter.groups, splitter.time, *splitter.fold_labels())
    samples, used, notes = _samples(models, data, roles, reserved, event)
    splits = splitter.draw(data, used, samples[0].y)
    if starts_unasked(splitter):
        splits = skip_short_windows(splits, max(map(Model.fewest_rows, models, samples)))
    for number, sample in enumerate(samples):  # what an inner loop must respect
        layout = replace(sample.layout, gap=getattr(splitter, "gap", 0))
        samples[number] = replace(sample, layout=layout, groups=splits.groups, time=splits.time)
    return models, samples, splits, [*notes, *splits.notes]


def prepare_one(
    given: Any, data: pd.DataFrame, groups: Column, impute: bool, event: object
) -> tuple[Model, Sample, list[str]]:
    """One model and its sample, where there are no splits to draw."""
    model, data = as_model(given, impute), check_table(data)
    roles = {} if groups is None else {"groups": find_column(data, "groups", groups)}
    [sample], used, notes = _samples([model], data, roles, _reserved(data, groups), event)
    if roles:
        sample = replace(sample, groups=pd.factorize(roles["groups"][used])[0])
    return model, sample, notes


def _samples(
    models: Sequence[Model],
    data: pd.DataFrame,
    roles: Mapping[str, pd.Series],
    reserved: set[str],
    event: object,
) -> tuple[list[Sample], Bools, list[str]]:
    """Read each model's columns. `roles` holds the strata, groups and time, where set."""
    parsed = [_parse(model.formula, data, reserved) for model in models]
    formulas = [formula for formula, _ in parsed]
    outcome = _shared_outcome([Outcome.read(each.outcome, data) for each in formulas])
    samples = [read_predictors(formula, data) for formula in formulas]

    missing = {str(column.name or role): column.isna().to_numpy() for role, column in roles.items()}
    missing[outcome.label] = np.isnan(outcome.values)
    unfillable = len(missing)
    for model, sample in zip(models, samples, strict=True):
        if not (model.impute or model.takes_missing):
            gaps = np.isnan(sample.values)
            names = sample.layout.formula.columns
            missing |= {names[j]: gaps[:, j] for j in np.flatnonzero(gaps.any(axis=0))}
    used = ~np.any(list(missing.values()), axis=0)
    notes = _describe_loss(missing, used, can_impute=len(missing) > unfillable)

    for number, (model, sample) in enumerate(zip(models, samples, strict=True)):
        sample = sample if used.all() else sample.take(np.flatnonzero(used))
        y, named_event = outcome.code(used, event, model.predicts_numbers)
        sample = replace(sample, y=y, layout=replace(sample.layout, event=named_event))
        samples[number] = model.attach(sample, data)
    if len({sample.binary for sample in samples}) > 1:
        raise InputError(
            f"Models must be scored alike, but some treat {outcome.label!r} as yes/no and some as "
            "a number. Use classifiers with logistic regression, not regressors."
        )
    if left_out := dict.fromkeys(name for _, names in parsed for name in names):
        notes.append(f"The dot leaves out {listed(left_out)}, which only numbers the rows.")
    return samples, used, notes


def _reserved(data: pd.DataFrame, *settings: Column) -> set[str]:
    """The columns that hold the groups, times or fold labels, by name or by their values."""
    names = {setting for setting in settings if isinstance(setting, str)}
    for values in (np.asarray(each) for each in settings if np.ndim(each) == 1):
        given, tried = pd.Series(values, dtype=object), (1, len(values))
        for name, column in data.items():  # most columns differ at once, in the first row
            if all(given[:n].equals(pd.Series(column.to_numpy()[:n], dtype=object)) for n in tried):
                names.add(name)
    return names


def _parse(text: str, data: pd.DataFrame, reserved: set[str]) -> tuple[Formula, list[str]]:
    """The formula, and the IDs that its dot leaves out."""
    columns = data.columns.tolist()
    formula = parse(text, columns, reserved)
    ids = row_numbers(data, formula.swept_in)
    return parse(text, columns, reserved | set(ids)) if ids else formula, ids


def _shared_outcome(outcomes: list[Outcome]) -> Outcome:
    first = outcomes[0]
    for other in outcomes[1:]:
        if not np.array_equal(first.values, other.values, equal_nan=True):
            raise InputError(
                f"Errors can be compared only on one scale, but the outcomes are {first.label!r} "
                f"and {other.label!r}. Give every model the same outcome."
            )
    return first


def _describe_loss(missing: Mapping[str, Bools], used: Bools, can_impute: bool) -> list[str]:
    if used.all():
        return []
    causes = ", ".join(f"{name}: {gaps.sum():,}" for name, gaps in missing.items() if gaps.any())
    fix = " To keep rows that lack only predictors, use impute=True." if can_impute else ""
    if used.sum() < 2:
        raise InputError(
            f"At least 2 rows must be complete, but {used.sum()} of {len(used):,} are (missing "
            f"values in {causes}). Leave out the emptiest columns.{fix}"
        )
    return [
        f"Dropped {(~used).sum():,} of {counted(len(used), 'row')} for missing values ({causes}); "
        f"every model uses the same {used.sum():,}.{fix}"
    ]
