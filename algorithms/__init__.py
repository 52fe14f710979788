"""Machine-learning algorithms that record every step they take. Start with `trace`."""

from typing import Any

from algorithms.core.run import Run
from algorithms.tracing import read_call, start

__all__ = ["Run", "trace"]


def trace(algorithm: str, X: Any = None, y: Any = None, **options: Any) -> Run:
    """Run an algorithm to its end, and return its steps.

    `options` are the algorithm's parameters and, if wanted, the preparation: `features`, `encode`,
    `scale`, `pca`, `test_size`, `sample` and `seed`. Bad input raises `ValueError`.
    A topic that brings its own data, such as `recommender`, needs no `X`.
    """
    return start(*read_call(algorithm, X, y, options)).finish()
