"""One step as an SVG, of shapes and text. Qt writes it, and it is then made fit for browsers."""

import re
from collections.abc import Callable
from functools import partial
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from visualiser.export.request import Work
from visualiser.export.slides import Slide
from visualiser.export.storyboard import Storyboard
from visualiser.figures.marks import PAPER
from visualiser.i18n import language_in_use
from visualiser.theme import FAMILIES, Theme, font_of

# Few readers have the first of the app's fonts, and the rest are for Japanese.
_FAMILIES = (FAMILIES[0], "Segoe UI", "Arial", *FAMILIES[1:])
FONTS = ", ".join([*(f"'{family}'" for family in _FAMILIES), "sans-serif"])
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Said once for the whole drawing. Qt says most of them again for every shape.
_USUAL = {
    "fill": "none",
    "fill-opacity": "1",
    "fill-rule": "evenodd",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-linecap": "square",
    "stroke-linejoin": "round",
}
_NEEDLESS = {
    *_USUAL.items(),
    ("transform", "matrix(1,0,0,1,0,0)"),
    ("vector-effect", "none"),
    ("font-style", "normal"),
    # Qt's value for "don't smooth", which browsers that know it take as "anything will do".
    ("image-rendering", "optimizeSpeed"),
}


def write(board: Storyboard, file: BinaryIO) -> Work:
    with Slide(board) as slide:
        yield from slide.turn_to(board.shots[0])
        drawing = Drawing(slide.size(), slide.theme, str(board.title))
        drawing.add_widgets(slide.workspace, QRect(QPoint(), slide.size()))
    file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{drawing}\n'.encode())


def printable(text: object) -> str:
    """Without the control characters that XML forbids."""
    return _NOT_IN_XML.sub("", str(text))


class Drawing:
    """An SVG that is painted a part at a time. `str` gives its markup."""

    def __init__(self, size: QSize, theme: Theme, title: str = "") -> None:
        sides = {"width": str(size.width()), "height": str(size.height())}
        self._root = Element(
            "svg",
            {"xmlns": _SVG, "xmlns:xlink": _XLINK, "xml:lang": language_in_use()},
            viewBox=f"0 0 {size.width()} {size.height()}",
            **sides,
        )
        self._root.attrib |= {**_USUAL, "font-family": FONTS}
        if title:
            SubElement(self._root, "title").text = printable(title)
        self._definitions = SubElement(self._root, "defs")
        self._clips: set[str] = set()
        SubElement(self._root, "rect", sides, fill=theme.hex(PAPER))

    def __str__(self) -> str:
        return tostring(self._root, encoding="unicode")

    def add_widgets(self, outer: QWidget, area: QRect) -> None:
        """Those in an area of `outer`, one by one: Qt would misplace the clips of a child."""
        for widget in outer.findChildren(QWidget):
            place = QRect(widget.mapTo(outer, QPoint()), widget.size())
            if widget.isVisible() and area.contains(place.center()):
                self.add(place.translated(-area.topLeft()), partial(_paint_alone, widget))

    def add(self, place: QRect, paint: Callable[[QPainter], object]) -> None:
        """The painter's origin is the corner of `place`, and nothing shows outside it."""
        painted = _painted(place.size(), paint)
        outlines = {
            f"url(#{own.get('id')})": own[0].attrib["d"] for own in painted.iter("clipPath")
        }
        whole = Element("g", transform=f"translate({place.x()} {place.y()})")
        within, clip = whole, None
        for outer in painted.iterfind("g/g"):
            outline = outlines.get(outer.get("clip-path", ""))
            for shape in _shapes(outer if outline is None else outer[0]):
                if outline != clip:
                    clip = outline
                    within = whole if clip is None else self._clipped(SubElement(whole, "g"), clip)
                within.append(shape)
        if len(whole):
            self._root.append(self._clipped(whole, f"M0,0 H{place.width()} V{place.height()} H0 Z"))

    def _clipped(self, group: Element, outline: str) -> Element:
        # Named for its shape, so that two drawings in one web page can't disagree about a name.
        name = "clip-" + "_".join(re.findall(r"[-\d.]+", outline))
        if name not in self._clips:
            self._clips.add(name)
            SubElement(SubElement(self._definitions, "clipPath", id=name), "path", d=outline)
        group.set("clip-path", f"url(#{name})")
        return group


def _paint_alone(widget: QWidget, painter: QPainter) -> None:
    widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))


def _painted(size: QSize, paint: Callable[[QPainter], object]) -> Element:
    # Qt's default, SVG Tiny, has no clips.
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setSize(size)
    with QPainter(generator) as painter:
        paint(painter)
    markup = printable(bytes(buffer.data().data()).decode(errors="replace"))
    # Without the namespace, each tag is read and written again just as it stands.
    return fromstring(markup.replace(f'xmlns="{_SVG}"', "", 1))


def _shapes(group: Element) -> list[Element]:
    """Each with the group's style as its own."""
    style = {name: own for name, own in group.items() if not name.startswith("font-")}
    shapes: list[Element] = []
    for shape in group:
        if shape.tag == "text" and shapes and _carries_on(shapes[-1], shape):
            shapes[-1].text = f"{shapes[-1].text}{shape.text}"
        elif shape.tag != "text" or shape.text:
            shapes.append(shape)
    for shape in shapes:
        given = style | shape.attrib
        if shape.tag == "text":
            given |= _held_to_width(shape)
        elif shape.tag == "image":
            given["xlink:href"] = given.pop(f"{{{_XLINK}}}href")
        idle = ("font-family", "stroke-") if given.get("stroke") == "none" else "font-family"
        shape.attrib = {
            name: own
            for name, own in given.items()
            if (name, own) not in _NEEDLESS and not name.startswith(idle)
        }
        shape.tail = "\n"
    return shapes


def _width(text: Element) -> float:
    weight = QFont.Weight(int(text.attrib["font-weight"]))
    font = font_of(round(float(text.attrib["font-size"])), weight)
    return QFontMetricsF(font).horizontalAdvance(text.text or "")


def _carries_on(before: Element, text: Element) -> bool:
    """Qt breaks a line wherever its script changes, and then it can't be searched or edited."""
    return (
        before.tag == "text"
        and before.get("y") == text.get("y")
        and abs(float(before.attrib["x"]) + _width(before) - float(text.attrib["x"])) < 1.5
    )


def _held_to_width(text: Element) -> dict[str, str]:
    """A reader who lacks the font gets another, which must take up just the same room."""
    if len(text.text or "") < 2:
        return {}
    return {"textLength": f"{_width(text):.1f}", "lengthAdjust": "spacingAndGlyphs"}
