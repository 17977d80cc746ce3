"""How often does a 95% interval hold the truth? Writes data/coverage.csv.

The truth is the score of each study's own final model on very many new rows.
"""

import argparse
from functools import partial

import numpy as np
import pandas as pd

import cvkit
from cvkit.core.pooling import score_once

from .populations import POPULATIONS, Population

NEW_ROWS = 40_000
FILE = cvkit.datasets.FOLDER / "coverage.csv"


def one_study(population: Population, rng: np.random.Generator) -> dict[str, float]:
    data, everybody = population.draw(population.n, rng), population.draw(NEW_ROWS, rng)
    options = {"trust": list(data), "groups": False} | population.options

    def truth(result: cvkit.Result | cvkit.External) -> pd.Series:
        predicted = result.final_model.predict(everybody).dropna()  # a first day has no lag
        y = everybody.y[predicted.index].to_numpy(float)
        return score_once(result.sample.kind, y, predicted.to_numpy())

    if population.external:
        new = population.draw(population.external, rng)
        result = cvkit.external_validate(population.model, data, new, **options)
        table = result.interval().assign(truth=truth(result))
    else:
        small = cvkit.Model("y ~ x1", outcome=getattr(population.model, "outcome", None))
        both = cvkit.compare({"small": small, "large": population.model}, data, **options)
        true, gain = truth(both["large"]), both.gains().iloc[0]
        table = both["large"].interval().assign(truth=true)
        true_gain = (true - truth(both["small"]))[gain.score]
        table.loc["gain"] = [gain.estimate, gain.low, gain.high, true_gain]
    return table.astype(float).stack().to_dict()


def coverage(population: Population, studies: int, n_jobs: int | None = None) -> pd.DataFrame:
    """A row for each score. The ideal width is that of the middle 95% of (estimate − truth)."""
    seed = 100 + POPULATIONS.index(population)
    runs = cvkit.study(partial(one_study, population), studies, seed=seed, n_jobs=n_jobs)
    rows = {}
    for score in dict.fromkeys(score for score, _ in runs):
        given = runs[[(score, end) for end in ("estimate", "low", "high", "truth")]].dropna()
        estimate, low, high, truth = given.to_numpy().T
        if len(given) >= studies / 4:
            ideal = np.ptp(np.quantile(estimate - truth, [0.025, 0.975]))
            held = np.mean((low <= truth) & (truth <= high))
            rows[score] = [len(given), held, np.mean(high - low) / ideal]
    return pd.DataFrame.from_dict(rows, "index", columns=["studies", "coverage", "width"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only print the populations with one of these")
    parser.add_argument("--studies", type=int, default=600)
    given, tables = parser.parse_args(), {}
    for each in POPULATIONS:
        if not given.words or any(word in f"{each.name} n={each.n}" for word in given.words):
            table = tables[each.name, each.n] = coverage(each, int(given.studies * each.effort), -1)
            cells = (
                f"{row.Index} {row.coverage:.0%} ×{row.width:.2f}" for row in table.itertuples()
            )
            print(f"{each.name}, n={each.n}:", ", ".join(cells), flush=True)
    if not given.words:
        pd.concat(tables, names=["population", "n", "score"]).round(4).to_csv(FILE)


if __name__ == "__main__":
    main()
