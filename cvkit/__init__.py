"""Learn cross-validation, and do it right.

Start with `cross_validate` and `compare`. Plotting and file code loads when first used.
"""

from importlib import import_module
from typing import Any

from . import datasets
from .analysis import Analysis
from .bootstrap import optimism
from .errors import InputError
from .external import external_validate
from .four_r2 import r2_table
from .learning import learning_curve
from .models.model import Model
from .models.penalized import Lasso, Ridge
from .names import quote
from .results.comparison import Comparison
from .results.result import Result
from .rrandom import RRandom
from .simulation import simulate, true_r2
from .splitting.folds import GivenFolds, KFold, LeaveOneOut
from .splitting.holdout import Holdout
from .splitting.windows import ExpandingWindow, SlidingWindow
from .studies import study
from .validate import compare, cross_validate, fit

_LAZY = {
    "plot_calibration": "plots",
    "plot_folds": "plots",
    "plot_repeats": "plots",
    "plot_scores": "plots",
    "read_table": "reading",
    "report": "reporting",
}
_SUBMODULES = ("course", "plots", "reproduce")

__all__ = [
    "Analysis",
    "Comparison",
    "ExpandingWindow",
    "GivenFolds",
    "Holdout",
    "InputError",
    "KFold",
    "Lasso",
    "LeaveOneOut",
    "Model",
    "RRandom",
    "Result",
    "Ridge",
    "SlidingWindow",
    "compare",
    "cross_validate",
    "datasets",
    "external_validate",
    "fit",
    "learning_curve",
    "optimism",
    "quote",
    "r2_table",
    "simulate",
    "study",
    "true_r2",
    *_LAZY,
]


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(f".{_LAZY[name]}", __name__), name)
    if name in _SUBMODULES:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'cvkit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *_SUBMODULES]
