"""Everything that a report says, gathered once for all languages and for the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cvkit._engine.errors import InputError, listed
from cvkit.reporting import designs, formulas, methods
from cvkit.reporting.phrase import Phrase
from cvkit.results.comparison import Comparison
from cvkit.results.difference import why_no_test
from cvkit.results.result import Result


class Design(NamedTuple):
    """How a model was validated. Models with equal designs are described together."""

    scheme: Phrase
    repeats: int
    details: list[Phrase]
    baseline: float | None  # Brier score of the training sets' event rate, as it is printed


@dataclass(frozen=True)
class ModelFacts:
    name: str | None  # None for a lone result
    result: Result
    design: Design
    method: Phrase
    steps: list[Phrase]
    remarks: list[Phrase]
    scores: pd.DataFrame  # the result's summary


@dataclass(frozen=True)
class Facts:
    models: list[ModelFacts]
    outcome: str
    event: object  # None for a numeric outcome
    differences: pd.DataFrame | None  # where the corrected test applies
    no_test: Phrase | None  # why several models were not tested

    @property
    def binary(self) -> bool:
        return self.event is not None


def gather(results: Any) -> Facts:
    """The facts of a result, a comparison, or a dict of results by name."""
    named = _checked(results)
    every = list(named.values())
    models = [_model(name, result, every) for name, result in named.items()]
    no_test = _no_test(every, paired=isinstance(results, Comparison)) if len(every) > 1 else None
    differences = results.differences() if len(every) > 1 and no_test is None else None
    return Facts(models, formulas.outcome(every[0]), every[0].event, differences, no_test)


def _checked(results: Any) -> Mapping[Any, Result]:
    named = {None: results} if isinstance(results, Result) else results
    if not (
        isinstance(named, Mapping) and named and all(isinstance(r, Result) for r in named.values())
    ):
        raise InputError(
            "A report needs a result, a comparison, or a dictionary of one or more results, but "
            f"this {type(results).__name__} is none of them. Try report({{'A': a, 'B': b}}), "
            "with a and b from cross_validate."
        )
    outcomes = dict.fromkeys(
        each.outcome + f" = {each.event}" * each.sample.binary for each in named.values()
    )
    if len(outcomes) > 1 and not isinstance(results, Comparison):  # compare checked the values
        raise InputError(
            f"One report covers one outcome, but these results predict {listed(outcomes)}. "
            "Write a report for each."
        )
    return named


def _model(name: object, result: Result, every: list[Result]) -> ModelFacts:
    splits, scores = result.splits, result.summary()
    stream = getattr(splits.splitter, "seed", None)
    shared = any(
        other.splits is not splits
        and other.splits.random
        and getattr(other.splits.splitter, "seed", None) is stream
        for other in every
    )
    baseline = round(scores.at["brier", "baseline"], 3) if result.sample.binary else None
    return ModelFacts(
        None if name is None else str(name),
        result,
        Design(designs.scheme(splits), splits.repeats, designs.details(result, shared), baseline),
        methods.method(result),
        methods.steps(result),
        methods.remarks(result),
        scores,
    )


def _no_test(results: list[Result], paired: bool) -> Phrase | None:
    first, *others = results
    if paired and not why_no_test(first.splits):
        return None
    if paired:
        drawn = first.splits.random and len(first.splits) == 1
        return Phrase("no_test_one_split" if drawn else "no_test_fixed")
    data = [np.c_[each.sample.rows, each.sample.y] for each in results]
    if not all(np.array_equal(data[0], each) for each in data):
        return Phrase("apart_rows")
    if not all(np.array_equal(first.splits.folds, each.splits.folds) for each in others):
        return Phrase("apart_splits")
    return Phrase("apart")
