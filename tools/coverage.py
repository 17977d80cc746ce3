"""The tables of book/reference/intervals.md, from what `python run.py coverage` found."""

import pandas as pd

from cvkit.datasets import FOLDER

NUMBER = {"r2": "R²", "gain": "Gain", "mse": "MSE", "mae": "MAE"}
YES_NO = {"auc": "AUC", "gain": "Gain", "brier": "Brier", "log_loss": "Log loss"}
CALIBRATION = {"slope": "Slope", "intercept": "Intercept"}
OTHERS = {"deviance": "Deviance", "mse": "MSE", "rps": "RPS"} | YES_NO
LEAST, WIDEST = 0.9, 1.4


def tables() -> str:
    found = pd.read_csv(FOLDER / "coverage.csv").set_index(["population", "n", "score"])
    cells = pd.Series([_cell(row.coverage, row.width) for row in found.itertuples()], found.index)
    wide = cells.unstack(sort=False)
    calibrated = wide.intercept.notna()  # counts, classes and ordered answers have no such score
    parts = [
        _markdown(wide.loc[rows, list(names)].rename(columns=names))
        for rows, names in [
            (calibrated & wide.r2.notna(), NUMBER | CALIBRATION),
            (calibrated & wide.auc.notna(), YES_NO | CALIBRATION),
            (~calibrated, OTHERS),
        ]
    ]
    key = (
        f"Bold marks a coverage below {LEAST:.0%}, or a width above {WIDEST}. "
        "RMSE has the coverage of MSE. "
        "A dash marks a score that does not apply, or that most studies lacked, as a weak model "
        "lacks a slope."
    )
    return "\n\n".join([*parts, key])


def alarms() -> str:
    found = pd.read_csv(FOLDER / "alarms.csv", index_col="population")
    shown = found.assign(rate=found.rate.map("{:.1%}".format))
    return _markdown(shown.set_axis(["Studies", "False alarms"], axis=1))


def _cell(coverage: float, width: float) -> str:
    text = f"{coverage:.0%} ×{width:.1f}"
    return f"**{text}**" if coverage < LEAST or width > WIDEST else text


def _markdown(table: pd.DataFrame) -> str:
    table = table.fillna("–").reset_index().rename(columns={"population": "Population"})
    rows = [list(table), ["---", *["--:"] * (table.shape[1] - 1)], *table.astype(str).to_numpy()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
