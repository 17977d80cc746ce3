"""Several classes as yes/no outcomes, each against the rest, so that their AUCs pool alike."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cvkit._engine.log import Log
from cvkit.core.loop import HeldOut
from cvkit.outcomes.yes_no import YesNo


def against_rest(held_out: HeldOut) -> Iterator[HeldOut]:
    sample, splits, averages = held_out.sample, held_out.splits, {}
    if splits.clustered:  # unless a fit left its own, its averages are the baseline's
        averages = {i: sample.kind.baseline(sample.y[each.train]) for i, each in enumerate(splits)}
        averages |= held_out.log.averages
    layout = replace(sample.layout, kind=YesNo())
    for j in range(len(sample.kind.columns)):
        yield replace(
            held_out,
            sample=replace(sample, y=1.0 * (sample.y == j), layout=layout),
            predictions=held_out.predictions[..., j],
            log=Log(averages={i: np.take(each, j) for i, each in averages.items()}),
        )
