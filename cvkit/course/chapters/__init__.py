"""The code behind the chapters, two files for each.

`chNN.py` has the simulations and figures that would clutter the notebook, and then its `explorer`.
`chNN_exercises.py` has `data(seed)`, the reader's practice table, and the list `EXERCISES`, which
checks the answers. The questions themselves are in the notebook.
"""

MODEL_A = "y ~ x1 + x2 + x3"  # the real predictors of `cvkit.simulate`
MODEL_B = "y ~ ."  # the same, plus noise
MODELS = {"A": MODEL_A, "B": MODEL_B}
