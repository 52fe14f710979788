"""Shows one figure. The still part is drawn once; motion and hovering are drawn over it."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from visualiser.figures.figure import Figure, Grid, Plot
from visualiser.figures.marks import ACCENT, INK, PAPER, Mark, Stroke
from visualiser.layers.easel import Easel
from visualiser.layers.figures import draw_figure
from visualiser.layers.hover import draw_hover, draw_tip
from visualiser.layers.motion import on_the_way
from visualiser.layers.picture import Frame, Hotspots, Picture, Viewpoint
from visualiser.layers.plot import draw_on_top
from visualiser.panels.focus import Focus
from visualiser.theme import Skin, Theme

Placed = list[tuple[Mark, Frame]]
# What a motion starts from: the subject, the still part and the marks on top of it.
Snapshot = tuple[object, QImage, Placed]


def _subject(figure: Figure | None) -> object:
    """A zoom or a scroll lasts for as long as this stays the same."""
    if isinstance(figure, Grid) and figure.is_linked:
        return tuple(map(_subject, figure.cells))
    if not isinstance(figure, Plot):
        return type(figure)
    # An axis that is only renamed, as a column is when it is scaled, still lets marks glide.
    return replace(figure.x, label=None), replace(figure.y, label=None)


class Canvas(QWidget):
    """Everything here is in the screen's own pixels, so it is sharp at any pixel ratio."""

    def __init__(self, skin: Skin, focus: Focus) -> None:
        super().__init__()
        self._skin, self._focus = skin, focus
        self.figure: Figure | None = None
        self.viewpoint = Viewpoint()
        # Under the pointer: a hotspot, a tip with its place, and a brush with its radius.
        self.under: tuple[Hotspots, int] | None = None
        self.tip: tuple[str, QPointF] | None = None
        self.brush: tuple[float, QPointF] | None = None
        # Where the keyboard's pointer is.
        self.crosshair: QPointF | None = None
        self._picture: Picture | None = None
        self._drawn_for: object = None
        self._image, self._old_image = QImage(), QImage()
        self._old_marks: Placed = []
        self._motion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._motion.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._motion.valueChanged.connect(lambda: self.update())
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMouseTracking(True)
        skin.changed.connect(self.update)
        focus.hover_changed.connect(self.update)

    @property
    def theme(self) -> Theme:
        return self._skin.theme.times(self.devicePixelRatioF())

    @property
    def is_moving(self) -> bool:
        return self._motion.state() != QVariantAnimation.State.Stopped

    def show_figure(self, figure: Figure | None, motion_ms: int = 0) -> None:
        is_same = _subject(figure) == _subject(self.figure)
        if not is_same:
            self.viewpoint = Viewpoint()
        if motion_ms and self._picture is not None and self.isVisible():
            self._old_marks = self._marks_now()[0] if is_same else []
            self._image, self._old_image = self._old_image, self._image
            self._motion.stop()
            self._motion.setDuration(motion_ms)
            self._motion.start()
        elif not motion_ms:
            self._motion.stop()
        self.figure, self._picture, self.under, self.tip = figure, None, None, None
        self.update()

    def look_from(self, viewpoint: Viewpoint) -> None:
        if viewpoint != self.viewpoint:
            self._motion.stop()
            self.viewpoint, self._picture, self.under, self.tip = viewpoint, None, None, None
            self.update()

    def snapshot(self) -> Snapshot:
        marks = self.picture.on_top
        return _subject(self.figure), QImage(self._image), marks

    def hold_motion(self, before: Snapshot, share: float) -> None:
        """Stands still, part of the way from `before`, for a frame of a film."""
        subject, self._old_image, marks = before
        self._old_marks = marks if subject == _subject(self.figure) else []
        self._motion.stop()
        self._motion.start()
        self._motion.pause()
        self._motion.setCurrentTime(round(share * self._motion.duration()))

    def stop_moving(self) -> None:
        if self.is_moving:
            self._motion.stop()
            self.update()

    @property
    def picture(self) -> Picture:
        theme, size = self.theme, self.size() * self.devicePixelRatioF()
        if self._picture is None or self._drawn_for != (theme, size):
            if self._image.size() != size:
                self._image = QImage(size, QImage.Format.Format_RGB32)
            self._image.fill(theme.colour(PAPER))
            self._picture, self._drawn_for, self.under = Picture(), (theme, size), None
            if not size.isEmpty():
                with QPainter(self._image) as painter:
                    self._draw_still(Easel(painter, theme), self._picture)
        return self._picture

    def _draw_still(self, easel: Easel, picture: Picture) -> None:
        if self.figure is not None:
            box = QRectF(QPointF(), self.size() * self.devicePixelRatioF()).adjusted(4, 2, -4, -6)
            draw_figure(easel, box, self.figure, self.viewpoint, picture)

    def _marks_now(self) -> tuple[Placed, Placed]:
        """Those in full view, and those that are fading in."""
        if not self.is_moving:
            return self.picture.on_top, []
        old = {mark.key: mark for mark, _ in self._old_marks if mark.key}
        moving: Placed = []
        fading: Placed = []
        for mark, frame in self.picture.on_top:
            between = on_the_way(old.get(mark.key or ""), mark, self._motion.currentValue())
            (moving if between else fading).append((between or mark, frame))
        return moving, fading

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.scale(1 / self.devicePixelRatioF(), 1 / self.devicePixelRatioF())
            easel = Easel(painter, self.theme)
            if easel.is_vector:
                self._draw_still(easel, picture := Picture())
                draw_on_top(easel, picture.on_top)
            else:
                self._draw_live(easel)

    def _draw_live(self, easel: Easel) -> None:
        painter, picture, (solid, fading) = easel.painter, self.picture, self._marks_now()
        share = self._motion.currentValue() if self.is_moving else 1.0
        if share < 1 and self._old_image.size() == self._image.size():
            painter.drawImage(0, 0, self._old_image)
            painter.setOpacity(share)
        painter.drawImage(0, 0, self._image)
        for marks, opacity in ((solid, 1.0), (fading, share)):
            painter.setOpacity(opacity)
            draw_on_top(easel, marks)
        painter.setOpacity(1)
        if self._focus.hovered is not None:
            draw_hover(easel, picture, self._focus.hovered, self.under)
        if self.brush:
            painter.setPen(easel.pen(Stroke(INK, 1.5, dashed=True)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.brush[1], self.brush[0], self.brush[0])
        if self.hasFocus():
            easel.rounded(
                QRectF(self._image.rect()).adjusted(1, 1, -1, -1), 6, None, Stroke(ACCENT)
            )
        if self.crosshair is not None:
            x, y, arm = self.crosshair.x(), self.crosshair.y(), 16 * easel.unit
            for stroke in (Stroke(PAPER, 5), Stroke(INK)):
                easel.line(x - arm, y, x + arm, y, stroke)
                easel.line(x, y - arm, x, y + arm, stroke)
        if self.tip:
            draw_tip(
                easel, self.tip[0], self.tip[1].x(), self.tip[1].y(), QRectF(self._image.rect())
            )
