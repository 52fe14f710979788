"""What every probe shares: its request, its clocks, and the way that it answers.

Orange's environment imports this too, so it rests on the standard library alone.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

ANSWER = "answer: "
LAUNCHED = "BENCHMARK_LAUNCHED"


def request() -> dict[str, Any]:
    return dict(json.loads(sys.argv[1]))


def answer(**found: Any) -> None:
    """May be called many times, so that what was measured outlives a later crash."""
    print(ANSWER + json.dumps(found), flush=True)


def age_ms() -> float:
    """Since just before this process was launched."""
    return (time.monotonic() - float(os.environ[LAUNCHED])) * 1000


def since_ms(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def timed_ms(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return since_ms(start)


def peak_mb() -> float:
    """Not `ru_maxrss`, which starts from the parent's peak."""
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def within[T](seconds: float, items: Iterable[T], at_least: int = 3) -> Iterator[T]:
    """As many of the items as there is time for."""
    until = time.perf_counter() + seconds
    for count, item in enumerate(items):
        if count >= at_least and time.perf_counter() > until:
            return
        yield item


def slider_values(slider: dict[str, Any]) -> Iterator[Any]:
    """Both sides get a second after their first move, which alone might be a hiccup."""
    first, *others = slider["values"]
    yield first
    yield from within(1, others, 1)


def arrays(path: str) -> tuple[Any, Any]:
    """X, and y or None."""
    import numpy as np

    with np.load(path) as held:
        return held["X"], held.get("y")
