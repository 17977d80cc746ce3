"""One description of an analysis, shared by the command, the form and the rerun script."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from cvkit._engine.errors import InputError, checks_options
from cvkit._engine.messages import Spelling, in_python
from cvkit._engine.names import show
from cvkit._engine.options import CV, ModelLike
from cvkit.core.validate import compare
from cvkit.results.comparison import Comparison


@checks_options
@dataclass(frozen=True)
class Analysis:
    """A file, how to read it, and the models to compare on it.

    - `file`: the path of any file that `read_table` reads.
    - `models`: `{name: model}`, as for `compare`.
    - `cv`: a splitter, or a number of folds. The default is 10 folds, repeated 50 times, seed 1.
    - `reading`: options of `read_table`, such as `{"missing": [99]}`. By default, none.
    - `groups`, `impute`, `event`, `trust`, `n_jobs`: as for `compare`. By default
      incomplete rows are dropped, and one process does the work.
    - `sha256`: if given, a file with any other checksum is refused.
    - `spelling`: how the printed account writes a setting; the command gives its own.

    `run()` gives the comparison, and `save(folder)` writes the report.

    >>> import cvkit
    >>> file = cvkit.datasets.FOLDER / "burnout.csv"
    >>> both = cvkit.Analysis(file, {"A": "y ~ x1 + x2 + x3", "B": "y ~ ."}).run(quiet=True)
    >>> both.summary().r2.round(2).to_dict()
    {'A': 0.21, 'B': 0.12}
    """

    file: str | Path
    models: Mapping[str, ModelLike]
    cv: CV = None
    _: KW_ONLY
    reading: Mapping[str, Any] = field(default_factory=dict)
    groups: str | bool | None = None
    impute: bool = False
    event: object = None
    trust: Sequence[str] = ()
    n_jobs: int | None = None
    sha256: str | None = None
    spelling: Spelling = field(default=in_python, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.file, str | Path):
            raise InputError(
                f"An analysis starts from a file's path, but this is a {type(self.file).__name__}. "
                "Save the table to a file, or use cvkit.compare."
            )

    def run(self, *, quiet: bool = False) -> Comparison:
        """Read the file, say what was read unless `quiet`, and compare the models."""
        return self._compare(self._read(quiet))

    def save(
        self, folder: str | Path, lang: str = "en", *, overwrite: bool = False, quiet: bool = False
    ) -> Comparison:
        """Run, and write the report, figure, predictions and a rerun script into `folder`.

        The files are report.docx, figure.png, figure.svg, references.bib, folds.csv,
        predictions.csv and rerun.py. `lang` is "en", "pl" or "ja". The folder is made if need be.
        Files from an earlier run are replaced only with `overwrite`. No other file is touched,
        and a failed run changes nothing.

        The script can hold formulas, `Model` without an estimator, `Ridge`, `Lasso`, `Forest`,
        and cvkit's splitters with a whole number or an unused `RRandom` as seed. Anything else is
        refused before the models are fitted.
        """
        from cvkit.app.folder import check_folder, write_folder
        from cvkit.app.rerun import rerun_script
        from cvkit.reporting.language import Language

        # Whatever can be refused is refused before the long wait.
        Language(lang)
        folder = Path(folder).expanduser().resolve()
        check_folder(folder, Path(self.file).expanduser(), overwrite)
        data = self._read(quiet)
        script = rerun_script(vars(self), data.attrs["cvkit_source"], folder, lang)
        results = self._compare(data)
        write_folder(results, data, script, folder, lang, overwrite)
        return results

    def _read(self, quiet: bool) -> pd.DataFrame:
        from cvkit.reading import read_table

        data = read_table(self.file, **{**self.reading, "quiet": True})
        if not self.reading.get("quiet", quiet):
            show(data.attrs["cvkit_read"].worded(self.spelling))
        found = data.attrs["cvkit_source"]["sha256"]
        if self.sha256 not in (None, found):
            raise InputError(
                f"The file must be the one that was analysed, but {Path(self.file).name!r} has "
                f"changed: its SHA-256 checksum is {found}, not {self.sha256}. Use the original, "
                "or leave out sha256 to analyse this one."
            )
        return data

    def _compare(self, data: pd.DataFrame) -> Comparison:
        return compare(
            self.models,
            data,
            self.cv,
            groups=self.groups,
            impute=self.impute,
            event=self.event,
            trust=self.trust,
            n_jobs=self.n_jobs,
        )
