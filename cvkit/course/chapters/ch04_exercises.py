"""Exercises for chapter 4: the worked example again, on another 80 people."""

import pandas as pd

import cvkit
from cvkit.course.chapters import MODEL_A, MODEL_B
from cvkit.course.practice import WRONG_TABLE, Answers, Right, exercise, printed


def data(seed: int) -> pd.DataFrame:
    return cvkit.simulate(seed=4000 + seed)


def drop(formula: str, table: pd.DataFrame) -> float:
    result = cvkit.cross_validate(formula, table)
    return result.in_sample["r2"] - result.scores.r2.mean()


def ends(scores: pd.DataFrame) -> list[float]:
    return [scores.r2.min(), scores.r2.max()]


def gain(larger: cvkit.Result, smaller: cvkit.Result) -> float:
    # Every call deals the same default folds, so these are shared splits.
    return (larger.scores.r2 - smaller.scores.r2).mean()


@exercise("That much of B's in-sample R² did not survive a test on held-out people.")
def drop_of_b(mine: pd.DataFrame) -> Answers:
    b = cvkit.cross_validate(MODEL_B, mine)
    in_sample, held_out = b.in_sample["r2"], b.scores.r2.mean()
    yield Right(in_sample - held_out, by_hand=printed(in_sample) - printed(held_out))
    yield "That is the cross-validated R² itself. Subtract it from the in-sample R².", held_out
    yield "The sign is reversed. Start from the in-sample R².", held_out - in_sample
    yield WRONG_TABLE, drop(MODEL_B, cvkit.simulate())
    yield "That is model A's drop. Model B is 'y ~ .'.", drop(MODEL_A, mine)


@exercise("People and model were the same each time, so this range is the luck of the shuffle.")
def range_of_b(mine: pd.DataFrame) -> Answers:
    b = cvkit.cross_validate(MODEL_B, mine)
    yield Right(ends(b.scores))
    folds = ends(b.fold_scores)
    yield "Those are the scores of single folds. A repeat pools its ten folds: use scores.", folds
    yield WRONG_TABLE, ends(cvkit.cross_validate(MODEL_B, cvkit.simulate()).scores)
    yield "Put the lowest first.", ends(b.scores)[::-1]
    a = cvkit.cross_validate(MODEL_A, mine)
    yield "That is model A's range. Model B is 'y ~ .'.", ends(a.scores)


@exercise(
    "Overtime has a real but weak effect. In 80 people, estimating it can cost as much as "
    "it brings, so this gain is negative in some samples."
)
def overtime(mine: pd.DataFrame) -> Answers:
    formulas = MODEL_A, "y ~ x1 + x3"
    a, without = (cvkit.cross_validate(formula, mine) for formula in formulas)
    by_hand = printed(a.scores.r2.mean()) - printed(without.scores.r2.mean())
    yield Right(gain(a, without), by_hand)
    in_sample = a.in_sample["r2"] - without.in_sample["r2"]
    yield "That is the in-sample gain, which can never be negative. Use the scores.", in_sample
    yield "The sign is reversed. Start from the model that has x2.", gain(without, a)
    yield WRONG_TABLE, gain(*(cvkit.cross_validate(each, cvkit.simulate()) for each in formulas))
    no_support = cvkit.cross_validate("y ~ x1 + x2", mine)
    yield "You dropped x3, which is support. Overtime is x2.", gain(a, no_support)


EXERCISES = [drop_of_b, range_of_b, overtime]
