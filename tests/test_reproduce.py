import shutil

import pandas as pd
import pytest
from sklearn.model_selection import KFold

from cvkit import datasets, reproduce
from cvkit.app import command


def test_the_command_shows_every_number_matching(capsys):
    assert command.main(["reproduce"]) == 0
    printed = capsys.readouterr().out
    ledger = pd.read_csv(datasets.FOLDER / "published.csv")
    assert ledger["id"].str.startswith("burnout.").sum() == 11
    assert f"{len(ledger)} of {len(ledger)} numbers match." in printed


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(datasets.FOLDER, tmp_path / "data")
    monkeypatch.setattr(datasets, "FOLDER", tmp_path / "data")
    return tmp_path / "data"


def test_one_wrong_last_digit_fails(folder, capsys):
    ledger = folder / "published.csv"
    ledger.write_bytes(ledger.read_bytes().replace(b",.284,", b",.283,"))
    assert command.main(["reproduce"]) == 1
    assert capsys.readouterr().out.count("MISMATCH") == 1


def test_computing_needs_neither_the_ledger_nor_the_stored_burnout_data(folder):
    (folder / "published.csv").unlink()
    (folder / "burnout.csv").unlink()
    assert reproduce.compute()["burnout.mean.A"] == pytest.approx(0.203, abs=5e-4)


def test_the_python_labs_folds_are_scikit_learns():
    ours = reproduce._scikit_learn_folds(392, k=10, seed=0).split(range(392))
    theirs = KFold(10, shuffle=True, random_state=0).split(range(392))
    assert [list(test) for _, test in ours] == [list(test) for _, test in theirs]
