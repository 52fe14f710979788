"""A notebook's slider at its best: refit scikit-learn, update the artists, and draw with Agg.

Encoding the picture and sending it to a browser are not counted.
"""

import time
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.model_selection import train_test_split

from benchmarks.peers.estimators import estimator_of
from benchmarks.probe import answer, arrays, request, since_ms, within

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


def main() -> None:
    asked = request()
    X, y = arrays(asked["data"])
    estimator = estimator_of(asked["algorithm"], y is not None and y.dtype.kind == "f")
    figure = Figure(figsize=(19.2, 10.8), dpi=100 * asked["pixel_ratio"])
    canvas, axes = FigureCanvasAgg(figure), figure.add_subplot()
    colours = np.zeros(len(X)) if y is None else y
    scatter = axes.scatter(*X.T[:2], c=colours, cmap="tab10", vmin=-1, vmax=9, linewidths=0)
    surface, grid = (None, None) if y is None else _surface(axes, X)
    if share := asked["preparation"].get("test_size"):
        X, _, y, _ = train_test_split(X, y, test_size=share, random_state=0)

    def move(changed: dict[str, Any]) -> tuple[float, float]:
        start = time.perf_counter()
        model = estimator(**asked["parameters"] | changed).fit(X, y)
        fit = since_ms(start)
        if surface is None:
            scatter.set_array(model.labels_)
        else:
            surface.set_data(model.predict(grid).reshape(GRID, GRID))
        canvas.draw()
        return fit, since_ms(start)

    move({})  # The first figure is start-up, and not a move.
    slider = asked["slider"]
    moves = [move({slider["name"]: value}) for value in within(2, slider["values"], 2)]
    answer(fit=[fit for fit, _ in moves], slider=[whole for _, whole in moves])


if __name__ == "__main__":
    main()
