"""Time and peak memory as the rows grow: `python -m benchmarks.growth`. Linux and macOS only."""

import resource
import sys
import time

from threadpoolctl import threadpool_limits

import cvkit

print("| Rows × 20, 10 folds × 50 | Seconds | Peak memory (GB) |\n|--:|--:|--:|")
with threadpool_limits(1):
    for n in (100_000, 1_000_000):
        data = cvkit.simulate(n, noise=17, seed=cvkit._engine.seeds.as_stream(0))
        start = time.perf_counter()
        result = cvkit.cross_validate("y ~ .", data)
        result.scores.mean()
        seconds = time.perf_counter() - start
        repr(result)  # the peak includes everything that printing a result computes
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(
            f"| {n:,} | {seconds:.2f} | {peak / (1e9 if sys.platform == 'darwin' else 1e6):.2f} |"
        )
