"""`cvkit compare`: its options, and what it prints."""

import argparse
import json
import math
import sys
import textwrap
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

from cvkit._engine import survival
from cvkit._engine.display import format_number
from cvkit._engine.errors import InputError
from cvkit._engine.messages import worded
from cvkit.app.command.settings import as_analysis
from cvkit.app.command.spelling import as_option
from cvkit.outcomes import KINDS
from cvkit.reporting import LANGUAGES
from cvkit.results.comparison import Comparison

EXAMPLES = """examples:
  Two models, 10 folds repeated 50 times, and a report in a folder:
    cvkit compare survey.sav "A=y ~ age" "B=y ~ age + income" --out report
  Least squares beside LASSO, on all the other columns:
    cvkit compare survey.csv "A=y ~ ." "B=y ~ ." --lasso B
  A random forest, in a first quick look, and which predictors it leans on:
    cvkit compare survey.csv "A=y ~ age + income" --forest A --k 3 --repeats 1 --importance
  Leave out one site at a time; 99 means no answer; write in Polish:
    cvkit compare survey.xlsx "y ~ age" --k loo --groups site --missing 99 --lang pl
  Always predict the next 12 dates from the 60 before:
    cvkit compare diary.csv "mood ~ sleep" --time date --window sliding --train 60 --test 12
  A mixed model, scored on new people (with --groups none, on new rows of known people):
    cvkit compare panel.csv "mood ~ sleep + (1 | person)"
  Forecast each person's next day from the day before:
    cvkit compare panel.csv "mood ~ lag(mood) + sleep" --time day --test 1 --groups person
  A name with spaces or signs goes in backticks (and single quotes, except in cmd.exe):
    cvkit compare survey.csv 'y ~ `Age (years)`'
"""


class Once(argparse.Action):
    """Store a value, but refuse a second, different one instead of forgetting the first."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if (earlier := getattr(options, self.dest)) not in (None, value):
            raise InputError(f"{flag} takes one value, but got {earlier} and {value}. Keep one.")
        setattr(options, self.dest, value)


def kind_name(text: str) -> str:
    try:
        survival.check_kind(text)
    except InputError as error:  # argparse shows the words of no other error
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def add_parser(commands: Any) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(
        "compare",
        help="compare models on your own file",
        usage='cvkit compare FILE "NAME=FORMULA" ["NAME=FORMULA" ...] [options]',
        description="Cross-validate models on the same rows and splits, and write up the result.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.register("action", None, Once)
    parser.add_argument("file", metavar="FILE", help="a CSV, TSV, Excel or SPSS file")
    parser.add_argument(
        "models", metavar="NAME=FORMULA", nargs="+", help='such as "A=y ~ x1"; NAME= is optional'
    )
    each: dict[str, Any] = {"action": "append", "default": []}

    add = parser.add_argument_group("folds").add_argument
    add("--k", metavar="N|loo", help="the number of folds (10), or loo for leave-one-out")
    add("--repeats", metavar="N", type=int, help="how many times to split afresh (50)")
    add("--seed", metavar="N", type=int, help="fixes the random splits (1)")
    add("--groups", metavar="COLUMN", help="who gave each row (whole in folds); none if no need")
    add("--strata", metavar="COLUMN", help="balance this column over the folds")

    add = parser.add_argument_group("time windows, in place of folds").add_argument
    add("--time", metavar="COLUMN", help="train on earlier times, and test on later ones")
    add("--window", choices=["expanding", "sliding"], help="the training set's kind (expanding)")
    add("--test", metavar="N", type=int, help="distinct times in each test set")
    add("--train", metavar="N", type=int, help="distinct times in the first training set")
    add("--gap", metavar="N", type=int, help="times to skip between training and test (0)")

    add = parser.add_argument_group("models (each step is learned inside the loop)").add_argument
    add("--ridge", metavar="NAME", help="give this model a tuned ridge penalty", **each)
    add("--lasso", metavar="NAME", help="give this model a tuned LASSO penalty", **each)
    add("--forest", metavar="NAME", help="fit this model as a random forest", **each)
    add("--select", metavar="NAME=N", help="keep this model's N best predictors", **each)
    add("--impute", action="store_true", help="fill in missing predictors, to keep their rows")
    kinds = f"the kind of outcome (detected): {', '.join(KINDS)}"
    add("--outcome", metavar="KIND", choices=list(KINDS), type=kind_name, help=kinds)
    add("--event", metavar="VALUE", help="the value of a yes/no outcome to predict")

    reading = parser.add_argument_group("reading the file (detected, unless given)")
    add = reading.add_argument
    add("--missing", metavar="[COLUMN=]CODE", help="a code for no answer; repeatable", **each)
    add("--type", metavar="COLUMN=TYPE", help="number, category, date or text; repeatable", **each)
    add("--trust", metavar="COLUMN", help="use it as it is, unchecked; repeatable", **each)
    add("--encoding", metavar="NAME", help="such as utf-8, cp1250 or cp932")
    add("--separator", metavar="SIGN", help='such as ";" or tab')
    add("--decimal", metavar="SIGN", help="the decimal mark: . or ,")
    add("--header", metavar="ROW", type=int, help="the row that holds the column names")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--day-first", action="store_true", help="01/02/2024 is 1 February")
    add("--month-first", action="store_true", help="01/02/2024 is January 2")

    add = parser.add_argument_group("output").add_argument
    add("--lang", choices=list(LANGUAGES), help="the language of the write-up (en)")
    add("--out", metavar="DIR", help="write a Word report, figure, predictions and rerun script")
    add("--overwrite", action="store_true", help="replace an earlier report's files in DIR")
    add("--importance", action="store_true", help="show which predictors each model leans on")
    add("--json", action="store_true", help="print the scores as JSON, and nothing else")
    add("--jobs", metavar="N", type=int, help="processes that share the refits (1); -1 for all")
    return parser


def run(options: argparse.Namespace) -> int:
    analysis, lang = as_analysis(options), options.lang or "en"
    with redirect_stdout(sys.stderr if options.json else sys.stdout):
        if options.out is None:
            results = analysis.run()
        else:
            results = analysis.save(options.out, lang, overwrite=options.overwrite)
        results.interval()  # which may add a note
        results = replace(results, notes=[worded(note, as_option) for note in results.notes])
        if not options.json:
            print("", results.lead(), "", results, "", results.report(lang), sep="\n")
        if options.importance and not options.json:
            for name, result in results.items():
                table = result.importance()
                print(
                    f"\nImportance in model {name}",
                    table.to_string(float_format=format_number),
                    textwrap.fill(table.attrs["note"], 80),
                    sep="\n",
                )
        if options.out is not None:
            print(f"\nThe report is in {options.out}")
    if options.json:
        print(_as_json(results, options.lang, options.importance))
    return 0


def _as_json(results: Comparison, lang: str | None, importance: bool) -> str:
    intervals = {name: result.interval() for name, result in results.items()}
    answer = {
        "n": results.n,
        "intervals": {name: _plain(table).to_dict("index") for name, table in intervals.items()},
        "interval_methods": {name: table.attrs["method"] for name, table in intervals.items()},
        "gains": _plain(results.gains().reset_index()).to_dict("records"),
        "models": {n: _plain(r.scores.mean(skipna=False)).to_dict() for n, r in results.items()},
        "notes": results.notes,
    }
    if (first := next(iter(results.values()))).horizon:
        answer["horizon"] = first.horizon
    if first.forecast_baselines is not None:
        answer["forecast_baselines"] = _plain(first.forecast_baselines).to_dict("index")
    if importance:
        tables = {name: result.importance() for name, result in results.items()}
        answer["importance"] = {name: _plain(t).to_dict("index") for name, t in tables.items()}
        answer["notes"] = [*results.notes, *dict.fromkeys(t.attrs["note"] for t in tables.values())]
    if lang:
        answer["report"] = results.report(lang)
    return json.dumps(answer, indent=2, allow_nan=False)


def _plain(table: Any) -> Any:
    """JSON has null, but no NaN or infinity."""
    return table.astype(object).where(table.notna() & ~table.isin([math.inf, -math.inf]), None)
