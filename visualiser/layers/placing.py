"""Where a plot's labels go: inside the frame, and clear of the points and of each other."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from algorithms.core.arrays import Floats
from visualiser.figures.marks import Label, Mark, Points
from visualiser.figures.roaming import Roaming
from visualiser.layers.picture import FAR, Frame
from visualiser.layers.sprites import marker_size

# Among more points than this, no place is clear and no single point is missed.
MOST_AVOIDED = 1_000
# At a scale of 1, how much farther from its place a label may stand.
DETOURS = np.array([0, 26, 58])
SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
# In hidden points: what a faded one counts for, a place's rank, and covering another label.
FADED, RANK, CLASH = 0.15, 0.012, 1_000


class Placer:
    def __init__(self, frame: Frame, marks: Sequence[Mark], unit: float) -> None:
        self._frame, self._area, self._unit = frame, frame.box, unit
        self._clouds = [
            own for own in marks if isinstance(own, Points) and 0 < len(own.xs) <= MOST_AVOIDED
        ]
        self._taken: list[QRectF] = []

    def place(self, label: Label, size: QSizeF) -> tuple[QRectF, QPointF | None] | None:
        """Its box and, if that is far off, the place to point back at. None leaves it out."""
        anchor = self._pixel(label.x, label.y)
        if anchor is None:
            return None
        home = self._box(anchor, label.side, size, label.clearance * self._unit)
        box, is_far = home, False
        if label.style == "quiet":
            shifted = (self._shifted(home, by) for by in (0, 1.05, -1.05, 2.1, -2.1))
            if (free := next(filter(self._is_free, shifted), None)) is None:
                return None
            box = free
        elif not self._is_free(home) or self._hides_points(home):
            box, is_far = self._clearest(label, anchor, home)
        self._taken.append(box)
        return box, QPointF(*anchor) if is_far else None

    def _pixel(self, x: float, y: float) -> tuple[float, float] | None:
        area, x, y = self._area, self._frame.x(float(x)), self._frame.y(float(y))
        is_in_sight = (math.isinf(x) or area.left() - 1 <= x <= area.right() + 1) and (
            math.isinf(y) or area.top() - 1 <= y <= area.bottom() + 1
        )
        if not is_in_sight:
            return None
        return min(max(x, area.left()), area.right()), min(max(y, area.top()), area.bottom())

    def _box(
        self, at: tuple[float, float], side: tuple[int, int], size: QSizeF, gap: float
    ) -> QRectF:
        area, width, height = self._area, size.width(), size.height()
        left = at[0] - width / 2 + side[0] * (width / 2 + gap)
        top = at[1] - height / 2 - side[1] * (height / 2 + gap)
        left = max(area.left() + 1, min(left, area.right() - width - 1))
        return QRectF(left, max(area.top(), min(top, area.bottom() - height)), width, height)

    def _shifted(self, box: QRectF, heights: float) -> QRectF:
        middle = box.center()
        return self._box((middle.x(), middle.y() + heights * box.height()), (0, 0), box.size(), 0)

    def _is_free(self, box: QRectF) -> bool:
        return not any(map(box.intersects, self._taken))

    def _hides_points(self, box: QRectF) -> bool:
        return bool(self._clouds and self._hidden(np.array([box.center().toTuple()]), box)[0])

    def _clearest(
        self, label: Label, anchor: tuple[float, float], home: QRectF
    ) -> tuple[QRectF, bool]:
        area, half = self._area, np.array(home.size().toTuple()) / 2
        others, first_far = self._other_middles(label, anchor, home)
        middles = np.vstack([home.center().toTuple(), others])
        lowest = np.array([area.left(), area.top()]) + half
        highest = np.array([area.right(), area.bottom()]) - half
        middles = np.maximum(np.minimum(middles, highest), lowest)
        costs = RANK * np.arange(len(middles))
        if self._clouds:
            costs += self._hidden(middles, home)
        if self._taken:
            taken = np.array([own.getRect() for own in self._taken])
            apart = np.abs(middles[:, None] - taken[:, :2] - taken[:, 2:] / 2)
            costs += CLASH * (apart < half + taken[:, 2:] / 2).all(axis=2).any(axis=1)
        best = int(costs.argmin())
        return self._box(tuple(middles[best]), (0, 0), home.size(), 0), best > first_far

    def _other_middles(
        self, label: Label, anchor: tuple[float, float], home: QRectF
    ) -> tuple[Floats, int]:
        """From the best to the worst, and how many of them need no line back to the place."""
        size, gap = home.size(), label.clearance * self._unit
        if isinstance(label, Roaming):
            found = [(self._pixel(x, y), side) for x, y, side in label.others]
            boxes = [self._box(at, side, size, gap) for at, side in found if at]
            boxes += [self._shifted(home, by) for by in (1.05, -1.05) if not self._is_free(home)]
            return np.reshape([own.center().toTuple() for own in boxes], (-1, 2)), len(boxes)
        if math.isinf(label.x) or math.isinf(label.y):
            # It names a line right across the plot, or the whole plot, so it slides along.
            along = np.zeros((8, 2))
            axis = int(math.isfinite(label.x))
            along[:, axis] = np.linspace(0.1, 1, 8) * self._area.size().toTuple()[axis]
            way = -np.sign(label.x) if axis == 0 else np.sign(label.y)
            return home.center().toTuple() + way * along, len(along)
        gaps = max(gap, 9 * self._unit) + DETOURS * self._unit
        reach = np.array(size.toTuple()) / 2 + gaps[:, None, None] / np.hypot(*SIDES.T)[:, None]
        return (anchor + reach * SIDES * (1, -1)).reshape(-1, 2), len(SIDES)

    def _hidden(self, middles: Floats, like: QRectF) -> Floats:
        """How much a box of that size hides, at each of these places."""
        xs, ys, radii, weights = self._points
        across = np.maximum(np.abs(xs - middles[:, :1]) - like.width() / 2, 0)
        down = np.maximum(np.abs(ys - middles[:, 1:]) - like.height() / 2, 0)
        hidden: Floats = (across**2 + down**2 < radii**2) @ weights
        return hidden

    @cached_property
    def _points(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Each one's x, y and radius in pixels, and how much it matters."""
        parts = []
        for own in self._clouds:
            which = np.zeros(len(own.xs), dtype=np.intp) if own.which is None else own.which
            across = marker_size(len(own.xs) if own.among is None else own.among) * self._unit
            looks = [
                (0.45 * across * it.size, FADED if it.style == "faded" else it.size**2)
                for it in own.markers
            ]
            parts.append(np.vstack([own.xs, own.ys, np.array(looks)[which].T]))
        xs, ys, radii, weights = np.hstack(parts)
        xs, ys = self._frame.x(xs).clip(-FAR, FAR), self._frame.y(ys).clip(-FAR, FAR)
        return xs, ys, radii, weights
