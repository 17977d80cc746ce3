"""A mixed model answers one of two questions: about new people, or about people already seen."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from cvkit._engine.arrays import Ints
from cvkit._engine.errors import InputError, counted, listed
from cvkit._engine.formulas.sample import Sample
from cvkit._engine.messages import Fix, Message
from cvkit.core.splits import Splits
from cvkit.models.mixed import Mixed
from cvkit.models.model import Model
from cvkit.splitting.base import Column, Splitter
from cvkit.splitting.choose import as_splitter

KNOWN_GROUPS = "known groups"  # the key of the note on an external table


def person_columns(models: Sequence[Model]) -> list[str]:
    return list(dict.fromkeys(each.random.person for each in models if isinstance(each, Mixed)))


def default_groups(models: Sequence[Model], groups: Column) -> Column:
    """The random term's column, unless the user has said what `groups` is."""
    if groups is not None or not (columns := person_columns(models)):
        return groups
    if len(columns) > 1:
        raise InputError(
            f"Models share their splits, but these have random terms for {listed(columns)}.",
            Fix("Say which to keep whole, as with {}.", "groups", columns[0]),
        )
    return columns[0]


def keeping_people_whole(splitter: Splitter, models: Sequence[Model], groups: Column) -> Splitter:
    """Time windows, given folds, strata by person and splitters that know no groups are left."""
    theirs = getattr(splitter, "cv", None)
    takes_groups = theirs is None or "Group" in type(theirs).__name__
    by_person = isinstance(splitter.strata, str) and splitter.strata in person_columns(models)
    if groups is None and splitter.parts_people and takes_groups and not by_person:
        return as_splitter(splitter, default_groups(models, None))
    return splitter


def asked_by_splits(samples: list[Sample], splits: Splits) -> tuple[list[Sample], Splits]:
    """Record in each mixed model's sample how many tested rows are of people seen in training."""
    asked = []
    for sample in samples:
        if people := sample.layout.people:
            codes = people.codes[sample.rows]
            sample = _asking(sample, 0 if _within(codes, splits.groups) else _known(codes, splits))
            if not sample.layout.people.known and splits.groups is None and splits.time is None:
                # The user's own folds keep people whole, and so must the interval's.
                splitter = copy.copy(splits.splitter)
                splitter.groups = people.column
                splits = replace(splits, groups=pd.factorize(codes)[0], splitter=splitter)
        asked.append(sample)
    return asked, splits


def asked_by_groups(sample: Sample) -> Sample:
    """Where there are no splits, the question is about new people if the groups hold them whole."""
    people = sample.layout.people
    whole = people and _within(people.codes[sample.rows], sample.groups)
    return _asking(sample, 0) if whole else sample


def questions(samples: Sequence[Sample]) -> list[str]:
    """A note on the question that was answered."""
    notes = []
    for people in filter(None, (sample.layout.people for sample in samples)):
        if not people.known:
            notes.append(
                f"These scores are for new groups ({people.column!r}). The mixed model predicts "
                "them from its fixed part alone, and its in-sample scores use only that part too."
            )
            continue
        notes.append(
            f"These scores are for new rows of known groups ({people.column!r}). The mixed model "
            "adds each group's own effect, as estimated from the training rows."
        )
        if people.known < 1:
            notes[-1] += (
                f" For {100 * (1 - people.known):.3g}% of predictions the group was new, and the "
                "fixed part was used alone."
            )
    return list(dict.fromkeys(notes))


def question_of_new_table(training: Sample, data: pd.DataFrame) -> list[Message]:
    if not (people := training.layout.people):
        return []
    known = int(np.isin(people.find(data), people.codes[training.rows]).sum())
    said = (
        f"The external scores are for new groups ({people.column!r}), which the mixed model "
        "predicts from its fixed part alone."
    )
    if known:
        said = (
            f"In {counted(known, 'row')} of the new table, {people.column!r} has a label from the "
            "first, so the mixed model added that group's own effect. If these are other people, "
            "give them other labels."
        )
    said += " The in-sample scores use only the fixed part." * (not people.known)
    return [Message(said, key=KNOWN_GROUPS, rows=known)]


def _asking(sample: Sample, known: float) -> Sample:
    people = replace(sample.layout.people, known=known)
    return replace(sample, layout=replace(sample.layout, people=people))


def _within(codes: Ints, groups: Ints | None) -> bool:
    """Whether each person lies in one group."""
    first, place = np.unique(codes, return_index=True, return_inverse=True)[1:]
    return groups is not None and np.array_equal(groups, groups[first[place]])


def _known(codes: Ints, splits: Splits) -> float:
    found = [np.isin(codes[split.test], codes[split.train], kind="table") for split in splits]
    return float(np.concatenate(found).mean())
