"""From a table to each model's sample. All models get the same rows, and all pass one check."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Bools, Ints
from cvkit._engine.checks.columns import ID_NAME, describe, not_predictors
from cvkit._engine.checks.settle import settled
from cvkit._engine.checks.table import Examination, ask, cell_doubts, describe_totals
from cvkit._engine.checks.totals import summary_rows
from cvkit._engine.errors import InputError, counted, unknown_column
from cvkit._engine.formulas.columns import check_table
from cvkit._engine.formulas.outcome import Outcome
from cvkit._engine.formulas.parse import Formula, parse
from cvkit._engine.formulas.sample import Sample, read_like, read_predictors
from cvkit._engine.messages import Fix, Message
from cvkit.core.folds import Splits
from cvkit.core.loop import hold_out
from cvkit.models.choose import as_model
from cvkit.models.model import Model
from cvkit.splitting.base import Column, find_column
from cvkit.splitting.choose import as_splitter
from cvkit.splitting.folds import KFold
from cvkit.splitting.windows import skip_short_windows, starts_unasked

INDEPENDENT = "cvkit_independent"  # in the attrs of a table that is to show the mistake


@dataclass(frozen=True)
class Options:
    """What the user says about the table. `cross_validate` explains each."""

    groups: Column = None
    impute: bool = False
    event: object = None
    missing: Any = None
    types: Mapping[str, str] | None = None
    trust: Sequence[str] = ()

    @property
    def group_column(self) -> Column:
        return None if self.groups is False else self.groups

    def table(self, data: pd.DataFrame) -> pd.DataFrame:
        return settled(check_table(data), self.missing, self.types)


def prepare_splits(
    given: Iterable[Any], data: pd.DataFrame, cv: Any, options: Options
) -> tuple[list[Model], list[Sample], Splits, list[str]]:
    """The models, their samples, the splits that they share, and notes for the user."""
    models = [as_model(model, options.impute) for model in given]
    data, splitter = options.table(data), as_splitter(cv, options.group_column)
    reserved = _reserved(data, splitter.groups, splitter.time, *splitter.fold_labels())
    independent = options.groups is False or data.attrs.get(INDEPENDENT)
    ask_who = splitter.parts_people and not independent
    samples, used, notes = _samples(
        models, data, splitter.columns(data), reserved, options, ask_who
    )
    splits = splitter.draw(data, used, samples[0].y)
    if starts_unasked(splitter):
        splits = skip_short_windows(splits, max(map(Model.fewest_rows, models, samples)))
    for number, sample in enumerate(samples):  # what an inner loop must respect
        layout = replace(sample.layout, gap=getattr(splitter, "gap", 0))
        samples[number] = replace(sample, layout=layout, groups=splits.groups, time=splits.time)
    return models, samples, splits, [*notes, *splits.notes]


def prepare_one(
    given: Any, data: pd.DataFrame, options: Options, resampled: bool = False
) -> tuple[Model, Sample, list[str]]:
    """One model and its sample, where there are no splits to draw."""
    model, data, groups = as_model(given, options.impute), options.table(data), options.group_column
    roles = {} if groups is None else {"groups": find_column(data, "groups", groups)}
    ask_who = resampled and options.groups is None
    [sample], used, notes = _samples(
        [model], data, roles, _reserved(data, groups), options, ask_who
    )
    if roles:
        sample = replace(sample, groups=pd.factorize(roles["groups"][used])[0])
    return model, sample, notes


def prepare_new(
    data: pd.DataFrame, training: Sample, options: Options
) -> tuple[pd.DataFrame, list[str]]:
    """Another table for a fitted model, without its totals, and checked for far values."""
    formula = training.layout.formula
    data = options.table(data)
    for name in {*formula.outcome.columns, *formula.columns} - set(data.columns):
        raise unknown_column(name, data.columns)
    data, totals = without_totals(data, formula)
    sample = replace(read_like(training.layout, data), y=Outcome.read(formula.outcome, data).values)
    if len(sample := sample.take(np.flatnonzero(~np.isnan(sample.y)))):
        typed = {*(options.types or {}), *_typed_when_read(data)}
        far = Examination(data, [sample], typed).far_values(options.trust)
        ask(
            [
                Message("In the new table: ", doubt, key=doubt.key, **doubt.values)
                for doubt, _ in far
            ]
        )
    if not totals.any():
        return data, []
    return data[~totals], [Message("New table: ", describe_totals(data.index, totals.nonzero()[0]))]


def _samples(
    models: Sequence[Model],
    data: pd.DataFrame,
    roles: Mapping[str, pd.Series],
    reserved: set[str],
    options: Options,
    ask_who: bool,
) -> tuple[list[Sample], Bools, list[str]]:
    """Read and check each model's columns. `roles` holds the strata, groups and time, where set."""
    columns = data.columns.tolist()
    trusted = [options.trust] if isinstance(options.trust, str) else list(options.trust)
    for name in set(trusted) - set(columns):
        raise unknown_column(name, columns)
    formulas = [parse(model.formula, columns, reserved) for model in models]
    data, totals = without_totals(data, formulas[0])
    typed = {*(options.types or {}), *_typed_when_read(data)}
    swept_in = [name for name in columns if any(name in each.swept_in for each in formulas)]
    swept_in = [name for name in swept_in if name not in typed and name not in trusted]
    left_out = not_predictors(data, swept_in, formulas[0].outcome.columns[0]) if swept_in else {}
    if not ask_who:  # otherwise the user is asked who is who
        ids = filter(ID_NAME.fullmatch, set(swept_in) - set(left_out))
        left_out |= {name: "IDs" for name in sorted(ids) if _holds_ids(data[name])}
    if left_out:
        formulas = [parse(model.formula, columns, reserved | set(left_out)) for model in models]

    unreadable = cell_doubts(data, formulas)
    if not unreadable.keys().isdisjoint(name for f in formulas for name in f.outcome.columns):
        ask(list(unreadable.values()))
    formulas = [formula.without(unreadable) for formula in formulas]  # to find the other doubts
    outcome = _shared_outcome([Outcome.read(each.outcome, data) for each in formulas])
    samples = [read_predictors(formula, data) for formula in formulas]
    used, notes = _complete_rows(models, samples, outcome, roles, totals)
    for number, (model, sample) in enumerate(zip(models, samples, strict=True)):
        sample = sample if used.all() else sample.take(np.flatnonzero(used))
        y, event = outcome.code(used, options.event, model.predicts_numbers)
        layout = replace(sample.layout, event=event, totals=int(totals.sum()))
        samples[number] = replace(sample, y=y, layout=layout)

    strata = [roles["strata"].name] if "strata" in roles else []
    doubts = _value_doubts(models, samples, data, typed, trusted, strata if ask_who else None)
    ask([*unreadable.values(), *doubts])
    samples = [model.attach(sample, data) for model, sample in zip(models, samples, strict=True)]
    if len({sample.binary for sample in samples}) > 1:
        raise InputError(
            f"Models must be scored alike, but some treat {outcome.label!r} as yes/no and some as "
            "a number. Use classifiers with logistic regression, not regressors."
        )
    notes += [describe_totals(data.index, np.flatnonzero(totals))] if totals.any() else []
    return samples, used, notes + ([describe(left_out)] if left_out else [])


def without_totals(data: pd.DataFrame, formula: Formula) -> tuple[pd.DataFrame, Bools]:
    """The table with its rows of totals blanked, and which those are."""
    outcome = data[formula.outcome.columns[0]]
    numeric = outcome.ndim == 1 and outcome.dtype.kind in "iuf"
    totals = summary_rows(data, outcome.to_numpy(float, na_value=np.nan) if numeric else None)
    if not totals.any() or not data.columns.is_unique:
        return data, np.zeros(len(data), bool)
    data = data.apply(lambda column: column.mask(totals)).__finalize__(data)
    for name in data.select_dtypes(["object", "string"]):  # a label may have made numbers text
        if (numbers := pd.to_numeric(data[name], errors="coerce")).count() == data[name].count():
            data[name] = numbers
    return data, totals


def _value_doubts(
    models: Sequence[Model],
    samples: Sequence[Sample],
    data: pd.DataFrame,
    typed: set[str],
    trusted: list[str],
    strata: list[Any] | None,
) -> list[Message]:
    """Far values come first, and their rows are set aside, since they would hide the rest."""
    examination = Examination(data, samples, typed)
    if np.isinf(examination.X).any():
        return []  # the fit names the cell
    far = list(examination.far_values(trusted))
    if far:
        rest = np.flatnonzero(~np.any([rows for _, rows in far], axis=0))
        if len(rest) < 10:
            return [doubt for doubt, _ in far]
        samples = [sample.take(rest) for sample in samples]
        examination = Examination(data, samples, typed)
    doubts = [doubt for doubt, _ in far] + examination.predictors(trusted)
    if strata is not None:
        who = examination.people(trusted, partial(_trial, models, samples))
        if who and strata and data[strata[0]].nunique() >= who[0].values.get("people", np.inf):
            return doubts  # strata by person say that each is meant to be on both sides
        named = {each.values.get("column") for each in who}
        doubts = [each for each in doubts if each.values.get("column", "") not in named] + who
    return doubts


def _trial(models: Sequence[Model], samples: Sequence[Sample], groups: Ints | None) -> Any:
    """Each model's share of variance explained, in a few folds."""
    scores = []
    for model, sample in zip(models, samples, strict=True):
        k, repeats = (10, 3 if len(sample) < 1000 else 1) if model.is_ordinary else (5, 1)
        k = min(k, len(sample) if groups is None else int(groups.max()) + 1)
        splits = KFold(k, repeats, groups=groups).draw(sample.y)
        try:
            predictions = hold_out(model, replace(sample, groups=groups), splits).predictions
            scores.append(1 - np.mean((sample.y - predictions) ** 2) / sample.y.var())
        except InputError:  # the run itself will say why
            scores.append(np.nan)
    return np.array(scores)


def _typed_when_read(data: pd.DataFrame) -> Mapping[str, str]:
    return data.attrs.get("cvkit_source", {}).get("options", {}).get("types", {})


def _holds_ids(column: pd.Series) -> bool:
    numeric = column.ndim == 1 and column.dtype.kind in "iuf"
    return numeric and bool((column.dropna() % 1 == 0).all()) and column.nunique() > 10


def _reserved(data: pd.DataFrame, *settings: Column) -> set[str]:
    """The columns that hold the groups, times or fold labels, by name or by their values."""
    names = {setting for setting in settings if isinstance(setting, str)}
    for values in (np.asarray(each) for each in settings if np.ndim(each) == 1):
        given, tried = pd.Series(values, dtype=object), (1, len(values))
        for name, column in data.items():  # most columns differ at once, in the first row
            if all(given[:n].equals(pd.Series(column.to_numpy()[:n], dtype=object)) for n in tried):
                names.add(name)
    return names


def _shared_outcome(outcomes: list[Outcome]) -> Outcome:
    first = outcomes[0]
    for other in outcomes[1:]:
        if not np.array_equal(first.values, other.values, equal_nan=True):
            raise InputError(
                f"Errors can be compared only on one scale, but the outcomes are {first.label!r} "
                f"and {other.label!r}. Give every model the same outcome."
            )
    return first


def _complete_rows(
    models: Sequence[Model],
    samples: Sequence[Sample],
    outcome: Outcome,
    roles: Mapping[str, pd.Series],
    totals: Bools,
) -> tuple[Bools, list[str]]:
    """The rows that every model can use, and a note on those that are lost."""
    missing = {str(column.name or role): column.isna().to_numpy() for role, column in roles.items()}
    missing[outcome.label] = np.isnan(outcome.values)
    unfillable = len(missing)
    for model, sample in zip(models, samples, strict=True):
        if not (model.impute or model.takes_missing):
            gaps = np.isnan(sample.values) & ~totals[:, None]
            names = sample.layout.formula.columns
            missing |= {names[j]: gaps[:, j] for j in np.flatnonzero(gaps.any(axis=0))}
    used = ~np.any(list(missing.values()), axis=0)
    n, total = int(used.sum()), int(np.sum(~totals))
    if n == total:
        return used, []
    counts = {name: np.sum(gaps & ~totals) for name, gaps in missing.items()}
    causes = ", ".join(f"{name}: {count:,}" for name, count in counts.items() if count)
    fix = [Fix("To keep rows that lack only predictors, use {}.", "impute", True)]
    fix *= len(missing) > unfillable
    if n < 2:
        raise InputError(
            f"At least 2 rows must be complete, but {n} of {total:,} are (missing values in "
            f"{causes}). Leave out the emptiest columns.",
            *fix,
        )
    lost = f"Dropped {total - n:,} of {counted(total, 'row')} for missing values ({causes})"
    return used, [Message(f"{lost}; every model uses the same {n:,}.", *fix, key="dropped")]
