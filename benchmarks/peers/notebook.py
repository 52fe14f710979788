"""A notebook's slider at its best: refit scikit-learn, update the artists, and draw with Agg.

Encoding the picture and sending it to a browser are not counted.
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.model_selection import train_test_split

from benchmarks.peers.estimators import estimator_of
from benchmarks.peers.topics import REFITS
from benchmarks.probe import answer, arrays, request, since_ms, slider_values

GRID = 200


def _surface(axes: Any, X: Any) -> tuple[Any, Any]:
    """An image for the predictions, and its points. Features off the axes are at their means."""
    (x0, x1), (y0, y1) = axes.get_xlim(), axes.get_ylim()
    mesh = np.meshgrid(np.linspace(x0, x1, GRID), np.linspace(y0, y1, GRID))
    grid = np.tile(X.mean(axis=0), (GRID * GRID, 1))
    grid[:, :2] = np.column_stack([axis.ravel() for axis in mesh])
    image = axes.imshow(
        np.zeros((GRID, GRID)), extent=(x0, x1, y0, y1), origin="lower", aspect="auto"
    )
    image.set(cmap="Pastel1", clim=(0, 8), interpolation="nearest")
    return image, grid


def _refit_of(algorithm: str, y: Any) -> Callable[..., Any]:
    if algorithm in REFITS:
        return REFITS[algorithm]
    estimator = estimator_of(algorithm, y is not None and y.dtype.kind == "f")
    return lambda X, y, **parameters: estimator(**parameters).fit(X, y)


def _moves(asked: dict[str, Any]) -> dict[str, list[float]]:
    X, y = arrays(asked["data"])
    refit = _refit_of(asked["algorithm"], y)
    figure = Figure(figsize=(19.2, 10.8), dpi=100 * asked["pixel_ratio"])
    canvas, axes = FigureCanvasAgg(figure), figure.add_subplot()
    points = X if X.dtype.kind == "f" else np.zeros((20, 2))
    colours = np.zeros(len(points)) if y is None else y
    scatter = axes.scatter(*points.T[:2], c=colours, cmap="tab10", vmin=-1, vmax=9, linewidths=0)
    surface, grid = (None, None) if y is None else _surface(axes, X)
    if share := asked["preparation"].get("test_size"):
        X, _, y, _ = train_test_split(X, y, test_size=share, random_state=0)

    def move(changed: dict[str, Any], rows: int | None = None) -> tuple[float, float]:
        start = time.perf_counter()
        made = refit(X[:rows], None if y is None else y[:rows], **asked["parameters"] | changed)
        fit = since_ms(start)
        if isinstance(made, np.ndarray):
            scatter.set_offsets(made[:, :2])
            axes.set(xlim=(made.min(), made.max()), ylim=(made.min(), made.max()))
        elif surface is None:
            scatter.set_array(made.labels_)
        else:
            surface.set_data(made.predict(grid).reshape(GRID, GRID))
        canvas.draw()
        return fit, since_ms(start)

    move({}, rows=150)  # The first figure is start-up, and not a move.
    slider = asked["slider"]
    moves = [move({slider["name"]: value}) for value in slider_values(slider)]
    return {"fit": [fit for fit, _ in moves], "slider": [whole for _, whole in moves]}


def main() -> None:
    """Takes many cases, so that the imports are paid for once."""
    for index, asked in enumerate(request()["cases"]):
        answer(**{str(index): _moves(asked)})


if __name__ == "__main__":
    main()
