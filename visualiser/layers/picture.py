"""Where things landed in a drawn figure, so that the pointer can find them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text
from visualiser.figures.marks import Handle, Mark, Points
from visualiser.scenes.scene import Scene

# Qt's arithmetic is exact well past this many pixels off the screen.
FAR = 30_000.0


@dataclass(frozen=True)
class Viewpoint:
    """How the user has zoomed, panned, scrolled and folded a figure."""

    zoom: float = 1.0
    # In widths and heights of the unzoomed figure.
    pan: tuple[float, float] = (0.0, 0.0)
    # In lines and columns. Left out, the current line is kept in view.
    scroll: tuple[int, int] | None = None
    # Nodes that were folded or unfolded by hand.
    toggled: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Frame:
    """A box of pixels, and the part of the data's plane that it shows."""

    left: int
    top: int
    width: int
    height: int
    x_low: float
    x_high: float
    y_low: float
    y_high: float

    @property
    def box(self) -> QRectF:
        return QRectF(self.left, self.top, self.width, self.height)

    @property
    def limits(self) -> tuple[float, float, float, float]:
        return self.x_low, self.x_high, self.y_low, self.y_high

    def x[T: (float, Floats)](self, value: T) -> T:
        return (value - self.x_low) * (self.width / (self.x_high - self.x_low)) + self.left

    def y[T: (float, Floats)](self, value: T) -> T:
        return (self.y_high - value) * (self.height / (self.y_high - self.y_low)) + self.top

    def pixels(self, pairs: Floats) -> Floats:
        """For columns that are x and y by turns. What is infinite lands just past the edge."""
        placed = np.empty(pairs.shape)
        given, made = pairs.ravel(), placed.ravel()
        made[0::2], made[1::2] = self.x(given[0::2]), self.y(given[1::2])
        if not np.abs(placed).max(initial=0) < FAR:
            across, down = placed[:, 0::2], placed[:, 1::2]
            across[across == np.inf], across[across == -np.inf] = self.left + self.width + 9, -9
            down[down == np.inf], down[down == -np.inf] = self.top + self.height + 9, -9
            placed = np.nan_to_num(placed, nan=-FAR).clip(-30 * FAR, 30 * FAR)
        return placed

    def data_x[T: (float, Floats)](self, pixel: T) -> T:
        return (pixel - self.left) * ((self.x_high - self.x_low) / self.width) + self.x_low

    def data_y[T: (float, Floats)](self, pixel: T) -> T:
        return self.y_high - (pixel - self.top) * ((self.y_high - self.y_low) / self.height)

    def data(self, x: float, y: float) -> tuple[float, float]:
        """The nearest place inside the frame: a drag can't leave the plot."""
        x = min(max(x, self.left), self.left + self.width)
        y = min(max(y, self.top), self.top + self.height)
        return self.data_x(x), self.data_y(y)


@dataclass(frozen=True, eq=False)
class Hotspots:
    """Boxes of pixels (left, top, right, bottom) that stand for rows of the data."""

    # Most pictures are never pointed at, so the boxes are placed only when they are needed.
    place: Callable[[], Floats]
    rows: Callable[[int], Ints]
    holding: Callable[[int], Sequence[int]]
    tip: Callable[[int], Text] | None = None
    # For a diagram: the node that each box shows.
    nodes: Sequence[int] = ()
    # The scene that a click on a box leads to.
    clicked: Callable[[int], Scene] | None = None

    @cached_property
    def edges(self) -> Floats:
        return self.place()

    def at(self, x: float, y: float, reach: float) -> int | None:
        left, top, right, bottom = self.edges.T
        outside = np.maximum(np.maximum(left - x, x - right), np.maximum(top - y, y - bottom))
        return int(outside.argmin()) if outside.min(initial=np.inf) <= reach else None


@dataclass(eq=False)
class Picture:
    """Filled in while a figure is drawn."""

    frames: list[Frame] = field(default_factory=list)
    clouds: list[tuple[Points, Frame]] = field(default_factory=list)
    hotspots: list[Hotspots] = field(default_factory=list)
    handles: list[tuple[Handle, Frame]] = field(default_factory=list)
    # Marks that glide, and the labels above them. They are left out of the still image.
    on_top: list[tuple[Mark, Frame]] = field(default_factory=list)
    # The first line and column on show, and the most that each can be.
    scrolled: tuple[int, int] = (0, 0)
    scroll_limit: tuple[int, int] = (0, 0)

    def row_at(self, x: float, y: float, reach: float) -> int | None:
        for points, frame in reversed(self.clouds):
            if len(points.xs) and frame.box.contains(x, y):
                apart = np.square(frame.x(points.xs) - x) + np.square(frame.y(points.ys) - y)
                if apart[nearest := int(apart.argmin())] <= reach**2:
                    return nearest if isinstance(points.rows, bool) else int(points.rows[nearest])
        return None

    def hotspot_at(self, x: float, y: float, reach: float) -> tuple[Hotspots, int] | None:
        for hotspots in self.hotspots:
            if (index := hotspots.at(x, y, reach)) is not None:
                return hotspots, index
        return None

    def handle_at(self, x: float, y: float, reach: float) -> tuple[Handle, Frame] | None:
        near = [
            (distance, index)
            for index, (handle, frame) in enumerate(self.handles)
            if frame.box.contains(x, y)
            and (distance := _distance(frame.pixels(handle.path), x, y))
            <= reach * (2 if len(handle.path) == 1 else 1)
        ]
        return self.handles[min(near)[1]] if near else None


def _distance(path: Floats, x: float, y: float) -> float:
    starts, runs = path - (x, y), np.diff(path, axis=0, append=path[-1:])
    along = -np.sum(starts * runs, axis=1) / np.maximum(np.sum(runs**2, axis=1), 1e-9)
    return float(np.linalg.norm(starts + runs * along.clip(0, 1)[:, None], axis=1).min())
