"""`report/` and `printed.txt` are as release 0.1.0 wrote them. Never write them afresh."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def scores(printed):
    """The rows of the table of scores, by their labels."""
    rows = re.findall(r"(?m)^(\S.*?|  \S.*?)((?: {2,}(?:-?[\d.]+|–)){3})$", printed)
    return {label.strip(): numbers.split() for label, numbers in rows}


def test_its_script_gives_the_same_numbers():
    script = [sys.executable, HERE / "report" / "rerun.py"]
    now = scores(subprocess.check_output(script, encoding="utf-8"))
    then = scores((HERE / "printed.txt").read_text(encoding="utf-8"))
    assert len(then) == 11 and now.items() >= then.items()
