"""A field: flat patches, exact to the pixel, or a smooth shading with its contour lines."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from algorithms.core.arrays import Floats, Ints
from visualiser.figures.marks import Field, Ink, Shading
from visualiser.layers.easel import Easel
from visualiser.layers.picture import Frame
from visualiser.theme import Theme

# A smooth field is worked out at about this many places across the plot.
SMOOTH_COLUMNS = 140
STRENGTHS = 24
FULL_TINT = 0.2


def draw_field(easel: Easel, frame: Frame, field: Field) -> Callable[[], None]:
    """Draws the shading, and returns the way to draw its lines, so that points can go between."""
    if field.edges is None:
        return _draw_smooth(easel, frame, field)
    return _draw_patches(easel, frame, field, *field.edges)


@lru_cache(maxsize=512, typed=True)
def _tints(ink: Ink, theme: Theme) -> list[int]:
    full = FULL_TINT * (1.7 if isinstance(ink, float) else 1) * (1.3 if theme.name == "dark" else 1)
    return [theme.colour(ink, full * step / (STRENGTHS - 1)).rgba() for step in range(STRENGTHS)]


def _colours(shading: Shading, theme: Theme) -> Ints:
    palette = np.array([_tints(ink, theme) for ink in shading.inks], dtype=np.uint32)
    steps = np.asarray(np.multiply(shading.strength, STRENGTHS - 1) + 0.5).astype(np.intp)
    return palette.take(shading.which.astype(np.intp) * STRENGTHS + steps)


def _image(pixels: Ints) -> QImage:
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32)


def _patches(places: Floats, edges: Floats) -> tuple[Ints, Ints]:
    """The first pixel of each patch along one axis, and how many pixels it has."""
    patch = np.searchsorted(edges, places)
    starts = np.flatnonzero(np.diff(patch, prepend=-1))
    return starts, np.diff(starts, append=len(places))


def _draw_patches(
    easel: Easel, frame: Frame, field: Field, x_edges: Floats, y_edges: Floats
) -> Callable[[], None]:
    xs = frame.data_x(frame.left + np.arange(frame.width) + 0.5)
    ys = frame.data_y(frame.top + frame.height - np.arange(frame.height) - 0.5)
    (lefts, widths), (bottoms, heights) = _patches(xs, x_edges), _patches(ys, y_edges)
    shading = field.shade(xs[lefts], ys[bottoms])
    cells = _colours(shading, easel.theme)[::-1]
    pixels = cells.repeat(widths, axis=1).repeat(heights[::-1], axis=0)
    easel.painter.drawImage(frame.left, frame.top, _image(pixels))

    def draw_border() -> None:
        if field.border is None:
            return
        x = frame.left + np.append(lefts, frame.width)
        y = frame.top + frame.height - np.append(bottoms, frame.height)
        i, j = np.nonzero(shading.which[:, 1:] != shading.which[:, :-1])
        uprights = np.column_stack([x[j + 1], y[i], x[j + 1], y[i + 1]])
        i, j = np.nonzero(shading.which[1:] != shading.which[:-1])
        levels = np.column_stack([x[j], y[i + 1], x[j + 1], y[i + 1]])
        ends = np.concatenate([uprights, levels]).astype(np.float64)
        half = max(1, round(field.border.width * easel.unit)) / 2
        easel.boxes(
            ends + np.array([-half, half, half, -half]), easel.theme.colour(field.border.ink)
        )

    return draw_border


def _draw_smooth(easel: Easel, frame: Frame, field: Field) -> Callable[[], None]:
    cell = max(2.0, frame.width / SMOOTH_COLUMNS)
    across = frame.left + cell * np.arange(np.ceil(frame.width / cell) + 1)
    down = frame.top + cell * np.arange(np.ceil(frame.height / cell) + 1)[::-1]
    shading = field.shade(frame.data_x(across), frame.data_y(down))
    pixels = np.ascontiguousarray(_colours(shading, easel.theme)[::-1])
    box = QRectF(frame.left - cell / 2, frame.top - cell / 2, cell * len(across), cell * len(down))
    easel.smooth(False)
    easel.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    easel.painter.drawImage(box, _image(pixels))
    easel.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    easel.smooth(True)

    def draw_contours() -> None:
        from contourpy import contour_generator

        grid = np.meshgrid(across, down)
        for _, levels in groupby(shading.contours, key=lambda contour: id(contour[0])):
            tracer = None
            for values, level, stroke in levels:
                tracer = tracer or contour_generator(*grid, values, line_type="Separate")
                for line in tracer.lines(level):
                    # Every other point is enough: they are a few pixels apart.
                    points = np.asarray(line)
                    xs, ys = np.vstack([points[:-1:2], points[-1:]]).T
                    easel.polyline(xs, ys, stroke)

    return draw_contours
