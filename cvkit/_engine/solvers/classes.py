"""Multinomial and proportional-odds regression by Newton's method, without a penalty.

Both likelihoods take many sets of coefficients at once, a row each, so the shortcut shares them.
`counts` says how often each set's training rows hold each row.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, softmax

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.solvers.linear import Basis, determined_basis
from cvkit._engine.solvers.logistic import MOST_STEPS, SETTLED

CLASS_SEPARATION = (
    "Separation: the predictors told some classes apart perfectly, for all rows or some, so "
    "ordinary slopes would be infinite. There each row also counted a little for every class"
)

Grams = Callable[[Floats], Floats]  # from rows of weights to each one's Q'WQ


def plain_grams(Q: Floats) -> Grams:
    return lambda weights: np.array([(Q.T * w) @ Q for w in weights])


class Multinomial:
    """Each class but the first has an equation, for its log odds against the first."""

    def __init__(
        self, Q: Floats, y: Ints, k: int, grams: Callable[[Floats], Grams] = plain_grams
    ) -> None:
        self.Q, self.y, self.k, self.grams = Q, y, k, grams(Q)
        self.is_class = 1.0 * (y == np.arange(1, k)[:, None])
        self.start = np.zeros((k - 1) * Q.shape[1])

    def equations(self, coefficients: Floats) -> Floats:
        """For each set, a row of Q's coefficients for each class but the first."""
        return coefficients.reshape(len(coefficients), self.k - 1, self.Q.shape[1])

    @staticmethod
    def probabilities(log_odds: Floats) -> Floats:
        return softmax(np.insert(log_odds, 0, 0, axis=-1), axis=-1)

    def derivatives(self, coefficients: Floats, counts: Floats) -> tuple[Floats, Floats]:
        """The gradient of the log likelihood, and the information."""
        sets, m, (n, p) = len(coefficients), self.k - 1, self.Q.shape
        log_odds = (coefficients.reshape(sets * m, p) @ self.Q.T).reshape(sets, m, n)
        chances = np.exp(np.minimum(log_odds, 700, out=log_odds), out=log_odds)
        chances /= 1 + chances.sum(axis=1, keepdims=True)
        residuals = (self.is_class - chances) * counts[:, None]
        information = np.empty((len(counts), m, p, m, p))
        for a in range(m):
            weighted = counts * chances[:, a]
            for b in range(a, m):
                block = self.grams(weighted * ((a == b) - chances[:, b]))
                information[:, a, :, b] = information[:, b, :, a] = block
        gradient = (residuals.reshape(-1, n) @ self.Q).reshape(len(counts), m * p)
        return gradient, information.reshape(len(counts), m * p, m * p)


class ProportionalOdds:
    """The log odds of each answer or a higher one share their slopes, and differ in intercept.

    With u and l for the log odds of this answer or more, and of the next or more, the chance of an
    answer is expit(u) × expit(−l) × (1 − exp(l − u)): two logistic terms, and one for the gap.
    """

    def __init__(
        self, Q: Floats, y: Ints, k: int, grams: Callable[[Floats], Grams] = plain_grams
    ) -> None:
        self.Q, self.y, self.k = Q, y, k  # the first column of Q is constant
        self.is_class = np.eye(k)[y]
        cuts = self.is_class * Q[0, 0]
        self.own, self.next = np.c_[cuts[:, 1:], Q[:, 1:]], np.c_[cuts[:, :-1], Q[:, 1:]]
        self.own_grams, self.next_grams = grams(self.own), grams(self.next)
        self.gaps = -np.diff(np.eye(k - 1, self.own.shape[1]), axis=0) * Q[0, 0]
        at_least = 1 - self.is_class.mean(axis=0).cumsum()[:-1]
        self.start = np.r_[logit(at_least) / Q[0, 0], np.zeros(Q.shape[1] - 1)]

    def equations(self, coefficients: Floats) -> Floats:
        """For each set, a row of Q's coefficients for each answer but the lowest."""
        intercepts, slopes = np.split(coefficients, [self.k - 1], axis=1)
        return np.dstack([intercepts[..., None], np.repeat(slopes[:, None], self.k - 1, axis=1)])

    @staticmethod
    def probabilities(log_odds: Floats) -> Floats:
        own = np.insert(log_odds, 0, np.inf, axis=-1)
        following = np.insert(log_odds, log_odds.shape[-1], -np.inf, axis=-1)
        return expit(own) * expit(-following) * -np.expm1(following - own)

    def derivatives(self, coefficients: Floats, counts: Floats) -> tuple[Floats, Floats]:
        """The gradient of the log likelihood, and the information. NaN if intercepts cross."""
        lower = (self.y > 0) / (1 + np.exp(coefficients @ self.own.T))
        higher = (self.y < self.k - 1) / (1 + np.exp(-coefficients @ self.next.T))
        gaps = coefficients @ self.gaps.T
        rate = 1 / np.expm1(np.where(gaps > 0, gaps, np.nan))
        push = (counts @ self.is_class)[:, 1:-1] * rate
        down, up = counts * lower, counts * higher
        information = self.own_grams(down * (1 - lower)) + self.next_grams(up * (1 - higher))
        information += (self.gaps.T * (push * (1 + rate))[:, None]) @ self.gaps
        return down @ self.own - up @ self.next + push @ self.gaps, information


Likelihood = Multinomial | ProportionalOdds


@dataclass(frozen=True)
class Equations:
    """A column of coefficients for each class but the first."""

    likelihood: type[Likelihood]
    intercept: Floats
    slopes: Floats
    rank: int  # free coefficients
    warnings: tuple[str, ...]
    basis: Basis | None  # kept if some columns were redundant

    def predict(self, X: Floats) -> Floats:
        return self.likelihood.probabilities(self.intercept + X @ self.slopes)


def class_regression(family: type[Likelihood], X: Floats, y: Ints, intercept: bool) -> Equations:
    """Maximum likelihood for classes 0, 1, …, each of which must occur.

    Under separation, each class is given half a row more for each coefficient of its own, spread
    evenly over all rows. With no predictors, that is Firth's correction.
    """
    n, k = len(y), int(y.max()) + 1
    if k == 1:
        return Equations(family, np.zeros(0), np.zeros((X.shape[1], 0)), 0, (), None)
    basis = determined_basis(X, intercept or family is ProportionalOdds)
    likelihood = family(basis.Q, y, k)
    coefficients, settled = maximum_likelihood(likelihood, np.ones(n))
    if not settled:
        every = np.repeat(np.arange(k), n)
        counts = (every == np.tile(y, k)) + len(coefficients) / (k - 1) / 2 / n
        coefficients, _ = maximum_likelihood(family(np.tile(basis.Q, (k, 1)), every, k), counts)
    each = [basis.equation(row) for row in likelihood.equations(coefficients[None])[0]]
    return Equations(
        family,
        np.array([equation.intercept for equation in each]),
        np.column_stack([equation.slopes for equation in each]),
        len(coefficients),
        () if settled else (CLASS_SEPARATION,),
        each[0].basis,
    )


def maximum_likelihood(likelihood: Likelihood, counts: Floats) -> tuple[Floats, bool]:
    """The coefficients, and whether they settled."""

    def log_odds(coefficients: Floats) -> Floats:
        return likelihood.Q @ likelihood.equations(coefficients[None])[0].T

    def loss_at(coefficients: Floats) -> float:
        chances = likelihood.probabilities(log_odds(coefficients))
        return float(-counts @ np.log(chances[np.arange(len(counts)), likelihood.y]))

    coefficients = likelihood.start
    with np.errstate(all="ignore"):  # a step that overshoots has a loss of inf or NaN
        loss = loss_at(coefficients)
        for _ in range(MOST_STEPS):
            [gradient], [information] = likelihood.derivatives(coefficients[None], counts[None])
            try:
                step = np.linalg.solve(information, gradient)
            except np.linalg.LinAlgError:
                break
            if np.abs(log_odds(step)).max() < SETTLED:
                # Chances that were rounded to 0 or 1 also stop the steps, and leave no information.
                return coefficients + step, np.linalg.eigvalsh(information).min(initial=1) > 1e-11
            for _ in range(30):
                if (lower := loss_at(coefficients + step)) <= loss + 1e-10 * abs(loss):
                    break
                step /= 2
            else:
                break
            coefficients, loss = coefficients + step, lower
    return coefficients, False
