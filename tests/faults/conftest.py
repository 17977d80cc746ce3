"""One table, taken through the function, the command and the form."""

import json
import re

import pandas as pd
import pytest

import cvkit
from cvkit.app.command import main
from cvkit.app.form.form import Form
from tests.app.test_form import FILES, upload


@pytest.fixture
def survey():
    """y ~ . scores .308 on this."""
    return pd.read_csv(FILES / "clean.csv").dropna()[["selfLR", "age", "income", "y"]]


@pytest.fixture
def saved(tmp_path):
    def saved(table):
        text = table if isinstance(table, str) else table.to_csv(index=False)
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return tmp_path / "table.csv"

    return saved


@pytest.fixture(params=["function", "command", "form"])
def run(request, saved, capsys):
    """Predict y from all the other columns. Gives R² (None if stopped) and all that was said."""

    def function(table):
        try:
            result = cvkit.cross_validate("y ~ .", pd.read_csv(saved(table)))
        except cvkit.InputError as error:
            return None, str(error)
        return result.scores.r2.mean(), " ".join(result.notes)

    def command(table):
        status = main(["compare", str(saved(table)), "y ~ .", "--json"])
        out, err = capsys.readouterr()
        return (None, err) if status else (json.loads(out)["models"]["A"]["r2"], out + err)

    def form(table):
        form = Form()
        upload(form, "table.csv", saved(table).read_bytes())
        form.outcome.value, picker = "y", form.models.children[0]
        picker.add_all()
        form.run()
        said = form.was_read.value + picker.note.value + form.result.value
        score = re.search(r"R², CV pooled</th>\s*<td>(.*?)<", said)
        return score and float(score[1]), said.replace("&#x27;", "'")

    return {"function": function, "command": command, "form": form}[request.param]
