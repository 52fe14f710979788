"""Tables and prose. Both scroll, and only what is on screen is laid out."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from algorithms.core.messages import Text
from visualiser.figures.figure import Cell, Prose, Sheet
from visualiser.figures.marks import ACCENT, FAINT, INK, MUTED
from visualiser.layers.easel import Easel
from visualiser.layers.picture import Hotspots, Picture, Viewpoint
from visualiser.layers.sprites import stamp_one

LINE, ROOMY_LINE, GAP, MARKER, SCROLL_BAR = 25, 36, 12, 20, 12


def _cell(content: Text | Cell, ink: str = INK) -> Cell:
    return content if isinstance(content, Cell) else Cell(content, ink)


def draw_sheet(
    easel: Easel, box: QRectF, sheet: Sheet, viewpoint: Viewpoint, picture: Picture
) -> None:
    if sheet.is_compact:
        fit = min(
            box.width() / (len(sheet.headers) * 47), box.height() / ((sheet.length + 1) * LINE)
        )
        easel = Easel(
            easel.painter, easel.theme.times(min(1, max(0.8, round(fit / easel.unit - 0.005, 2))))
        )
    unit, header = easel.unit, bool(sheet.headers)
    pitch = min(max(box.height() / max(sheet.length + header, 1), LINE * unit), ROOMY_LINE * unit)
    fits = max(1, int(box.height() / pitch + 1e-6) - header)
    last = max(0, sheet.length - fits)
    first, skipped = viewpoint.scroll or ((sheet.current or 0) - fits // 2, 0)
    first = min(max(first, 0), last)
    shown = range(first, min(first + fits, sheet.length))
    lines = [[_cell(text, MUTED) for text in sheet.headers]] * header
    lines += [[_cell(text) for text in sheet.line(index)] for index in shown]
    if not lines:
        return
    width = box.width() - SCROLL_BAR * unit * (last > 0)
    columns, widths, hidden = _columns(easel, lines, skipped, width)

    for place, cells in enumerate(lines):
        top = box.top() + place * pitch
        if place >= header and shown[place - header] == sheet.current and not sheet.is_compact:
            band = QRectF(box.left(), top, width, pitch)
            easel.rounded(band, 5, easel.theme.colour(ACCENT, 0.14))
        x = box.left()
        for column, room in zip(columns, widths, strict=True):
            place_box = QRectF(x, top, room, pitch)
            _draw_cell(easel, place_box, cells[column], column < sheet.word_columns)
            x += room
    if header:
        easel.fill(box.left(), box.top() + pitch - 1, width, 1, easel.theme.colour("rule"))

    if last or hidden or skipped:
        picture.scrolled = first, skipped
        picture.scroll_limit = last, skipped + hidden
        _draw_scroll_bars(easel, box, picture, fits, len(columns))
    if (rows := sheet.rows) and (holding := sheet.holding):
        tops = box.top() + pitch * (np.arange(len(shown)) + header)
        edges = np.column_stack(
            [tops * 0 + box.left(), tops, tops * 0 + width + box.left(), tops + pitch]
        )
        clicked = sheet.clicked
        picture.hotspots.append(
            Hotspots(
                lambda: edges,
                lambda place: rows(first + place),
                lambda row: [index - first for index in holding(row) if index in shown],
                clicked=(lambda place: clicked(first + place)) if clicked else None,
            )
        )


def _columns(
    easel: Easel, lines: Sequence[Sequence[Cell]], skipped: int, width: float
) -> tuple[list[int], list[float], int]:
    """The columns on show (the first always is), their widths, and how many lie beyond."""
    count = len(lines[0])
    columns: list[int] = []
    widths: list[float] = []
    for column in (0, *range(1 + skipped, count)):
        needed = GAP * easel.unit + max(
            easel.width(cells[column].text) + MARKER * easel.unit * bool(cells[column].marker)
            for cells in lines
        )
        needed = min(needed, width * (0.45 if count > 2 else 0.75 if count > 1 else 1))
        if len(columns) > 1 and sum(widths) + needed > width:
            break
        columns.append(column)
        widths.append(needed)
    spare = (width - sum(widths)) / len(widths)
    return columns, [own + spare for own in widths], count - 1 - columns[-1]


def _draw_cell(easel: Easel, box: QRectF, cell: Cell, is_words: bool) -> None:
    if cell.wash:
        tint = easel.theme.colour(cell.wash.ink, cell.wash.strength)
        easel.fill(box.left() + 1, box.top() + 1, box.width() - 2, box.height() - 2, tint)
    unit, y = easel.unit, box.center().y()
    marker = MARKER * unit * bool(cell.marker)
    room = box.width() - GAP * unit - marker + 1
    width = min(easel.width(cell.text), room) + marker
    x = box.left() + GAP * unit / 2 if is_words else box.right() - GAP * unit / 2 - width
    if cell.marker:
        stamp_one(easel, cell.marker, 12, x + 7 * unit, y)
    easel.write(cell.text, x + marker, y, ink=cell.ink, room=room)


def _draw_scroll_bars(
    easel: Easel, box: QRectF, picture: Picture, lines: int, columns: int
) -> None:
    (line, column), (last_line, last_column) = picture.scrolled, picture.scroll_limit
    thick, colour = 5 * easel.unit, easel.theme.colour(FAINT)
    if last_line:
        length = max(box.height() * lines / (lines + last_line), 5 * thick)
        top = box.top() + (box.height() - length) * line / last_line
        easel.rounded(QRectF(box.right() - thick, top, thick, length), 2.5, colour)
    if last_column:
        length = max(box.width() * columns / (columns + last_column), 5 * thick)
        left = box.left() + (box.width() - length) * column / last_column
        easel.rounded(QRectF(left, box.bottom(), length, thick), 2.5, colour)


def draw_prose(
    easel: Easel, box: QRectF, prose: Prose, viewpoint: Viewpoint, picture: Picture
) -> None:
    count, width = len(prose.paragraphs), box.width() - SCROLL_BAR * easel.unit
    first = min(viewpoint.scroll[0], count - 1) if viewpoint.scroll else 0
    top, shown = box.top(), 0
    for paragraph in prose.paragraphs[first:]:
        if shown and top + easel.wrapped_height(paragraph, width, "body") > box.bottom():
            break
        ink = MUTED if first + shown else INK
        top += easel.write_wrapped(paragraph, QRectF(box.left(), top, width, 1e4), "body", ink)
        top += 6 * easel.unit
        shown += 1
    if shown < count:
        picture.scrolled, picture.scroll_limit = (first, 0), (count - shown, 0)
        _draw_scroll_bars(easel, box, picture, shown, 1)
