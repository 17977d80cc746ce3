"""Repeat the analysis: python rerun.py

If the data file has moved, give its path: python rerun.py PATH
"""

# The report was computed with:
#   Python 3.11.7
#   cvkit-course 0.1.0
#   numpy 2.4.6
#   pandas 3.1.2
#   scipy 1.17.1
#   formulaic 1.2.2

import sys
from pathlib import Path

import cvkit

file = Path(__file__).resolve().parent / '../ankieta.csv'
if len(sys.argv) > 1:
    file = Path(sys.argv[1])
if not file.is_file():
    sys.exit(f"The data are not at {file}. Give their path: python rerun.py PATH")

analysis = cvkit.Analysis(
    file,
    sha256='92cf5b4b9e1abaa19a89f1f782b4ebb20afe3b55aff1d9beab73705afe59bae2',
    models={
        'A': '`Identyfikacja partyjna` ~ `Wiek (lata)`',
        'B': '`Identyfikacja partyjna` ~ .',
        'C': cvkit.Lasso(formula='`Identyfikacja partyjna` ~ . - Głos', rule='min', inner=10),
    },
    cv=cvkit.KFold(k=5, repeats=2, seed=1, groups='Ośrodek'),
    impute=True,
)

sys.stdout.reconfigure(encoding="utf-8")
try:
    results = analysis.run()
except cvkit.InputError as error:
    sys.exit(str(error))
print("", results, "", results.report('en'), sep="\n")
