"""Text on a plot. A label stays inside the frame, and steps aside for those before it."""

import math

from PySide6.QtCore import QRectF

from visualiser.figures.marks import MUTED, PAPER, Label, Stroke
from visualiser.layers.easel import Easel
from visualiser.layers.picture import Frame
from visualiser.layers.sprites import stamp_one

# Around the text: across, and down.
_PADDING = {"plain": (4, 1), "quiet": (3, 0), "pill": (12, 5), "card": (12, 8)}
COUNT_GAP, COUNT_MARKER = 14, 20


def draw_label(easel: Easel, frame: Frame, label: Label, taken: list[QRectF]) -> None:
    unit, kind = easel.unit, "small" if label.style == "quiet" else "strong"
    across, down = (side * unit for side in _PADDING[label.style])
    line = easel.height(kind)
    counts = sum(
        easel.width(text) + unit * (COUNT_GAP + COUNT_MARKER * bool(marker))
        for marker, text in label.counts
    )
    width = min(max(easel.width(label.text, kind), counts - COUNT_GAP * unit), frame.width * 0.9)
    height = line + (line + 4 * unit) * bool(label.counts)
    box = _place(frame, label, width + 2 * across, height + 2 * down, label.clearance * unit, taken)
    if box is None:
        return
    taken.append(box)
    ink = label.ink
    if label.style == "pill":
        easel.rounded(box, box.height() / 2 / unit, easel.theme.colour(ink))
        ink = PAPER
    elif label.style == "card":
        easel.rounded(box, 7, easel.theme.colour(PAPER, opacity=0.88), Stroke("rule", 1))
    else:
        easel.rounded(box, 4, easel.theme.colour(PAPER, opacity=0.75))
    x, y = box.left() + across, box.top() + down + line / 2
    easel.write(label.text, x, y, kind, ink, room=width)
    for marker, text in label.counts:
        if marker:
            stamp_one(easel, marker, 13, x + 7 * unit, y + line + 4 * unit)
            x += COUNT_MARKER * unit
        x += easel.write(text, x, y + line + 4 * unit, ink=MUTED) + COUNT_GAP * unit


def _place(
    frame: Frame, label: Label, width: float, height: float, gap: float, taken: list[QRectF]
) -> QRectF | None:
    area, x, y = frame.box, frame.x(float(label.x)), frame.y(float(label.y))
    out_of_sight = (math.isfinite(x) and not area.left() - 1 <= x <= area.right() + 1) or (
        math.isfinite(y) and not area.top() - 1 <= y <= area.bottom() + 1
    )
    if out_of_sight or math.isnan(x) or math.isnan(y):
        return None
    x, y = min(max(x, area.left()), area.right()), min(max(y, area.top()), area.bottom())
    left = x - width / 2 + label.side[0] * (width / 2 + gap)
    top = y - height / 2 - label.side[1] * (height / 2 + gap)
    left = max(area.left() + 1, min(left, area.right() - width - 1))
    places = [
        QRectF(
            left, max(area.top(), min(top + shift * height, area.bottom() - height)), width, height
        )
        for shift in (0, 1.05, -1.05, 2.1, -2.1)
    ]
    free = (box for box in places if not any(map(box.intersects, taken)))
    return next(free, None if label.style == "quiet" else places[0])
