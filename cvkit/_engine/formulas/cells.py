"""Combinations of levels, in an interaction of factors, that a training set lacks.

What least squares predicts there would depend on the coding. Like an unseen level, such a cell
gets the average over the known ones, weighted by their training counts.
"""

from collections.abc import Iterator

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.formulas.sample import Sample

Names = tuple[str, ...]


def known_cells(training: Sample) -> dict[Names, tuple[Floats, Floats]]:
    """For each set of interacting factors: the combinations that occur, and their shares."""
    factors, known = training.layout.booleans.union(training.layout.levels), {}
    for term in training.layout.formula.terms:
        plain = [each for each in term if each.is_plain]
        names = tuple(v.columns[0] for v in plain if v.is_factor or v.columns[0] in factors)
        if len(names) > 1:
            cells, counts = np.unique(_values(training, names), axis=0, return_counts=True)
            known[names] = cells, counts / len(training)
    return known


def empty_cells(sample: Sample, names: Names, cells: Floats) -> Iterator[tuple[int, str]]:
    """The rows whose levels are each known but never met together, with a label for each."""
    values, levels = _values(sample, names), sample.layout.levels
    ids = np.unique(np.vstack([cells, values]), axis=0, return_inverse=True)[1].ravel()
    for row in np.flatnonzero(~np.isin(ids[len(cells) :], ids[: len(cells)])).tolist():
        if (cells == values[row]).any(axis=0).all():
            pairs = zip(names, values[row], strict=True)
            labels = [str(levels[n][int(v)]) if n in levels else f"{v:g}" for n, v in pairs]
            yield row, ":".join(labels)


def in_each_cell(sample: Sample, row: int, names: Names, cells: Floats) -> Sample:
    """Copies of one row, placed in each of the cells."""
    copies = sample.take(np.full(len(cells), row))
    copies.values[:, [sample.layout.position[name] for name in names]] = cells
    return copies


def _values(sample: Sample, names: Names) -> Floats:
    return np.column_stack([sample.column(name) for name in names])
