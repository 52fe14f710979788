"""A handout: two steps to an A4 page, each over its caption and its formula."""

import re
from dataclasses import replace
from functools import cache
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QByteArray, QMarginsF, QRectF
from PySide6.QtGui import QFont, QPageSize, QPainter, QPdfWriter, QTextLayout
from PySide6.QtSvg import QSvgRenderer

from algorithms.core.messages import msg
from visualiser.export.narration import Narration, narrations, step_name
from visualiser.export.request import Work
from visualiser.export.slides import Slide
from visualiser.export.storyboard import Storyboard
from visualiser.figures.marks import ACCENT, INK, MUTED, PAPER
from visualiser.layers.easel import Easel
from visualiser.layers.formula import draw_formula, typeset
from visualiser.panels.paragraph import Paragraph
from visualiser.theme import Theme, font_of

STEPS_TO_A_PAGE = 2
# At this many dots to the inch, a caption is 11 points at a scale of 1, and a page 1,356 wide.
RESOLUTION = 164
SIDE, TOP, FOOT, GAP = 78, 66, 120, 30
# The least room under a picture, and the most of it that a formula takes.
WORDS, FORMULA = 215, 74


def write(board: Storyboard, file: BinaryIO) -> Work:
    # The picture is small on paper, so it needs the projector's large type.
    enlarged = replace(board, request=replace(board.request, projector=True), note=None)
    with Slide(enlarged) as slide:
        buffer = QBuffer()
        writer = _writer(buffer, str(board.title))
        with QPainter(writer) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            easel = Easel(painter, Theme(board.request.theme))
            paper = QRectF(0, 0, writer.width(), writer.height())
            for shot in board.shots:
                yield from slide.turn_to(shot)
                page, slot = divmod(shot.number, STEPS_TO_A_PAGE)
                if slot == 0:
                    if page:
                        writer.newPage()
                        file.write(_drained(buffer))
                    _draw_page(easel, paper, board, page)
                _draw_step(easel, _slot(paper, slot), slide)
        file.write(_with_true_letters(_drained(buffer)))


def _writer(buffer: QBuffer, title: str) -> QPdfWriter:
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Chalkstep")
    writer.setResolution(RESOLUTION)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    return writer


def _drained(buffer: QBuffer) -> bytes:
    """Qt never goes back over a PDF, so a finished page need not stay in memory."""
    written = bytes(buffer.data().data())[: buffer.pos()]
    buffer.reset()
    return written


def _slot(paper: QRectF, slot: int) -> QRectF:
    pitch = (paper.height() - TOP - FOOT + GAP) / STEPS_TO_A_PAGE
    return QRectF(SIDE, TOP + slot * pitch, paper.width() - 2 * SIDE, pitch - GAP)


def _draw_page(easel: Easel, paper: QRectF, board: Storyboard, page: int) -> None:
    easel.painter.fillRect(paper.adjusted(0, 0, 2, 2), easel.theme.colour(PAPER))
    pages, y = -(-len(board.shots) // STEPS_TO_A_PAGE), paper.height() - FOOT + GAP
    folio = msg("Page {number} of {count}", number=page + 1, count=pages)
    room = paper.width() - 2 * SIDE - GAP
    room -= easel.write(folio, paper.width() - SIDE, y, "body", MUTED, align=1)
    shots = board.shots[page * STEPS_TO_A_PAGE :][:STEPS_TO_A_PAGE]
    credits = dict.fromkeys(shot.act.page.scene.source.credit for shot in shots)
    for line in filter(None, (board.note, *credits)):
        easel.write(line, SIDE, y, "small", MUTED, room=room)
        y += easel.height()


def _draw_step(easel: Easel, box: QRectF, slide: Slide) -> None:
    easel.fill(box.left(), box.top(), box.width(), 1, easel.theme.colour("rule"))
    easel.write(step_name(slide.position), box.left(), box.top() + GAP * 0.7, "title", ACCENT)
    box = box.adjusted(0, GAP * 1.2, 0, 0)

    size = slide.size(with_caption=False)
    scale = min(box.width() / size.width(), (box.height() - WORDS) / size.height())
    easel.painter.save()
    easel.painter.translate(box.center().x() - size.width() * scale / 2, box.top())
    easel.painter.scale(scale, scale)
    slide.paint(easel.painter, with_caption=False)
    easel.painter.restore()

    sides, top = narrations(slide.position), box.top() + size.height() * scale
    pitch = (box.width() + GAP) / len(sides)
    for place, side in enumerate(sides):
        _draw_words(
            easel, QRectF(box.left() + place * pitch, top, pitch - GAP, box.bottom() - top), side
        )


def _draw_words(easel: Easel, box: QRectF, words: Narration) -> None:
    easel.write(words.heading, box.left(), box.top() + GAP * 0.7, "title", ACCENT, room=box.width())
    box = box.adjusted(0, GAP * 1.3, 0, 0)
    room = box.height() - FORMULA * bool(words.formula)
    place = QRectF(box.left(), box.top(), box.width(), room)
    caption = Paragraph(words.caption, place, "caption", easel.theme)
    caption.draw(easel)
    top = box.top() + caption.height
    if words.formula:
        formula = QSvgRenderer(QByteArray(typeset(words.formula, easel.theme.hex(INK))))
        draw_formula(easel, formula, QRectF(box.left(), top + 4, box.width(), FORMULA))


def _with_true_letters(ending: bytes) -> bytes:
    """Qt names each glyph for the first character that has it, so 文 would be copied as ⽂."""

    def letter(code: re.Match[bytes]) -> bytes:
        given = chr(int(code[1], 16))
        return b"<%04X>" % ord(_true_letters().get(given, given))

    def line(found: re.Match[bytes]) -> bytes:
        return found[1] + re.sub(rb"<(0009|2027|2[EF]..)>", letter, found[2])

    # These lines map glyphs to characters. No length changes, so the file's offsets still hold.
    return re.sub(rb"(?m)^(<[0-9A-F]{4}> <[0-9A-F]{4}> )(.*)", line, ending)


@cache
def _true_letters() -> dict[str, str]:
    layout = QTextLayout("文", font_of(20, QFont.Weight.Normal))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    glyphs = layout.glyphRuns()[0].rawFont().glyphIndexesForString
    kanji = "・" + "".join(map(chr, range(0x4E00, 0xA000)))
    radicals = "‧" + "".join(map(chr, range(0x2E80, 0x2FE0)))
    by_glyph = dict(zip(glyphs(kanji)[::-1], kanji[::-1], strict=True))
    twins = zip(radicals, glyphs(radicals), strict=True)
    return {"\t": " "} | {own: by_glyph.get(glyph, own) for own, glyph in twins if glyph}
