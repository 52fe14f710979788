"""One step as a PNG."""

from typing import BinaryIO

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter

from visualiser.export.request import Work
from visualiser.export.slides import Slide
from visualiser.export.storyboard import Storyboard


def write(board: Storyboard, file: BinaryIO) -> Work:
    with Slide(board) as slide:
        yield from slide.turn_to(board.shots[0])
        buffer = QBuffer()
        QImageWriter(buffer, b"png").write(slide.image())
    file.write(buffer.data().data())
