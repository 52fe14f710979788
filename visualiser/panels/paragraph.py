"""Text broken into lines, as large as its box allows, that knows where each of its letters is."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QTextLayout, QTextLine, QTextOption

from visualiser.figures.marks import INK
from visualiser.layers.easel import Easel, line_height
from visualiser.theme import Theme

# The shares of its full size that the type may take.
SIZES = (1.0, 0.92, 0.84, 0.76, 0.68, 0.62, 0.56, 0.5, 0.45, 0.4, 0.35, 0.3)


def _units(text: str) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Paragraph:
    def __init__(self, text: str, box: QRectF, kind: str, theme: Theme) -> None:
        self.text, self.box, self._kind = text, box, kind
        # At full size, of all the lines end to end.
        length = 0.0
        for size in SIZES:
            self.theme = theme.times(size)
            # A Japanese font asks for more room between lines than its letters need.
            self._pitch = line_height(kind, self.theme)
            room = box.height() // self._pitch
            if length * size > room * box.width() and size != SIZES[-1]:
                continue
            self._lay_out()
            if len(self._lines) <= room:
                break
            length = sum(line.naturalTextWidth() for line in self._lines) / size
        self.height = len(self._lines) * self._pitch

    def _lay_out(self) -> None:
        self._layout = layout = QTextLayout(
            self.text.replace("\n", " "), self.theme.font(self._kind)
        )
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        self._lines: list[QTextLine] = []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.box.width())
            self._lines.append(line)
        layout.endLayout()

    def _top(self, line: QTextLine) -> int:
        return round(self.box.top() + line.lineNumber() * self._pitch)

    def draw(self, easel: Easel) -> None:
        fitted, left = Easel(easel.painter, self.theme), round(self.box.left())
        ascent = round(QFontMetricsF(self._layout.font()).ascent())
        easel.painter.setPen(self.theme.colour(INK))
        for line in self._lines:
            if easel.is_vector:
                fitted.set_text(self._words(line), left, self._top(line), self._kind, INK)
            else:
                # Its letters are shaped already, and the easel would shape them again.
                line.draw(easel.painter, QPointF(left, self._top(line) + ascent - line.ascent()))

    def _words(self, line: QTextLine) -> str:
        units = self._layout.text().encode("utf-16-le", "surrogatepass")
        return units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le", "replace")

    def places(self, start: int, end: int) -> list[QRectF]:
        """Of `text[start:end]`: one for each line that it is on."""
        start, end, found = _units(self.text[:start]), _units(self.text[:end]), []
        for line in self._lines:
            first = max(start, line.textStart())
            last = min(end, line.textStart() + line.textLength())
            if first < last:
                left, right = (line.cursorToX(place)[0] for place in (first, last))  # type: ignore[index]
                width = min(right, line.naturalTextWidth()) - left
                found.append(QRectF(self.box.left() + left, self._top(line), width, self._pitch))
        return found
