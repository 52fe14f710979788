"""Draws any figure into a box."""

from PySide6.QtCore import QRectF

from algorithms.core.messages import Text
from visualiser.figures.figure import Diagram, Figure, Grid, Plot, Prose, Sheet
from visualiser.figures.marks import ACCENT, INK, MUTED
from visualiser.layers.diagram import draw_diagram
from visualiser.layers.easel import Easel
from visualiser.layers.legend import draw_legend
from visualiser.layers.picture import Picture, Viewpoint
from visualiser.layers.plot import draw_plot
from visualiser.layers.sheet import draw_prose, draw_sheet
from visualiser.layers.sprites import stamp_one


def draw_figure(
    easel: Easel, box: QRectF, figure: Figure, viewpoint: Viewpoint, picture: Picture
) -> None:
    if figure.title is not None:
        x, y = box.left(), box.top() + easel.height("strong") / 2
        if isinstance(figure, Prose) and figure.marker:
            stamp_one(easel, figure.marker, 14, x + 8 * easel.unit, y)
            x += 24 * easel.unit
        kind, ink = ("strong", INK) if isinstance(figure, Prose) else ("small", MUTED)
        easel.write(figure.title, x, y, kind, ink, room=box.right() - x)
        box = box.adjusted(0, easel.height("strong") + 6 * easel.unit, 0, 0)
    if box.width() < 30 or box.height() < 16:
        return
    match figure:
        case Plot():
            draw_plot(easel, box, figure, viewpoint, picture)
        case Sheet():
            draw_sheet(easel, box, figure, viewpoint, picture)
        case Prose():
            draw_prose(easel, box, figure, viewpoint, picture)
        case Diagram():
            draw_diagram(easel, box, figure, viewpoint, picture)
        case Grid():
            shared = viewpoint if figure.is_linked else Viewpoint(scroll=viewpoint.scroll)
            _draw_grid(easel, box, figure, shared, picture)


def _draw_grid(
    easel: Easel, box: QRectF, grid: Grid, viewpoint: Viewpoint, picture: Picture
) -> None:
    box = box.adjusted(0, draw_legend(easel, box, grid.legend), 0, 0)
    gap, lines = 10 * easel.unit, -(-len(grid.cells) // grid.columns)
    shares = grid.heights or [1.0] * lines
    width, top = (box.width() + gap) / grid.columns, box.top()
    if grid.headings:
        height = easel.height("title") + 8 * easel.unit
        for column, heading in enumerate(grid.headings):
            band = QRectF(box.left() + column * width, top, width - gap, height)
            _draw_heading(easel, band, heading, grid.is_lit)
        top += height + 3 * easel.unit
    room = box.bottom() - top + gap
    for line, share in enumerate(shares):
        height = room * share / sum(shares)
        for column, cell in enumerate(grid.cells[line * grid.columns :][: grid.columns]):
            if cell is not None:
                place = QRectF(box.left() + column * width, top, width - gap, height - gap)
                draw_figure(easel, place, cell, viewpoint, picture)
        top += height


def _draw_heading(easel: Easel, band: QRectF, text: Text, is_lit: bool) -> None:
    ink, middle = ACCENT if is_lit else INK, band.center()
    easel.rounded(band, 6, easel.theme.colour(ink, 0.16 if is_lit else 0.06))
    easel.write(text, middle.x(), middle.y(), "title", ink, 0.5, band.width() - 12 * easel.unit)
