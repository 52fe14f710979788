"""A web page in one file. Its words are HTML, and each step's pictures are SVG, gzipped."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from html import escape
from itertools import groupby
from string import Template
from typing import BinaryIO

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter

from algorithms.core.messages import Text, authored, msg
from visualiser.assets import ASSETS
from visualiser.export.narration import narrations, step_name
from visualiser.export.request import Work
from visualiser.export.slides import Slide
from visualiser.export.storyboard import Act, Storyboard
from visualiser.export.svg import FONTS, Drawing, printable
from visualiser.figures.figure import Figure, Grid, Plot
from visualiser.i18n import language_in_use
from visualiser.layers.easel import Easel
from visualiser.layers.figures import draw_figure
from visualiser.layers.formula import typeset
from visualiser.layers.picture import Picture, Viewpoint
from visualiser.layers.plot import draw_on_top
from visualiser.panels.widgets import Line
from visualiser.theme import PALETTES, Theme

# A figure on a phone. It is shown at about two thirds of this, which makes its type 11 pixels.
# A table whose columns don't fit is drawn wider, and so is shown smaller.
PHONE_WIDTHS, PHONE_HEIGHT, PHONE_SCALE = (560, 680, 820), 520, 1.1
LABELS = {
    "play": msg("Play or pause"),
    "next": msg("Next step"),
    "previous": msg("Previous step"),
    "start": msg("Go to the start"),
    "end": msg("Go to the end"),
    "speed": msg("Speed"),
    "timeline": msg("Timeline"),
    "scene": msg("Scene"),
    "right": msg("✓ Right."),
    "wrong": msg("✗ Not quite."),
    "all_steps": msg("All the steps, in words"),
    "help": msg("← and → step, and Space plays. On a touch screen, swipe the picture."),
    "cannot_play": msg(
        "The pictures need JavaScript and a browser from 2023 or later. The captions are below."
    ),
}


def write(board: Storyboard, file: BinaryIO) -> Work:
    opening, closing = _template(board)
    file.write(opening.encode())
    with Slide(replace(board, note=None)) as slide:
        for act, shots in groupby(board.shots, lambda shot: shot.act):
            for place, shot in enumerate(shots):
                yield from slide.turn_to(shot)
                if place == 0:
                    file.write(f"<section>{_heading(slide, act)}<ol>\n".encode())
                file.write("".join(_step(slide)).encode())
            file.write(f"</ol>{_ending(act)}</section>".encode())
    file.write(closing.encode())


def _template(board: Storyboard) -> list[str]:
    """What comes before the steps, and what comes after."""
    html, style, script = (
        (ASSETS / "page" / f"page.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    theme = board.request.theme
    words = {**LABELS, "title": board.title, "note": board.note or ""}
    values = {name: escape(printable(text)) for name, text in words.items()}
    look = [f"--{name}: {colour};" for name, colour in PALETTES[theme].items()]
    look += [f"color-scheme: {theme};", f"font-family: {FONTS};"]
    values |= {"style": style, "script": script, "look": " ".join(look)}
    return [
        Template(half).substitute(values, language=language_in_use().replace("_", "-"))
        for half in html.split("$steps")
    ]


def _tag(name: str, text: Text, kind: str = "words") -> str:
    return f'<{name} class="{kind}">{escape(printable(text))}</{name}>'


def _heading(slide: Slide, act: Act) -> str:
    lines = [own.text for own in slide.workspace.header.findChildren(Line) if own.isVisible()]
    facts = " · ".join(line for line in lines if line not in ("", str(act.title)))
    heading = _tag("h2", act.title, "title") + _tag("p", facts, "facts")
    if (poll := act.page.poll) is None:
        return heading
    choices = "".join(_tag("button", authored(own), "choice") for own in poll.choices)
    return f'{heading}<div class="question">{_tag("p", authored(poll.question))}{choices}</div>'


def _ending(act: Act) -> str:
    credit = _tag("p", act.page.scene.source.credit, "credit")
    if (poll := act.page.poll) is None:
        return credit
    answer = _tag("p", authored(poll.answer))
    return f'<div class="answer" data-right="{poll.right}">{answer}</div>{credit}'


def _step(slide: Slide) -> Iterator[str]:
    sides, band = narrations(slide.position), slide.workspace.band
    poll = "question" if band.choices[0].isVisible() else "answer"
    yield f'<li data-poll="{poll}">' if band.isVisible() else "<li>"
    yield _tag("button", step_name(slide.position), "name")
    for side in sides:
        words = _tag("h3", side.heading, "heading") + _tag("p", side.caption, "caption")
        yield f'<div class="side">{words}</div>'
    pictures = {
        "slide": _wide(slide),
        **_narrow(slide),
        "formulas": [[side.formula, _typeset(side.formula)] for side in sides],
    }
    packed = gzip.compress(json.dumps(pictures).encode(), compresslevel=6, mtime=0)
    yield f'<script type="text/plain">{b64encode(packed).decode()}</script></li>\n'


def _typeset(latex: str) -> str:
    return typeset(latex, "currentColor").decode() if latex else ""


def _wide(slide: Slide) -> str:
    """The slide's figures, without the words above and below them."""
    area = QRect(QPoint(), slide.size(with_caption=False))
    area.setTop(slide.workspace.stage.y())
    drawing = Drawing(area.size(), slide.theme)
    drawing.add_widgets(slide.workspace, area)
    return str(drawing)


def _narrow(slide: Slide) -> dict[str, str]:
    """The same figures, each laid out on its own for a phone."""
    theme, beside = Theme(slide.theme.name, PHONE_SCALE), slide.workspace.upper_pane
    stage, chart = slide.workspace.stage.canvas.figure, beside.canvas.figure
    if isinstance(stage, Plot):
        stage = replace(stage, has_legend=True)
    is_shown = beside.isVisible() and beside.current is not None
    return {
        "stage": _for_phone(stage, theme),
        "chart": _for_phone(chart, theme) if is_shown else "",
        "chartName": str(beside.current.title) if is_shown and beside.current else "",
    }


def _for_phone(figure: Figure | None, theme: Theme) -> str:
    if figure is None:
        return ""
    height = PHONE_HEIGHT
    if isinstance(figure, Grid) and figure.columns == len(figure.cells) == 2:
        figure, height = _stacked(figure), round(height * 1.6)
    for width in PHONE_WIDTHS:
        place, picture = QRect(0, 0, width, height * width // PHONE_WIDTHS[0]), Picture()
        drawing = Drawing(place.size(), theme)
        drawing.add(place, partial(_paint, figure, QRectF(place), theme, picture))
        if not picture.scroll_limit[1]:
            break
    return str(drawing)


def _stacked(pair: Grid) -> Grid:
    """One over the other, each under its own heading."""
    cells = [
        Grid([cell], headings=pair.headings[place : place + 1], is_lit=pair.is_lit)
        for place, cell in enumerate(pair.cells)
    ]
    return replace(pair, cells=cells, columns=1, heights=(), headings=())


def _paint(figure: Figure, box: QRectF, theme: Theme, picture: Picture, painter: QPainter) -> None:
    easel = Easel(painter, theme)
    draw_figure(easel, box.adjusted(4, 2, -4, -6), figure, Viewpoint(), picture)
    draw_on_top(easel, picture.on_top)
