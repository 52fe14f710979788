"""Parts of a picture that seldom change, such as axes, are drawn once and then copied."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from visualiser.figures.marks import PAPER
from visualiser.layers.easel import Easel

STILLS_KEPT = 48

_stills: OrderedDict[Hashable, QImage] = OrderedDict()


def draw_still(
    easel: Easel, areas: Iterable[QRect], key: Hashable, draw: Callable[[Easel], None]
) -> None:
    """`key` must hold all that `draw` depends on, besides the areas that it fills and the theme."""
    if easel.is_vector:
        easel.painter.save()
        draw(easel)
        easel.painter.restore()
        return
    for area in areas:
        if not area.isEmpty():
            easel.painter.drawImage(area.topLeft(), _still(easel, area, key, draw))


def _still(easel: Easel, area: QRect, key: Hashable, draw: Callable[[Easel], None]) -> QImage:
    key = (key, area.getRect(), easel.theme)
    if key not in _stills:
        image = QImage(area.size(), QImage.Format.Format_RGB32)
        image.fill(easel.theme.colour(PAPER))
        with QPainter(image) as painter:
            painter.translate(-area.left(), -area.top())
            draw(Easel(painter, easel.theme))
        _stills[key] = image
        if len(_stills) > STILLS_KEPT:
            _stills.popitem(last=False)
    _stills.move_to_end(key)
    return _stills[key]
