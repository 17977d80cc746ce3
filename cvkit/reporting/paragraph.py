"""Put the facts in order: the aim, each design with its models' results, then the differences."""

import math
from collections.abc import Callable, Iterator

import pandas as pd

from cvkit.outcomes.base import Kind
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
    if facts.differences is not None:
        said += _differences(facts.differences, facts.kind, language)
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
    auc = models[0].scores["pooled"].get("auc")
    if splits.tests_vary and "r2" in facts.kind.scores:
        yield language.say("r2_all_tests")
    if auc is not None and math.isnan(auc):
        yield language.say("no_auc")
    elif auc is not None and splits.k > 1:
        yield language.say("auc_across" if splits.clustered else "auc_same_fold")
    for model in models:
        yield _result(model, language)
        within = model.scores["pooled"].get("auc_within", math.nan)
        if splits.groups is not None and not math.isnan(within):
            yield language.say("auc_within", auc=language.score(within))
        if model.steps and not same_steps:
            yield _steps("own_steps", model.steps, language)
        yield from (remark.worded(language) for remark in model.remarks)
    if design.baseline is not None:
        yield language.say("baseline", score=language.score(design.baseline))


def _who(models: list[ModelFacts], language: Language, named: bool = True) -> str:
    names = [language.model_name(model.name) for model in models if model.name is not None]
    if named and names:
        return language.say("models_named", count=len(names), names=language.series(names))
    return language.say("models", count=len(models))


def _steps(key: str, steps: list[Phrase], language: Language) -> str:
    return language.say(key, steps=language.series([step.worded(language) for step in steps]))


def _result(model: ModelFacts, language: Language) -> str:
    def held_out(metric: str, form: Callable[[float], str], unit: str = "") -> str:
        mean, low, high = map(form, model.scores.loc[metric, ["pooled", "lowest", "highest"]])
        return mean + unit + f" ({language.span(low, high)})" * (model.design.repeats > 1)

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
        key = "brier" if math.isnan(model.scores.at["auc", "pooled"]) else "brier_auc"
        return language.say(key, auc=held_out("auc", language.score), **values)
    if math.isnan(headline.pooled):
        return language.say("no_r2", rmse=held_out("rmse", language.measure), **values)
    if headline.lowest >= 0:  # only then is R² a share of the variance, in every repeat
        return language.say("explained", share=held_out("r2", language.percent, "%"), **values)
    return language.say("r2_negative" if round(headline.pooled, 3) < 0 else "r2", **values)


def _differences(differences: pd.DataFrame, kind: Kind, language: Language) -> Iterator[str]:
    yield language.say(
        "tested", loss=language.words.get(f"loss_{kind.loss}", kind.scores[kind.loss].label)
    )
    if len(differences) > 1:
        yield language.say("unadjusted")
    for (first, second), row in differences.iterrows():
        ends = row[["difference", "low", "high"]]
        if row.t == 0 and row.difference:  # two spellings of one model differ by rounding error
            ends = ends * 0
        shown = {name: language.measure(value, ends.abs().max()) for name, value in ends.items()}
        bound = "<" if row.p < 0.001 else ">" if row.p > 0.999 else "="
        yield language.say(
            "difference",
            first=language.model_name(str(first)),
            second=language.model_name(str(second)),
            df=f"{row.df:.0f}",
            t=language.number(row.t, 2),
            p=f"{bound} {language.score(min(max(row.p, 0.001), 0.999))}",
            **shown,
        )
