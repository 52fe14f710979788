"""The few icons, as SVG paths on a grid of 24."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from visualiser.theme import Theme

_LINE = (
    '<path d="{}" fill="none" stroke="INK" stroke-width="1.9" stroke-linecap="round" '
    'stroke-linejoin="round"/>'
)
_SOLID = '<path d="{}" fill="INK"/>'
_DISC = '<circle cx="12" cy="12" r="12" fill="INK"/><path d="{}" fill="PAPER"/>'
_PIPS = "".join(
    f'<circle cx="{x}" cy="{y}" r="1.4" fill="INK"/>'
    for x, y in ((8.3, 8.3), (15.7, 8.3), (12, 12), (8.3, 15.7), (15.7, 15.7))
)

_DRAWINGS = {
    "start": _SOLID.format("M5 5h2.6v14H5zM19 5v14L8.5 12z"),
    "previous": _SOLID.format("M17 5v14L6 12z"),
    "next": _SOLID.format("M7 5v14l11-7z"),
    "end": _SOLID.format("M16.4 5H19v14h-2.6zM5 5v14l10.5-7z"),
    "play": _DISC.format("M9.3 7.2v9.6l8-4.8z"),
    "pause": _DISC.format("M8.2 7.5h2.6v9H8.2zM13.2 7.5h2.6v9h-2.6z"),
    "undo": _LINE.format("M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3"),
    "redo": _LINE.format("M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3"),
    "dice": _LINE.format("M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3z") + _PIPS,
    "menu": _LINE.format("M4 7h16M4 12h16M4 17h16"),
    "gallery": _LINE.format(
        "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z"
    ),
    "about": _LINE.format("M12 3a9 9 0 1 0 .01 0M12 11v6M12 7.4v.2"),
    "close": _LINE.format("M6 6l12 12M18 6L6 18"),
    "down": _LINE.format("M6 9.5l6 6 6-6"),
    "app": '<rect width="24" height="24" rx="5" fill="#6a28d9"/>'
    + _LINE.format("M5 18h4.7v-4h4.6v-4H19V6").replace("INK", "#fff"),
}


def icon(name: str, theme: Theme, pixels: int = 128) -> QIcon:
    made = QIcon()
    for mode, ink in ((QIcon.Mode.Normal, "ink"), (QIcon.Mode.Disabled, "faint")):
        drawing = (
            _DRAWINGS[name].replace("INK", theme.hex(ink)).replace("PAPER", theme.hex("paper"))
        )
        pixmap = QPixmap(pixels, pixels)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            svg = f'<svg viewBox="0 0 24 24">{drawing}</svg>'
            QSvgRenderer(QByteArray(svg.encode())).render(painter)
        made.addPixmap(pixmap, mode)
    return made
