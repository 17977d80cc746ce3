"""How much better one model predicts than another, and whether its extra terms carry signal."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import chdtrc, fdtrc

from cvkit import intervals
from cvkit._engine.solvers.linear import Basis
from cvkit.intervals.evidence import gather
from cvkit.outcomes.classes import Classes
from cvkit.results.result import Result

TWO_QUESTIONS = (
    "The test asks whether the added predictors carry any signal; the interval, whether the larger "
    "model predicts new people better. Weak signal can be real, and still cost more than it brings."
)
NO_TEST: dict[str, object] = {
    "test": None,
    **dict.fromkeys(("statistic", "df1", "df2", "p"), np.nan),
}


def gains(results: dict[str, Result], level: float) -> pd.DataFrame:
    intervals.check_level(level)
    evidence = {name: result.evidence for name, result in results.items()}
    if len({each.method for each in evidence.values()}) > 1:  # a pair needs the same refits
        for name in (name for name in results if evidence[name].method == "nested"):
            evidence[name] = gather(results[name].held_out, may_nest=False)
    any_result, shared = next(iter(results.values())), next(iter(evidence.values()))
    score = next((name for name in ("auc", "deviance") if name in any_result.scores), "r2")
    if isinstance(any_result.sample.kind, Classes):
        score = any_result.metric
    own = {name: each.estimates.get(score, np.nan) for name, each in results.items()}

    pairs, ends = list(combinations(results, 2)), []
    differences = np.array([own[b] - own[a] for a, b in pairs])
    for (a, b), difference in zip(pairs, differences, strict=True):
        if shared.why_none or np.isnan(difference):
            ends.append(np.full(2, np.nan))
        else:
            found = intervals.estimate(score, evidence[b], minus=evidence[a])
            ends.append(intervals.ends("gain", found, level))
    index = pd.MultiIndex.from_tuples(pairs, names=["first", "second"])
    table = intervals.as_table(index, differences, ends, intervals.title(score, shared, level))
    table.insert(0, "score", score)
    tests = [signal_test(results[a], results[b]) for a, b in pairs]
    for column in ("test", "statistic", "df1", "df2", "p"):
        table[column] = [each[column] for each in tests]
    return table


def signal_test(a: Result, b: Result) -> dict[str, object]:
    """The F-change or likelihood-ratio test, if one ordinary regression holds the other."""
    independent = a.splits.groups is None and a.splits.time is None
    if not independent or not all(map(_is_plain_regression, (a, b))):
        return NO_TEST
    small, large = sorted((a, b), key=lambda result: result.final_model.solution.rank)
    inside, around = _basis(small), _basis(large)
    added, left = around.shape[1] - inside.shape[1], a.n - around.shape[1]
    if not added or left < 1 or not np.allclose(around @ (around.T @ inside), inside, atol=1e-7):
        return NO_TEST
    if a.sample.kind.columns:  # a term may have a slope for each class
        added = large.final_model.solution.rank - small.final_model.solution.rank
    if added < 1:
        return NO_TEST
    if a.sample.kind.link == "logit" or a.sample.kind.columns:
        chi2 = max(2 * a.n * (small.in_sample.log_loss - large.in_sample.log_loss), 0)
        found = {"test": "likelihood ratio", "statistic": chi2, "p": chdtrc(added, chi2)}
        return found | {"df1": added, "df2": np.nan}
    F = max(small.in_sample.mse / max(large.in_sample.mse, 1e-300) - 1, 0) * left / added
    return {
        "test": "F change",
        "statistic": F,
        "df1": added,
        "df2": left,
        "p": fdtrc(added, left, F),
    }


def _is_plain_regression(result: Result) -> bool:
    """A choice of terms, filled gaps or Firth's correction would make the test's p too small."""
    model, sample = result.model, result.sample
    known = sample.kind.link is not None or isinstance(sample.kind, Classes)
    plain = model.is_ordinary and known and not model.selects
    return plain and not np.isnan(sample.values).any() and not result.final_model.solution.warnings


def _basis(result: Result) -> np.ndarray:
    sample = result.sample
    return Basis(result.final_model.steps.apply(sample), sample.layout.formula.intercept).Q
