"""Colours, type and size. One number, `scale`, sizes text, markers and lines together."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase

from visualiser.assets import ASSETS
from visualiser.figures.marks import Ink

# Okabe and Ito's colours come first. With a shape each, ten colours make seventy distinct markers.
_GROUPS = (
    *("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7"),
    *("#b8a900", "#8c5a2b", "#3d7a85", "#7a8b2a"),
)
_DARK_GROUPS = ("#3d9be0", "#e69f00", "#1cb98c", "#ef7420", "#a5dcfa", *_GROUPS[5:])
_RAMP = np.array([(23, 74, 160), (20, 140, 170), (60, 170, 100), (200, 175, 20), (225, 105, 10)])

PALETTES: Mapping[str, Mapping[str, str]] = {
    "light": {
        "paper": "#ffffff",
        "panel": "#f4f5f7",
        "rule": "#dfe2e7",
        "faint": "#a9afba",
        "muted": "#565e6d",
        "ink": "#1b1e27",
        "accent": "#6a28d9",
        "wrong": "#b3121f",
        "right": "#0a6b3d",
    },
    "dark": {
        "paper": "#15171d",
        "panel": "#1d2028",
        "rule": "#343945",
        "faint": "#626a7a",
        "muted": "#a9b1c0",
        "ink": "#f1f3f7",
        "accent": "#c3a1ff",
        "wrong": "#ff8088",
        "right": "#6fdc9c",
    },
}

# Each kind of text: its height in pixels at a scale of 1, and its weight.
TYPE = {
    "small": (15, QFont.Weight.Normal),
    "strong": (15, QFont.Weight.DemiBold),
    "body": (17, QFont.Weight.Normal),
    "title": (17, QFont.Weight.DemiBold),
    "caption": (25, QFont.Weight.Medium),
    "heading": (27, QFont.Weight.DemiBold),
}
FAMILIES = ("Inter", "Noto Sans CJK JP", "Yu Gothic UI", "Hiragino Sans", "Meiryo")

# At 1080 lines, this makes the smallest text 22 pixels and the caption 36.
PROJECTOR_SCALE = 1.47


def scale_for(width: int, height: int, projector: bool) -> float:
    """In steps, so that dragging a window's edge doesn't restyle it at every pixel."""
    share = min(width / 1920, height / 1080)
    if projector:
        return max(0.7, round(share * PROJECTOR_SCALE, 2))
    return (
        min(max(round((0.3 + 0.7 * share) * 20) / 20, 0.7), 1.0)
        if share <= 1
        else round(share * 10) / 10
    )


class Theme(NamedTuple):
    name: str = "light"
    scale: float = 1.0

    def px(self, size: float) -> int:
        return max(1, round(size * self.scale))

    def times(self, factor: float) -> Theme:
        return Theme(self.name, self.scale * factor)

    def hex(self, name: str) -> str:
        return PALETTES[self.name][name]

    def colour(self, ink: Ink, strength: float = 1.0, opacity: float = 1.0) -> QColor:
        """`strength` below 1 mixes in the paper."""
        return _colour(self.name, ink, strength, opacity)

    def font(self, kind: str) -> QFont:
        return _font(kind, self)


@lru_cache(maxsize=256)
def _font(kind: str, theme: Theme) -> QFont:
    size, weight = TYPE[kind]
    return font_of(theme.px(size), weight)


@lru_cache(maxsize=4096, typed=True)
def _colour(theme: str, ink: Ink, strength: float, opacity: float) -> QColor:
    if isinstance(ink, str):
        full = QColor(PALETTES[theme][ink])
    elif isinstance(ink, float):
        stops = np.linspace(0, 1, len(_RAMP))
        full = QColor(*(round(np.interp(ink, stops, channel)) for channel in _RAMP.T))
        full = full.lighter(125) if theme == "dark" else full
    else:
        full = QColor((_DARK_GROUPS if theme == "dark" else _GROUPS)[ink % len(_GROUPS)])
    paper = QColor(PALETTES[theme]["paper"])
    pairs = ((full.red(), paper.red()), (full.green(), paper.green()), (full.blue(), paper.blue()))
    red, green, blue = (round(under + (own - under) * strength) for own, under in pairs)
    return QColor(red, green, blue, round(255 * opacity))


@cache
def _install_fonts() -> None:
    for file in sorted((ASSETS / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))


@cache
def font_of(pixels: int, weight: QFont.Weight) -> QFont:
    _install_fonts()
    font = QFont(list(FAMILIES))
    font.setPixelSize(pixels)
    font.setWeight(weight)
    # Inter would show a user's 2x3 as 2×3, in forms that a PDF can't name either.
    font.setFeature(QFont.Tag("calt"), 0)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


class Skin(QObject):
    """The theme in use. Widgets read it when they paint, and size themselves when it changes."""

    changed = Signal()

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.theme = theme

    def whenever(self, restyle: Callable[[], object], owner: QObject) -> None:
        """Now, and at each change for as long as `owner` lives."""
        restyle()
        connection = self.changed.connect(restyle)
        owner.destroyed.connect(lambda: QObject.disconnect(connection))

    def wear(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self.changed.emit()
