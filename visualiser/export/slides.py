"""The app's own workspace, hidden and arranged as a slide. One serves all of an export's steps."""

from collections.abc import Iterator
from typing import Self

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from algorithms.core.messages import InputError
from visualiser.display import application
from visualiser.export.request import Progress, Work
from visualiser.export.selection import Finder
from visualiser.export.storyboard import Shot, Storyboard
from visualiser.figures.marks import MUTED, PAPER
from visualiser.i18n import language_in_use, own_name
from visualiser.layers.easel import Easel
from visualiser.panels.canvas import Canvas, Snapshot
from visualiser.panels.caption import MARGIN, Caption
from visualiser.playback.position import Position
from visualiser.playback.recorder import Take
from visualiser.speaking import NO_FONT, can_draw
from visualiser.theme import PROJECTOR_SCALE, Theme
from visualiser.window import Window

# The height of the line that says that steps were left out, at a scale of 1.
NOTE = 30


def check_font() -> None:
    application(needs_display=False)
    if not can_draw(own_name(language_in_use())):
        raise InputError(NO_FONT)


class Slide:
    """A writer goes through a storyboard like this:

    with Slide(board) as slide:
        for shot in board.shots:
            yield from slide.turn_to(shot)
            slide.paint(painter)
    """

    position: Position

    def __init__(self, board: Storyboard, size: tuple[int, int] | None = None) -> None:
        application(needs_display=False)
        request, self._board = board.request, board
        width, height = size or request.size
        share = min(width / 1920, height / 1080)
        self.theme = Theme(request.theme, share * (PROJECTOR_SCALE if request.projector else 1.2))
        self._size = QSize(width, height)
        room = width, height - (self.theme.px(NOTE) if board.note else 0)
        self._window = window = Window(request.theme, room, "slide")
        window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        window.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        window.skin.wear(self.theme)
        window.setFixedSize(*room)
        self.workspace = window.workspace
        self.workspace.shows_working = not request.projector
        if like := request.like:
            self.workspace.is_enlarged = like.is_enlarged
            self.workspace.upper_pane.copy_picks(like.upper_pane)
            self.workspace.focus.source_row = like.focus.source_row
            self.workspace.focus.probe = like.focus.probe
        self._shot: Shot | None = None
        self._before: dict[Canvas, Snapshot] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *reasons: object) -> None:
        self._window.close_without_asking()
        self._window.deleteLater()
        # On the command line there is no event loop to do it.
        QCoreApplication.sendPostedEvents(self._window, QEvent.Type.DeferredDelete)

    @property
    def captions(self) -> list[Caption]:
        """One, or a comparison's two. Each has its `text` and its `crumbs`."""
        return [own for own in self.workspace.captions if own.isVisible()]

    def turn_to(self, shot: Shot, with_transition: bool = False) -> Work:
        """When this ends, the step is ready to paint, with its charts and its formula."""
        yield (progress := Progress(shot.number, len(self._board.shots)))
        act = shot.act
        is_same_act = self._shot is not None and self._shot.act is act
        if not is_same_act:
            self._take, self._find = Take(act.page.scene, act.table, act.run), Finder(act.run)
        moving = self._canvases() if with_transition and is_same_act else []
        self._before = {canvas: canvas.snapshot() for canvas in moving}
        self._shot, self.position = shot, self._find(shot.address)
        # A page would put its own chart in place of the one that is picked.
        is_set_up = act.page.title or act.page.poll or act.page.chart
        self._window.show_only(self._take, self.position, act.page if is_set_up else None)
        self._window.show()
        yield from (progress for _ in self._window.errands.finishing())
        self._window.wait(charts=True)
        self._lay_out()

    def transition(self, frames: int) -> Iterator[None]:
        """Stands still at each of so many points on the way from the last step to this one."""
        for frame in range(1, frames + 1) if self._before else ():
            for canvas, before in self._before.items():
                canvas.hold_motion(before, frame / (frames + 1))
            yield
        for canvas in self._before:
            canvas.stop_moving()

    def size(self, with_caption: bool = True) -> QSize:
        """Without its caption, a slide ends where the caption would begin."""
        if with_caption:
            return self._size
        tops = (own.mapTo(self._window, QPoint()).y() for own in self.captions)
        return QSize(self._size.width(), min(tops, default=self._window.height()))

    def paint(self, painter: QPainter, with_caption: bool = True) -> None:
        """At the painter's origin. The storyboard's note goes with the caption."""
        area = QRect(QPoint(), self.size(with_caption))
        self._window.render(painter, QPoint(), QRegion(area & self._window.rect()))
        if with_caption and self._board.note:
            area.setTop(self._window.height())
            painter.fillRect(area, self.theme.colour(PAPER))
            left, middle = self.theme.px(MARGIN), area.top() + area.height() * 0.4
            Easel(painter, self.theme).write(
                self._board.note, left, middle, "small", MUTED, room=area.width() - 2 * left
            )

    def image(self, with_caption: bool = True) -> QImage:
        # On a sharp screen the panels draw themselves larger, and would be shrunk crudely.
        size, ratio = self.size(with_caption), self._window.devicePixelRatioF()
        image = QImage(size * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(self.theme.colour(PAPER))
        with QPainter(image) as painter:
            self.paint(painter, with_caption)
        image.setDevicePixelRatio(1)
        return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)

    def _canvases(self) -> list[Canvas]:
        return [own for own in self.workspace.findChildren(Canvas) if own.isVisible()]

    def _lay_out(self) -> None:
        # No event loop may be running, and each layout passes its news to the one around it.
        for _ in range(4):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
