"""Write an analysis into a folder: all of its files, or none."""

import os
import tempfile
from pathlib import Path

import pandas as pd

from cvkit._engine.errors import InputError, listed
from cvkit._engine.messages import Fix
from cvkit.app.rows import write_rows
from cvkit.reporting.text import DOCUMENTS
from cvkit.results.comparison import Comparison

FILES = (*DOCUMENTS, "folds.csv", "predictions.csv", "rerun.py")


def check_folder(folder: Path, source: Path, overwrite: bool) -> None:
    """Refuse a folder that cannot be written to, or where writing would lose something."""
    place = _nearest_existing(folder)
    if not place.is_dir() or not os.access(place, os.W_OK | os.X_OK):
        cause = "is read-only" if place.is_dir() else "is a file"
        raise InputError(f"The report needs a folder, but {place} {cause}. Choose another.")
    taken = [folder / name for name in FILES if os.path.lexists(folder / name)]
    for path in taken:
        if path.is_dir() or (path.exists() and source.exists() and path.samefile(source)):
            what = "a folder" if path.is_dir() else "your data"
            raise InputError(f"The report would replace {path}, which is {what}. Save elsewhere.")
    if taken and not overwrite:
        raise InputError(
            f"Nothing is replaced unasked, but {folder} already holds "
            f"{listed((path.name for path in taken), most=len(FILES))}. Choose another folder.",
            Fix("Or use {}.", "overwrite", True),
        )


def write_folder(
    results: Comparison, data: pd.DataFrame, script: str, folder: Path, lang: str, overwrite: bool
) -> None:
    """Write everything out of sight, on the same disk, and only then move it into place."""
    from cvkit.reporting.documents import write_documents

    try:
        with tempfile.TemporaryDirectory(prefix=".cvkit-", dir=_nearest_existing(folder)) as hidden:
            new = Path(hidden, "new")
            new.mkdir()
            write_documents(results, new, lang)
            write_rows(results, data, new, lang)
            (new / "rerun.py").write_text(script, encoding="utf-8")
            # A run can take minutes, and files may have appeared meanwhile.
            check_folder(folder, Path(data.attrs["cvkit_source"]["path"]), overwrite)
            if folder.exists():
                _swap(new, folder, old=Path(hidden))
            else:
                folder.parent.mkdir(parents=True, exist_ok=True)
                new.rename(folder)
    except OSError as error:
        raise InputError(
            f"The report could not be written to {folder}: {error.strerror or error}. Nothing was "
            "changed. Close its files in Word and Excel, or choose another folder."
        ) from error


def _swap(new: Path, folder: Path, old: Path) -> None:
    """Move the old files out and the new ones in. If one is stuck, as in Word, move all back."""
    moves = [(folder / name, old / name) for name in FILES if os.path.lexists(folder / name)]
    moves += [(new / name, folder / name) for name in FILES]
    done = []
    try:
        for start, end in moves:
            start.rename(end)
            done.append((start, end))
    except BaseException:
        for start, end in reversed(done):
            end.rename(start)
        raise


def _nearest_existing(folder: Path) -> Path:
    return next((path for path in (folder, *folder.parents) if os.path.lexists(path)), folder)
