"""Text on a plot. It is placed once for a picture, and drawn over every frame of its motion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF

from visualiser.figures.marks import MUTED, PAPER, Label, Mark, Stroke
from visualiser.layers.easel import Easel
from visualiser.layers.picture import Frame
from visualiser.layers.placing import Placer
from visualiser.layers.sprites import stamp_one

# Around the text: across, and down.
_PADDING = {"plain": (4, 1), "quiet": (3, 0), "pill": (12, 5), "card": (12, 8)}
COUNT_GAP, COUNT_MARKER = 14, 20


@dataclass(frozen=True, eq=False)
class PlacedLabel(Mark):
    label: Label
    box: QRectF
    # What it speaks of, if it had to stand away from that.
    points_at: QPointF | None


def _kind(label: Label) -> str:
    return "small" if label.style == "quiet" else "strong"


def place_labels(easel: Easel, frame: Frame, marks: Sequence[Mark]) -> Iterator[PlacedLabel]:
    placer, unit = Placer(frame, marks, easel.unit), easel.unit
    for label in (mark for mark in marks if isinstance(mark, Label)):
        across, down = (side * unit for side in _PADDING[label.style])
        line = easel.height(_kind(label))
        counts = sum(
            easel.width(text) + unit * (COUNT_GAP + COUNT_MARKER * bool(marker))
            for marker, text in label.counts
        )
        width = max(easel.width(label.text, _kind(label)), counts - COUNT_GAP * unit)
        height = line + (line + 4 * unit) * bool(label.counts)
        size = QSizeF(min(width, frame.width * 0.9) + 2 * across, height + 2 * down)
        if found := placer.place(label, size):
            yield PlacedLabel(label, *found)


def draw_label(easel: Easel, placed: PlacedLabel) -> None:
    label, box, unit = placed.label, placed.box, easel.unit
    across, down = (side * unit for side in _PADDING[label.style])
    ink, line = label.ink, easel.height(_kind(label))
    if placed.points_at is not None:
        _draw_pointer(easel, placed, placed.points_at)
    if label.style == "pill":
        easel.rounded(box, box.height() / 2 / unit, easel.theme.colour(ink))
        ink = PAPER
    elif label.style == "card":
        easel.rounded(box, 7, easel.theme.colour(PAPER, opacity=0.88), Stroke("rule", 1))
    else:
        easel.rounded(box, 4, easel.theme.colour(PAPER, opacity=0.75))
    x, y = box.left() + across, box.top() + down + line / 2
    easel.write(label.text, x, y, _kind(label), ink, room=box.width() - 2 * across)
    for marker, text in label.counts:
        if marker:
            stamp_one(easel, marker, 13, x + 7 * unit, y + line + 4 * unit)
            x += COUNT_MARKER * unit
        x += easel.write(text, x, y + line + 4 * unit, ink=MUTED) + COUNT_GAP * unit


def _draw_pointer(easel: Easel, placed: PlacedLabel, at: QPointF) -> None:
    """It stops short, so as not to cross the marker that it points at."""
    box, ends = placed.box, placed.box.height() / 2
    x = min(max(at.x(), box.left() + ends), box.right() - ends)
    line = QLineF(QPointF(x, min(max(at.y(), box.top()), box.bottom())), at)
    if (length := line.length() - placed.label.clearance * easel.unit) > 0:
        line.setLength(length)
        easel.line(line.x1(), line.y1(), line.x2(), line.y2(), Stroke(placed.label.ink, 1.5))
