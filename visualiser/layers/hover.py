"""Marks the hovered rows wherever a figure shows them, and draws the tip."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from algorithms.core.arrays import Ints
from visualiser.figures.marks import CROWD, INK, PAPER, Marker, Points, Stroke
from visualiser.layers.easel import Easel
from visualiser.layers.picture import Hotspots, Picture
from visualiser.layers.points import draw_points


def draw_hover(
    easel: Easel, picture: Picture, rows: Ints, under: tuple[Hotspots, int] | None
) -> None:
    for points, frame in picture.clouds:
        is_own = (
            rows[rows < len(points.xs)]
            if isinstance(points.rows, bool)
            else np.isin(points.rows, rows)
        )
        xs, ys = points.xs[is_own], points.ys[is_own]
        count = len(points.xs) if points.among is None else points.among
        size = 1.7 * max(marker.size for marker in points.markers[:1])
        marker = Marker(INK, style="thick ring" if len(rows) == 1 else "ring", size=size)
        if count > CROWD and len(xs) > 30:
            marker = Marker(INK, size=0.6)
        easel.painter.setClipRect(frame.box)
        draw_points(
            easel, frame, Points(xs, ys, [marker], among=count if len(xs) > 30 else min(count, 300))
        )
        easel.painter.setClipping(False)

    for hotspots in picture.hotspots:
        if under and under[0] is hotspots:
            marked = [under[1]]
        else:
            marked = list(hotspots.holding(int(rows[0]))) if len(rows) == 1 else []
        for left, top, right, bottom in hotspots.edges[marked].tolist():
            room = 3 * easel.unit
            box = QRectF(QPointF(left, top), QPointF(right, bottom)).normalized()
            easel.rounded(box.adjusted(-room, -room, room, room), 5, None, Stroke(INK, 1.6))


def draw_tip(easel: Easel, text: str, x: float, y: float, area: QRectF) -> None:
    """Drawn with the picture, so that it can't outlive the step that it describes."""
    pad = 8 * easel.unit
    width = min(easel.width(text) + 2, area.width() - 2 * pad - 8)
    height = easel.wrapped_height(text, width, "small") + pad
    left = max(2, min(x + 2 * pad, area.right() - width - 2 * pad - 2))
    top = y - height - pad if y - height - pad > 0 else y + 3 * pad
    easel.rounded(QRectF(left, top, width + 2 * pad, height), 6, easel.theme.colour(INK))
    easel.write_wrapped(text, QRectF(left + pad, top + pad / 2, width, height), "small", PAPER)
