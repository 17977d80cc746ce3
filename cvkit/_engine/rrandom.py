"""R's default random stream, so that Python can draw the very data and folds that R does."""

from numbers import Integral

import numpy as np
from scipy.special import ndtri

from cvkit._engine.arrays import Floats, Ints
from cvkit._engine.errors import InputError


class RRandom:
    """R's stream after `set.seed(seed)`. Like R's, it moves on with each use.

    The methods have NumPy's names and count from 0, so either stream can serve as a `seed`.
    It follows R 3.6 and later, with the default generators. `seed` is a whole number that fits
    R's integers: within ±2,147,483,647.

    >>> import cvkit
    >>> cvkit.RRandom(1).permutation(10) + 1  # set.seed(1); sample(10)
    array([ 9,  4,  7,  1,  2,  5,  3, 10,  6,  8])
    """

    def __init__(self, seed: int) -> None:
        if isinstance(seed, bool) or not isinstance(seed, Integral) or abs(seed) >= 2**31:
            raise InputError(
                f"R's seed must be a whole number within ±{2**31 - 1}, but it is {seed!r}. "
                "Try RRandom(1)."
            )
        self.seed: int = int(seed)
        self._twister: np.random.MT19937 = np.random.MT19937(0)
        self._twister.state = {
            "bit_generator": "MT19937",
            "state": {"key": _key(self.seed), "pos": 624},
        }
        self._waiting: list[int] = []

    def __repr__(self) -> str:
        return f"RRandom({self.seed})"

    def random(self, size: int) -> Floats:
        """R's `runif(size)`."""
        outputs = np.array([self._next() for _ in range(size)], dtype=float)
        return np.maximum(outputs, 0.5) / 2**32  # never exactly 0

    def standard_normal(self, size: int) -> Floats:
        """R's `rnorm(size)`."""
        coarse, fine = self.random(2 * size).reshape(size, 2).T
        return ndtri((np.floor(2**27 * coarse) + fine) / 2**27)

    def choice(self, n: int, size: int, replace: bool = True) -> Ints:
        """R's `sample(n, size, replace) - 1`."""
        if n < 1 or (size > n and not replace):
            raise InputError(f"Cannot draw {size} of {n} items. Draw fewer, or from more.")
        if replace:
            return np.array([self._index(n) for _ in range(size)], dtype=int)
        pool, drawn = list(range(n)), []
        for left in range(n, n - size, -1):
            j = self._index(left)
            drawn.append(pool[j])
            pool[j] = pool[left - 1]
        return np.array(drawn, dtype=int)

    def permutation(self, n: int) -> Ints:
        """R's `sample(n) - 1`."""
        return self.choice(n, n, replace=False)

    def _index(self, m: int) -> int:
        """A number below m. Drawing again, not wrapping round, keeps all equally likely."""
        bits = int(m - 1).bit_length()
        while True:
            value = self._next() >> 16
            for _ in range(bits // 16):
                value = value << 16 | self._next() >> 16
            value &= (1 << bits) - 1
            if value < m:
                return value

    def _next(self) -> int:
        if not self._waiting:
            self._waiting = self._twister.random_raw(624).tolist()[::-1]
        return self._waiting.pop()


def _key(seed: int) -> Ints:
    """Stretch a seed into the 624 words of the Mersenne Twister."""
    words = []
    for _ in range(51 + 624):
        seed = (69069 * seed + 1) % 2**32
        words.append(seed)
    return np.array(words[51:], dtype=np.uint32)
