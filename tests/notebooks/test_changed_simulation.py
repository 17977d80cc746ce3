"""The checks can fail: change the simulation in a copy of the package, and both of them do."""

import os
import shutil
import subprocess
import sys

import pytest

from tools import ROOT

CHAPTER = "04-worked-example.ipynb"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("COEFFICIENTS = (0.5, 0.2, -0.4)", "COEFFICIENTS = (0.5, 0.3, -0.4)"),
        ("SEED = 189", "SEED = 190"),
    ],
    ids=["coefficient", "seed"],
)
def test_reproduce_and_nbval_both_fail(tmp_path, before, after):
    for folder in ("cvkit", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "notebooks" / CHAPTER, tmp_path)
    simulation = tmp_path / "cvkit" / "simulation.py"
    source = simulation.read_text(encoding="utf-8")
    assert before in source
    simulation.write_text(source.replace(before, after), encoding="utf-8")

    def python(*arguments):
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    reproduce = python("-c", "from cvkit.app.command import main; exit(main())", "reproduce")
    assert (reproduce.returncode, reproduce.stderr) == (1, "")  # A mismatch, and not a crash.

    nbval = python("-m", "pytest", "-x", "--nbval", "--nbval-current-env", CHAPTER)
    assert nbval.returncode == 1
    assert "Cell outputs differ" in nbval.stdout
