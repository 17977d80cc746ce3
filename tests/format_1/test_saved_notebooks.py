"""`notebooks.json` holds the code cells of release 0.1.0's chapters, as students saved them."""

import json
from pathlib import Path

import pytest

from tools import ROOT

CHAPTERS = json.loads(Path(__file__).with_name("notebooks.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_saved_chapter_still_runs(name, monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "notebooks")
    monkeypatch.setenv("CVKIT_BOOK", "1")  # no live widgets
    scope = {}
    for cell in CHAPTERS[name]:
        exec(cell, scope)
    assert "not answered yet" in capsys.readouterr().out
