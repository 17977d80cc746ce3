"""The subject itself. Read the files in this order:

1. `folds`: which rows train, and which are tested. `splits` only keeps the answer.
2. `loop`: fit to the one, and predict the other.
3. `scores`: how good some predictions are.
4. `pooling`: which predictions are scored together.
5. `validate`: those four steps as `cross_validate`.
6. `bootstrap` and `external`: two other ways to judge a model.

`cvkit.outcomes` says which scores and which default model go with each kind of outcome: least
squares for a number, and logistic regression for yes/no.

This is the code that runs with `shortcut=False`. By default, `cvkit._engine` gets the same answers
by faster algebra where it can, and each such shortcut is tested against this code.
"""
