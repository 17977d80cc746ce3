"""Put the facts in order: the aim, each design with its models' results, then the differences."""

import math
from collections.abc import Callable, Iterator

import pandas as pd

from cvkit.outcomes.classes import Classes
from cvkit.reporting import classes
from cvkit.reporting.designs import aim, score_name
from cvkit.reporting.facts import Facts, ModelFacts
from cvkit.reporting.language import Language
from cvkit.reporting.phrase import Phrase
from cvkit.reporting.text import Report


def paragraph(facts: Facts, language: Language) -> Report:
    said = [aim(facts.outcome, facts.kind).worded(language)]
    designs = [model.design for model in facts.models]
    for i, design in enumerate(designs):
        if design not in designs[:i]:
            said += _validation([m for m in facts.models if m.design == design], facts, language)
    if facts.no_test:
        said.append(facts.no_test.worded(language))
    if facts.gains is not None:
        said += _gains(facts.gains.dropna(subset="estimate"), language)
    return Report(language.sentences(said))


def _validation(models: list[ModelFacts], facts: Facts, language: Language) -> Iterator[str]:
    """One design, and the results of the models that were validated by it."""
    design = models[0].design
    yield language.say(
        "evaluated_repeatedly" if design.repeats > 1 else "evaluated",
        who=_who(models, language, named=len(models) < len(facts.models)),
        count=len(models),
        scheme=design.scheme.worded(language),
        repeats=design.repeats,
    )
    yield from (detail.worded(language) for detail in design.details)
    same_steps = all(model.steps == models[0].steps for model in models)
    if same_steps and models[0].steps:
        yield _steps("steps", models[0].steps, language)
    yield language.say("pooled_repeats" if design.repeats > 1 else "pooled")
    splits = models[0].result.splits
    auc = models[0].intervals.estimate.get("auc")
    if splits.tests_vary and facts.kind.headline == "r2":
        yield language.say("r2_all_tests")
    if auc is not None and math.isnan(auc):
        yield language.say("no_auc")
    elif auc is not None and math.isnan(models[0].scores.at["auc", "pooled"]):
        yield language.say("auc_own_folds")
    elif auc is not None and splits.k > 1:
        yield language.say("auc_across" if splits.clustered else "auc_same_fold")
    if isinstance(facts.kind, Classes):
        yield from classes.definitions(facts.kind, not math.isnan(auc), language)
    same_method = all(model.interval_method == models[0].interval_method for model in models)
    if same_method:
        yield models[0].interval_method.worded(language)
    for model in models:
        yield _result(model, language)
        yield from _range(model, language)
        if isinstance(facts.kind, Classes):
            yield from classes.more_results(model, language)
        if not same_method:
            yield language.say("for_this_model", sentence=model.interval_method.worded(language))
        within = model.scores["pooled"].get("auc_within", math.nan)
        if splits.groups is not None and not math.isnan(within):
            yield language.say("auc_within", auc=language.score(within))
        if model.steps and not same_steps:
            yield _steps("own_steps", model.steps, language)
        yield from (remark.worded(language) for remark in model.remarks)
    if design.baseline is not None:
        key = f"baseline_{facts.kind.name}" if isinstance(facts.kind, Classes) else "baseline"
        key = "baseline_deviance" if facts.kind.headline == "deviance" else key
        yield language.say(key, score=language.score(design.baseline))
    if design.forecast_baselines is not None:
        yield design.forecast_baselines.worded(language)


def _who(models: list[ModelFacts], language: Language, named: bool = True) -> str:
    names = [language.model_name(model.name) for model in models if model.name is not None]
    if named and names:
        return language.say("models_named", count=len(names), names=language.series(names))
    return language.say("models", count=len(models))


def _steps(key: str, steps: list[Phrase], language: Language) -> str:
    return language.say(key, steps=language.series([step.worded(language) for step in steps]))


def _result(model: ModelFacts, language: Language) -> str:
    def held_out(metric: str, form: Callable[[float], str]) -> str:
        if metric not in model.intervals.index:
            return form(model.scores.at[metric, "pooled"])
        x, low, high = model.intervals.loc[metric]
        return language.with_interval(x, low, high, form)

    result, n = model.result, model.result.n_predictors
    headline = model.scores.loc[result.sample.kind.headline]
    values = {
        "who": _who([model], language),
        "method": model.method.worded(language),
        "predictors": language.say("predictors" if n else "no_predictors", n=n),
        "score": held_out(result.sample.kind.headline, language.score),
        "fit": language.score(headline.in_sample),
    }
    if result.sample.kind.headline not in ("r2", "brier"):
        return language.say(
            "scored", name=score_name(result.sample.kind).worded(language), **values
        )
    if result.sample.kind.headline == "brier":
        key = "brier" if math.isnan(model.intervals.at["auc", "estimate"]) else "brier_auc"
        return language.say(key, auc=held_out("auc", language.score), **values)
    if math.isnan(headline.pooled):
        return language.say("no_r2", rmse=held_out("rmse", language.measure), **values)
    return language.say("r2_negative" if round(headline.pooled, 3) < 0 else "r2", **values)


def _range(model: ModelFacts, language: Language) -> Iterator[str]:
    kind = model.result.sample.kind
    repeats = model.scores.loc[kind.headline, ["pooled", "lowest", "highest"]]
    if model.design.repeats == 1 or repeats.isna().any():
        return
    if kind.headline == "r2" and repeats.lowest >= 0:  # only then is it a share, in every repeat
        mean, low, high = map(language.percent, repeats)
        yield language.say("explained", share=f"{mean}% ({language.span(low, high)})")
    else:
        span = language.span(*map(language.score, repeats[1:]))
        yield language.say("range", name=score_name(kind).worded(language), span=span)


def _gains(gains: pd.DataFrame, language: Language) -> Iterator[str]:
    for (first, second), row in gains.iterrows():
        yield language.say(
            "gain",
            first=language.model_name(str(first)),
            second=language.model_name(str(second)),
            name=language.say(f"column_{row.score}"),
            gain=language.with_interval(row.estimate, row.low, row.high, language.score),
        )
        if not math.isnan(row.p):
            key, p = "test_f" if row.df2 > 0 else "test_chi2", language.p(row.p)
            statistic = language.number(row.statistic, 2)
            yield language.say(
                key, df1=f"{row.df1:.0f}", df2=f"{row.df2:.0f}", statistic=statistic, p=p
            )
    if (gains.score == "deviance").any():
        yield language.say("gain_deviance")
    if gains.p.notna().any():
        yield language.say("two_questions")
    if len(gains) > 1:
        yield language.say("unadjusted")
