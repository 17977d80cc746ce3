"""What a report adds when the outcome has several classes, ordered or not."""

import math
from collections.abc import Iterator

from cvkit._engine.solvers.classes import CLASS_SEPARATION
from cvkit.outcomes.classes import Classes, unseen
from cvkit.reporting.facts import ModelFacts
from cvkit.reporting.language import Language


def definitions(kind: Classes, has_auc: bool, language: Language) -> Iterator[str]:
    """The classes, and which of the scores' rival definitions were used."""
    names = language.series([language.quoted(str(name)) for name in kind.classes])
    yield language.say(f"levels_{kind.name}", names=names)
    if has_auc:
        yield language.say("auc_against_rest")


def more_results(model: ModelFacts, language: Language) -> Iterator[str]:
    """The scores beside the headline, and what was done about separation or a missing class."""
    result, kind = model.result, model.result.sample.kind
    values = {name: language.score(x) for name, x in model.scores["pooled"].items()}
    yield language.say("class_scores", **values)
    auc, low, high = model.intervals.loc["auc"]
    if kind.headline != "brier" and not math.isnan(auc):
        yield language.say("class_auc", auc=language.with_interval(auc, low, high, language.score))
    warnings = result.held_out.log.warnings
    if warnings[CLASS_SEPARATION] or CLASS_SEPARATION in result.final_model.warnings:
        yield language.say("class_separation")
    if any(warnings[unseen(name)] for name in kind.columns):
        yield language.say("class_unseen")
