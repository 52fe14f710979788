"""Orange's Interactive k-Means widget: its start, its step and its memory.

Orange tweens each step on a 50 ms timer. Here the tween jumps to its last frame, so one timing
is the step itself and exactly one repaint of the plot.
"""

import os
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import numpy as np
from AnyQt.QtWidgets import QApplication
from Orange.data import ContinuousVariable, Domain, Table
from orangecontrib.educational.widgets.owkmeans import OWKmeans

from benchmarks.probe import age_ms, answer, arrays, peak_mb, request, timed_ms, within


def skip_tween(start: Any, final: Any, update: Any, done: Callable[[Any], None]) -> None:
    done(final)


def main() -> None:
    app = QApplication([])
    points, _ = arrays(request()["data"])
    np.random.seed(0)  # noqa: NPY002 (Orange draws its first centroids from the global generator)
    widget = OWKmeans()
    widget._animate = skip_tween
    widget.number_of_clusters = 4
    domain = Domain([ContinuousVariable("x"), ContinuousVariable("y")])
    widget.set_data(Table.from_numpy(domain, points))
    paint, paints = widget.points_item.paint, 0

    def counted(*arguments: Any) -> None:
        nonlocal paints
        paints += 1
        paint(*arguments)

    def step() -> None:
        widget.step()
        # Repainting the widget would skip this opaque child.
        widget.plotview.viewport().repaint()

    widget.points_item.paint = counted
    widget.resize(1920, 1080)
    widget.show()
    while not paints:
        app.processEvents()
    answer(start=age_ms())

    steps = []
    for _ in within(1.5, range(40), at_least=2):
        app.processEvents()  # Leftover events and repaints are not charged.
        paints = 0
        steps.append(timed_ms(step))
        assert paints == 1, f"Orange painted {paints} times in one step"
    answer(step=float(np.median(steps)), peak=peak_mb(), version=version("Orange3"))
    os._exit(0)


if __name__ == "__main__":
    main()
