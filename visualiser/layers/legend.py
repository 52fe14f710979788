"""The legend is made from the marks themselves, so none can be missing from it."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF

from visualiser.figures.marks import FAINT, Mark, Marker, Stroke, Swatch
from visualiser.layers.easel import Easel
from visualiser.layers.sprites import stamp_one
from visualiser.layers.stills import draw_still

# At a scale of 1: a typical entry's width, a swatch's, the gap after an entry, and a line's height.
TYPICAL, SWATCH, GAP, LINE = 150, 26, 18, 25


def _rank(swatch: Swatch) -> int:
    """Points first, as they are what the eye looks up; then rings; then lines and tints."""
    return 2 if not isinstance(swatch, Marker) else int(swatch.style.endswith("ring"))


def entries_of(marks: Sequence[Mark]) -> dict[str, Swatch]:
    swatches = [swatch for mark in marks for swatch in mark.swatches if swatch.label is not None]
    entries: dict[str, Swatch] = {}
    for swatch in sorted(swatches, key=_rank):
        entries.setdefault(str(swatch.label), swatch)
    return entries


def _wrapped(easel: Easel, texts: Sequence[str], width: float) -> list[list[tuple[str, float]]]:
    lines: list[list[tuple[str, float]]] = []
    used = width
    for text in texts:
        needed = min(easel.width(text), width * 0.6) + (SWATCH + GAP) * easel.unit
        if used + needed > width + GAP * easel.unit:
            lines.append([])
            used = 0
        lines[-1].append((text, needed))
        used += needed
    return lines


def draw_legend(easel: Easel, box: QRectF, marks: Sequence[Mark], room_for: int = 0) -> float:
    """Along the top of `box`. Returns the height that it takes."""
    entries, unit = entries_of(marks), easel.unit
    lines = _wrapped(easel, list(entries), box.width())
    kept = -(-room_for * TYPICAL * unit // box.width())
    height = max(len(lines), min(kept, 4)) * LINE * unit

    def draw(own: Easel) -> None:
        y = box.top() + (height - (len(lines) - 1) * LINE * unit) / 2
        for line in lines:
            x = box.left()
            for text, needed in line:
                _draw_swatch(own, entries[text], x + 10 * unit, y)
                own.write(text, x + SWATCH * unit, y, room=needed - (SWATCH + GAP) * unit)
                x += needed
            y += LINE * unit

    area = QRectF(box.left() - 3, box.top() - 2, box.width() + 3, height + 4).toRect()
    if lines:
        draw_still(easel, [area], tuple(entries.items()), draw)
    return height + 6 * unit * bool(height)


def _draw_swatch(easel: Easel, swatch: Swatch, x: float, y: float) -> None:
    unit = easel.unit
    if isinstance(swatch, Marker):
        size = min(swatch.size, 1.35) if swatch.size > 0.9 else max(swatch.size, 0.7)
        stamp_one(easel, replace(swatch, size=size, nudge=0.0), 14, x, y)
    elif isinstance(swatch, Stroke):
        visible = replace(swatch, width=min(swatch.width, 4), opacity=max(swatch.opacity, 0.6))
        easel.line(x - 10 * unit, y, x + 10 * unit, y, visible)
    else:
        box = QRectF(x - 9 * unit, y - 7 * unit, 18 * unit, 14 * unit)
        colour = easel.theme.colour(swatch.ink, max(swatch.strength, 0.2))
        easel.rounded(box, 3, colour, Stroke(FAINT, 1) if swatch.strength < 0.4 else None)
