"""A topic's small picture: the last step of its opening example, without its words."""

from collections.abc import Generator
from dataclasses import replace

from PySide6.QtCore import QRectF

from algorithms.core.algorithm import Algorithm
from visualiser.figures.figure import Figure, Grid, Plot
from visualiser.figures.marks import Label
from visualiser.layers.easel import Easel
from visualiser.layers.figures import draw_figure
from visualiser.layers.picture import Picture, Viewpoint
from visualiser.layers.plot import draw_on_top
from visualiser.playback.position import Position
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import END, Scene
from visualiser.views import view_of
from visualiser.views.shared.view import Moment


def thumbnail(algorithm: Algorithm) -> Generator[None, None, Figure]:
    scene, loader = Scene.of_example(algorithm), Loader()
    run = yield from loader.run(scene).record()
    moment = Moment(scene, loader.table(scene), Position.nearest(run, END), lambda key, work: None)
    plot = view_of(moment).stage(moment)
    if not isinstance(plot, Plot):
        return replace(plot, legend=(), title=None) if isinstance(plot, Grid) else plot
    marks = [mark for mark in plot.marks if not isinstance(mark, Label)]
    return replace(plot, marks=marks, has_legend=False, has_axes=False, title=None)


def draw_thumbnail(easel: Easel, box: QRectF, figure: Figure, size: float = 0.46) -> None:
    """`size` is that of its markers and lines, as a share of the stage's."""
    small, picture = Easel(easel.painter, easel.theme.times(size)), Picture()
    draw_figure(small, box, figure, Viewpoint(), picture)
    draw_on_top(small, picture.on_top)
