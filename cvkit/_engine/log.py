"""What is kept of the fits in the loop, beside their predictions."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from cvkit._engine.errors import InputError
from cvkit._engine.formulas.sample import Sample
from cvkit.core.splits import Split, Splits
from cvkit.models.fit import Fit
from cvkit.models.model import Model


@dataclass
class Log:
    """Of one fit, or added up over many."""

    warnings: Counter[str] = field(default_factory=Counter)
    kept: Counter[str] = field(default_factory=Counter)
    penalties: list[float] = field(default_factory=list)
    guessed: int = 0  # predictions that needed an effect which training could not show
    averages: dict[int, float] = field(default_factory=dict)  # a fit's mean on its training rows

    @classmethod
    def of(cls, fit: Fit, model: Model, training: Sample, splits: Splits, number: int) -> "Log":
        kept, penalties = (
            fit.kept if model.selects else (),
            [fit.tuning.penalty] if fit.tuning else [],
        )
        log = cls(Counter(fit.warnings), Counter(kept), penalties, len(fit.guessed))
        by_shares = training.kind.shape and model.is_ordinary  # as under the shortcut
        if splits.clustered and "auc" in training.kind.scores and not by_shares:
            log.averages[number] = fit.predict_sample(training).mean(axis=0)
        return log

    def add(self, other: "Log") -> None:
        self.warnings.update(other.warnings)
        self.kept.update(other.kept)
        self.penalties += other.penalties
        self.guessed += other.guessed
        self.averages |= other.averages

    def check(self, model: Model, splits: Splits) -> None:
        """Refuse a score that would depend mostly on how the columns happen to be coded."""
        if self.guessed and self.guessed > np.sum(splits.folds >= 0) / 2:
            raise InputError(
                f"Training rows must show each effect, but most predictions of {model.formula!r} "
                "need one that they do not, as when each left-out site has its own dummy column. "
                "Leave such columns out, or use one column of categories in their place."
            )

    def notes(self, fits: int) -> list[str]:
        common = self.warnings.most_common()
        notes = [f"{text} (in {count:,} of {fits:,} fits)." for text, count in common[:5]]
        return notes + [f"There are {len(common) - 5:,} more such notes."] * (len(common) > 5)


@contextmanager
def naming_the_fold(model: Model, split: Split) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise InputError(
            f"{model.formula!r} failed in fold {split.fold + 1} of repeat {split.repeat + 1}: ",
            getattr(error, "message", str(error)),
        ) from error
