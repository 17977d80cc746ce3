"""A short script that repeats an analysis. Users' text enters it only through `repr`."""

import math
import os
import platform
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import fields, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from cvkit._engine.errors import InputError
from cvkit._engine.questions import keeping_people_whole
from cvkit._engine.rrandom import RRandom
from cvkit._engine.seeds import DEFAULT_SEED
from cvkit.models.choose import as_model
from cvkit.models.forest import Forest
from cvkit.models.model import Model
from cvkit.models.penalized import Lasso, Ridge
from cvkit.splitting.choose import as_splitter
from cvkit.splitting.folds import GivenFolds, KFold, LeaveOneOut
from cvkit.splitting.holdout import Holdout
from cvkit.splitting.windows import ExpandingWindow, SlidingWindow

PACKAGES = ("cvkit-course", "numpy", "pandas", "scipy", "formulaic", "scikit-learn")
MODELS = (Model, Ridge, Lasso, Forest)
SPLITTERS = (KFold, LeaveOneOut, GivenFolds, Holdout, SlidingWindow, ExpandingWindow)

SCRIPT = '''\
"""Repeat the analysis: python rerun.py

If the data file has moved, give its path: python rerun.py PATH
"""

# The report was computed with:
{versions}

import sys
from pathlib import Path

import cvkit

file = Path(__file__).resolve().parent / {path}
if len(sys.argv) > 1:
    file = Path(sys.argv[1])
if not file.is_file():
    sys.exit(f"The data are not at {{file}}. Give their path: python rerun.py PATH")

analysis = cvkit.Analysis(
    file,
{settings}
)

sys.stdout.reconfigure(encoding="utf-8")
try:
    results = analysis.run()
except cvkit.InputError as error:
    sys.exit(str(error))
print("", results.lead(), "", results, "", results.report({lang}), sep="\\n")
'''


def rerun_script(
    analysis: Mapping[str, Any], source: Mapping[str, Any], folder: Path, lang: str
) -> str:
    """The text, from an `Analysis`'s fields. `source` is the reader's record of the file."""
    # Defaults are spelt out, so that the script means the same if they ever change.
    splitter: Any = as_splitter(analysis["cv"], analysis["groups"] or None)
    models = [as_model(m) for m in analysis["models"].values() if isinstance(m, str | Model)]
    splitter = keeping_people_whole(splitter, models, analysis["groups"])
    if getattr(splitter, "seed", 0) is None:
        splitter = replace(splitter, seed=DEFAULT_SEED)
    settings = {
        "sha256": source["sha256"],
        "reading": source["options"] or None,
        "models": analysis["models"],
        "cv": splitter,
        "groups": False if analysis["groups"] is False else None,
        "trust": analysis["trust"] or None,
        "impute": analysis["impute"] or None,
        "event": analysis["event"],
    }
    versions = {"Python": platform.python_version()} | {name: version(name) for name in PACKAGES}
    return SCRIPT.format(
        versions="\n".join(f"#   {name} {number}" for name, number in versions.items()),
        path=repr(_seen_from(folder, Path(analysis["file"]).expanduser())),
        settings="\n".join(
            _line(name, each) for name, each in settings.items() if each is not None
        ),
        lang=repr(lang),
    )


def _seen_from(folder: Path, file: Path) -> str:
    """A relative path survives a move of both, and does not publish the user's folders."""
    file = file.parent.resolve() / file.name
    return (Path(os.path.relpath(file, folder)) if file.drive == folder.drive else file).as_posix()


def _line(name: str, value: Any) -> str:
    if name == "cv" and isinstance(getattr(value, "seed", None), RRandom):
        return f"    cv={_call(value, seed=_unused_stream(value.seed))},"
    if isinstance(value, Mapping) and value:
        items = "".join(f"        {_code(key)}: {_code(each)},\n" for key, each in value.items())
        return f"    {name}={{\n{items}    }},"
    return f"    {name}={_code(value)},"


def _code(value: Any) -> str:
    """Python source that rebuilds a setting."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, float) and not math.isfinite(value):
        return f"float({str(value)!r})"
    if value is None or type(value) in (str, int, float, bool):
        return repr(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_code, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_code(key)}: {_code(each)}' for key, each in value.items())}}}"
    if type(value) in (*MODELS, *SPLITTERS):
        return _call(value)
    raise _unscriptable(
        f"can hold formulas, cvkit's own models and splitters, column names and seeds, but not "
        f"this {type(value).__name__}."
    )


def _call(value: Any, **sources: str) -> str:
    """Source for a model or a splitter. `sources` has the settings that are already spelt out."""
    given = {each.name: getattr(value, each.name) for each in fields(value) if each.init}
    settings = [
        f"{name}={sources.get(name) or _code(setting)}"
        for name, setting in given.items()
        if setting is not None and setting is not False
    ]
    return f"cvkit.{type(value).__name__}({', '.join(settings)})"


def _unused_stream(stream: RRandom) -> str:
    """A stream moves on with use, and a script can only start it afresh."""
    if (deepcopy(stream).random(2) != RRandom(stream.seed).random(2)).any():
        raise _unscriptable(
            f"starts {stream} afresh, but this stream has already been drawn from, and would "
            f"give other folds. Make a new splitter with seed=cvkit.{stream}."
        )
    return f"cvkit.{stream}"


def _unscriptable(cause: str) -> InputError:
    return InputError(
        f"save() writes a rerun script, which {cause} For the Word report without a script, pass "
        "the result of run() to cvkit.reporting.documents.write_documents."
    )
