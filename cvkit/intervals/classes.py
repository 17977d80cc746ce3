"""The shares of scores for several classes, whose predictions have one more axis: the class."""

import numpy as np
from scipy.special import expit

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.calibration import log_odds
from cvkit.intervals.shares import Shares, of_auc
from cvkit.outcomes.class_scores import LOSSES, indicators


def of_classes(name: str, y: Floats, predicted: Floats, alike: Ints | None) -> Shares:
    if name in LOSSES:
        return Shares(float(LOSSES[name](y, predicted).mean()), lambda p: LOSSES[name](y, p))
    aucs = {int(j): of_auc(1.0 * (y == j), predicted[:, int(j)], alike) for j in np.unique(y)}
    return Shares(
        float(np.mean([each.score for each in aucs.values()])),
        lambda p: np.mean([each.of(p[..., j]) for j, each in aucs.items()], axis=0),
    )


def levelled_classes(predictions: Floats, baseline: Floats, y: Floats) -> Floats:
    """Each class against the rest, without what leaving a fold out does to that class's share."""
    overall = indicators(y, predictions).mean(axis=0)
    shift = np.clip(log_odds(baseline) - log_odds(overall), -3, 3)
    return expit(np.round(log_odds(predictions) - shift, 7))
