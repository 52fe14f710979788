"""A plot: its legend, its axes, and its marks between them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from visualiser.figures.figure import Plot
from visualiser.figures.marks import Handle, Mark, Points, Spots
from visualiser.layers.axes import draw_axes
from visualiser.layers.easel import Easel
from visualiser.layers.labels import PlacedLabel, draw_label, place_labels
from visualiser.layers.legend import draw_legend
from visualiser.layers.picture import Frame, Hotspots, Picture, Viewpoint
from visualiser.layers.shapes import draw_mark, draw_marks


def draw_plot(
    easel: Easel, box: QRectF, plot: Plot, viewpoint: Viewpoint, picture: Picture
) -> None:
    if plot.has_legend:
        box = box.adjusted(0, draw_legend(easel, box, plot.marks, plot.legend_room), 0, 0)
    frame = draw_axes(easel, box, plot, viewpoint)
    picture.frames.append(frame)
    easel.painter.save()
    easel.painter.setClipRect(frame.left, frame.top, frame.width, frame.height)
    for mark in plot.marks:
        _note(mark, frame, picture)
    picture.on_top += [(mark, frame) for mark in plot.marks if mark.key]
    picture.on_top += [(label, frame) for label in place_labels(easel, frame, plot.marks)]
    draw_marks(easel, frame, [mark for mark in plot.marks if not mark.key])
    easel.painter.restore()


def draw_on_top(easel: Easel, marks: Sequence[tuple[Mark, Frame]]) -> None:
    for mark, frame in sorted(marks, key=lambda placed: isinstance(placed[0], PlacedLabel)):
        easel.painter.setClipRect(frame.left, frame.top, frame.width, frame.height)
        if isinstance(mark, PlacedLabel):
            draw_label(easel, mark)
        else:
            draw_mark(easel, frame, mark)
    easel.painter.setClipping(False)


def _note(mark: Mark, frame: Frame, picture: Picture) -> None:
    if isinstance(mark, Points) and mark.rows is not False:
        picture.clouds.append((mark, frame))
    elif isinstance(mark, Handle):
        picture.handles.append((mark, frame))
    elif isinstance(mark, Spots):
        picture.hotspots.append(
            Hotspots(
                lambda: frame.pixels(mark.edges)[:, [0, 3, 2, 1]], mark.rows, mark.holding, mark.tip
            )
        )
