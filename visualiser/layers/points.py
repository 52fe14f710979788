"""Points: stamped markers for some, and for a crowd a map of which point owns each pixel."""

from collections import deque

import numpy as np
from PySide6.QtGui import QImage

from algorithms.core.arrays import Floats, Ints
from visualiser.figures.marks import CROWD, Marker, Points
from visualiser.layers.easel import Easel
from visualiser.layers.picture import FAR, Frame
from visualiser.layers.sprites import FADED, marker_size, stamp_markers
from visualiser.theme import Theme

# Of a longer list of markers, only those in use are made.
MOST_MARKERS = 24


def is_crowd(points: Points) -> bool:
    return len(points.xs) > CROWD


def draw_points(easel: Easel, frame: Frame, points: Points) -> None:
    if is_crowd(points):
        _draw_crowd(easel, frame, points)
        return
    size = marker_size(len(points.xs) if points.among is None else points.among)
    xs, ys = frame.x(points.xs), frame.y(points.ys)
    which = np.zeros(len(xs), dtype=np.intp) if points.which is None else points.which
    markers = tuple(points.markers)
    if len(markers) > MOST_MARKERS:
        used, which = np.unique(which, return_inverse=True)
        markers = tuple(markers[index] for index in used.tolist())
    # Qt clips what is off the plot, but only if its arithmetic can hold the place.
    order = np.flatnonzero(np.abs(xs) + np.abs(ys) < FAR)
    if any(faded := [marker.style == "faded" for marker in markers]):
        order = order[np.argsort(~np.array(faded)[which[order]], kind="stable")]
    stamp_markers(easel, markers, size, which[order], xs[order], ys[order])


class OwnerMap:
    """Made once for some points in a frame. After that, a new colouring is one lookup."""

    def __init__(self, xs: Floats, ys: Floats, frame: Frame, side: int) -> None:
        self.xs, self.ys, self.frame, self.side = xs, ys, frame, side
        across, down = frame.x(xs) - (frame.left - side / 2), frame.y(ys) - (frame.top - side / 2)
        width, height = frame.width + side, frame.height + side
        seen = np.flatnonzero((across >= 0) & (across < width) & (down >= 0) & (down < height))
        owners = np.zeros((height, width), dtype=np.int32)
        owners.put(down[seen].astype(np.intp) * width + across[seen].astype(np.intp), seen + 1)
        # Each point spreads to a square. Where two meet, the later row is on top.
        spread = 1
        while spread < side:
            by = min(spread, side - spread)
            owners = np.maximum(owners[by:], owners[:-by])
            owners = np.maximum(owners[:, by:], owners[:, :-by])
            spread += by
        self._pixels = np.zeros(owners.shape, dtype=np.uint32)
        self._covered = np.flatnonzero(owners.ravel() != 0)
        self._owners = owners.take(self._covered).astype(np.intp) - 1

    def image(self, colours: Ints) -> QImage:
        """`colours` has one for each point."""
        self._pixels.ravel()[self._covered] = colours.take(self._owners)
        height, width = self._pixels.shape
        return QImage(self._pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)


_recent_maps: deque[OwnerMap] = deque(maxlen=16)


def _are_one(first: Floats, second: Floats) -> bool:
    """Whether two arrays are views of the very same numbers."""
    return first is second or first.__array_interface__ == second.__array_interface__


def _owner_map(points: Points, frame: Frame, side: int) -> OwnerMap:
    for known in _recent_maps:
        if known.frame == frame and _are_one(known.xs, points.xs) and _are_one(known.ys, points.ys):
            _recent_maps.remove(known)
            break
    else:
        known = OwnerMap(points.xs, points.ys, frame, side)
        for stale in [old for old in _recent_maps if old.frame.box == frame.box][:-1]:
            _recent_maps.remove(stale)
    _recent_maps.append(known)
    return known


def _dot_colour(marker: Marker, theme: Theme) -> int:
    strength = {"faded": FADED, "hollow": 0.55}.get(marker.style, 1.0)
    return theme.colour(marker.ink, strength).rgba()


def _draw_crowd(easel: Easel, frame: Frame, points: Points) -> None:
    count = points.among or len(points.xs)
    side = max(2, round(easel.unit * (4 if count < 15_000 else 3 if count < 50_000 else 2)))
    palette = np.array([_dot_colour(marker, easel.theme) for marker in points.markers], np.uint32)
    which = np.zeros(len(points.xs), dtype=np.intp) if points.which is None else points.which
    image = _owner_map(points, frame, side).image(palette.take(which))
    easel.painter.drawImage(frame.left, frame.top, image)
