"""Tuning: what a penalty does to the slopes, and to the scores."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

import cvkit
from cvkit._engine.arrays import Floats
from cvkit.course.chapters.ch07.population import TRUE_EQUATION
from cvkit.course.explorer import Explorer, Slider
from cvkit.plots.models import number
from cvkit.plots.style import GREEN, GREY, MARKS, Figure, key, legend, points
from cvkit.simulation import SEED

PENALTIES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2)
METHODS = {"ridge": cvkit.Ridge, "LASSO": cvkit.Lasso}
PREDICTORS = np.arange(1, 13)


@dataclass(frozen=True)
class Curves:
    """R² at every penalty, three ways, and the slopes at the one in `position`."""

    scores: dict[str, Floats]
    position: int
    slopes: Floats


def compute(penalty: float, method: str, people: int, sample: int) -> Curves:
    data = cvkit.simulate(n=people, seed=SEED + sample)
    model = METHODS[method]
    fits = [cvkit.fit(model("y ~ .", penalty=each), data) for each in PENALTIES]
    equations = np.array([fit.coefficients for fit in fits])
    table = data.to_numpy()
    y, X = table[:, 0], table[:, 1:]
    in_sample = ((y - equations[:, :1] - equations[:, 1:] @ X.T) ** 2).mean(axis=1)
    held_out = cvkit.fit(model("y ~ .", penalty=PENALTIES), data).tuning.errors[::-1]
    scores = {
        "in-sample": 1 - in_sample / y.var(),
        "cross-validated": 1 - held_out / y.var(),
        "truth": np.array([cvkit.true_r2(fit) for fit in fits]),
    }
    position = PENALTIES.index(penalty)
    return Curves(scores, position, equations[position, 1:])


def axes(figure: Figure) -> tuple[Axes, Axes]:
    top, bottom = figure.subplots(2, height_ratios=(2, 3))
    top.set(xlim=(0.4, 12.6), ylim=(-0.75, 0.85), ylabel="Slope")
    top.set_xticks(PREDICTORS, [f"x{j}" for j in PREDICTORS], size=11)
    bottom.set(xscale="log", xlim=(0.008, 2.5), ylim=(-0.3, 0.7), xlabel="Penalty", ylabel="R²")
    bottom.set_xticks(PENALTIES, [f"{penalty:g}" for penalty in PENALTIES])
    bottom.minorticks_off()
    for ax in (top, bottom):
        ax.axhline(0, color=GREY, linewidth=1)
    kinds = ("in-sample", "cross-validated", "truth")
    keys = [key(kind.capitalize(), **MARKS[kind]) for kind in kinds]
    bar = key("Fitted slope", color=GREEN, linewidth=7, solid_capstyle="butt")
    legend(figure, [bar, *keys], columns=4)
    return top, bottom


def draw(panels: tuple[Axes, Axes], result: Curves) -> None:
    top, bottom = panels
    top.bar(PREDICTORS, result.slopes, color=GREEN)
    points(top, PREDICTORS, TRUE_EQUATION[1:], **MARKS["truth"] | {"markersize": 4})
    penalty = PENALTIES[result.position]
    bottom.axvline(penalty, color=GREY, linewidth=1, linestyle=":")
    for kind, curve in result.scores.items():
        bottom.plot(PENALTIES, curve, color=MARKS[kind]["color"], linewidth=1.5)
        points(bottom, penalty, curve[result.position], **MARKS[kind])


def describe(result: Curves) -> str:
    fitted, held_out, true = (number(curve[result.position]) for curve in result.scores.values())
    best = PENALTIES[result.scores["cross-validated"].argmax()]
    return (
        f"The model keeps {np.count_nonzero(result.slopes)} of the 12 predictors. Its R² is "
        f"{fitted} in-sample, {held_out} cross-validated and {true} in truth. "
        f"Cross-validation would choose a penalty of {best:g}."
    )


explorer = Explorer(
    title="How strong should the penalty be?",
    controls=[
        Slider("penalty", "Penalty", PENALTIES, default=0.01),
        Slider("method", "Method", tuple(METHODS), default="LASSO"),
        Slider("people", "People", (40, 80, 320), default=80),
    ],
    compute=compute,
    axes=axes,
    draw=draw,
    describe=describe,
    samples=2,
    height=4.8,
)
