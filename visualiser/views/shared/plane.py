"""The two directions of the data that the stage shows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Text, msg, percent
from algorithms.core.transforms import Components
from visualiser.figures.figure import Axis
from visualiser.scenes.scene import Look

# A gutter's width, beside the rest of its axis.
GUTTER = 0.11
GOLDEN_RATIO = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class Plane:
    # Every row's place, test rows last. With one feature, the height is the target. A row that
    # lacks a value on an axis stands in that axis's gutter.
    xs: Floats
    ys: Floats
    x: Axis
    y: Axis
    # The features on the axes: two, one, or none for principal components.
    axes: tuple[int, ...]
    # A line for each axis, of length 1.
    directions: Floats
    # Where both axes are 0. In the directions not shown, it is the training rows' mean.
    origin: Floats

    @property
    def is_flat(self) -> bool:
        return len(self.origin) == 1

    @property
    def is_whole(self) -> bool:
        """Whether it shows every feature, so that what looks close is close."""
        return len(self.origin) <= 2

    @property
    def gutter_edges(self) -> Floats:
        """Where the values begin on each axis. Below that is the gutter, if it has one."""
        return np.array([own.gutter[1] if own.gutter else -np.inf for own in (self.x, self.y)])

    def project(self, points: Floats) -> Floats:
        gaps = np.isnan(points)
        places = np.where(gaps, 0, points - self.origin) @ self.directions.T
        for place, feature, axis in zip((0, 1), self.axes, (self.x, self.y), strict=False):
            if axis.gutter:
                middle = sum(axis.gutter) / 2
                places[..., place] = np.where(gaps[..., feature], middle, places[..., place])
        return np.asarray(places)

    def read(self, places: Floats) -> Floats:
        """The values that places stand for. In a gutter, that is a gap."""
        return np.where(places < self.gutter_edges, np.nan, places)

    def lift(self, x: float, y: float) -> Floats:
        place = np.array([x, y])
        point = np.asarray(self.origin + place @ self.directions)
        point[list(self.axes)] = self.read(place)[: len(self.axes)]
        return point

    def at(self, rows: Ints | list[int]) -> Floats:
        return np.column_stack([self.xs[rows], self.ys[rows]])

    @cached_property
    def stacks(self) -> list[Ints]:
        """The rows of each spot that holds more than one."""
        _, spots, sizes = np.unique(self.xs + 1j * self.ys, return_inverse=True, return_counts=True)
        return [np.flatnonzero(spots == spot) for spot in np.flatnonzero(sizes > 1)]


def feature_label(data: Dataset, feature: int) -> Text:
    name = data.features[feature]
    if data.units == "standard":
        return msg("{name} (standardised)", name=name)
    return msg("{name} (scaled to 0–1)", name=name) if data.units == "minmax" else name


def chosen_axes(data: Dataset, look: Look) -> tuple[int, ...]:
    count = len(data.features)
    if count == 1:
        return (0,)
    if look.stage == "components" and count > 2 and data.train_rows > 1:
        return ()
    fits = look.axes[0] != look.axes[1] and all(0 <= axis < count for axis in look.axes)
    return look.axes if fits else (0, 1)


def plane_of(data: Dataset, axes: tuple[int, ...], whole: Dataset | None = None) -> Plane:
    """If the data is part of a `whole`, it has the same gutters."""
    return data.remember(
        f"plane {axes}",
        None,
        lambda: _of_features(data, axes, whole or data) if axes else _of_components(data),
    )


def _means(data: Dataset) -> Floats:
    """Of each feature's training values, gaps left out."""
    means = data.X.mean(axis=0) if len(data.X) else np.zeros(len(data.features))
    for feature in np.flatnonzero(np.isnan(means)):
        known = data.X[~np.isnan(data.X[:, feature]), feature]
        means[feature] = known.mean() if len(known) else 0
    return np.asarray(means)


def _along(data: Dataset, feature: int, whole: Dataset) -> tuple[Floats, Axis]:
    """A feature's axis, and each row's place on it."""
    values, label = data.points[:, feature], feature_label(data, feature)
    margin = 0.11 if data.lettered else 0.06
    if data.categories:
        count = len(data.categories[feature])
        ticks = [(float(code), data.category(feature, code)) for code in range(count)]
        return values, Axis(label, -0.5, count - 0.5, ticks)
    if whole.features != data.features or not np.isnan(whole.points[:, feature]).any():
        return values, Axis.around(label, values, margin)
    axis = _rescaled(Axis.around(label, whole.points[:, feature], margin), feature, whole, data)
    width = (axis.high - axis.low) * GUTTER
    # They are spread across the gutter, so as not to hide one another.
    stride = GOLDEN_RATIO * (feature + 1) ** 0.5
    spread = axis.low - width * (0.22 + 0.56 * (data.source_rows * stride % 1))
    gutter = axis.low - width, axis.low
    return np.where(np.isnan(values), spread, values), replace(axis, low=gutter[0], gutter=gutter)


def _of_features(data: Dataset, axes: tuple[int, ...], whole: Dataset) -> Plane:
    origin = _means(data)
    origin[list(axes)] = 0
    if data.units in ("standard", "pca"):
        origin[:] = 0  # which their means are, but for rounding
    directions = np.zeros((2, len(origin)))
    directions[range(len(axes)), axes] = 1
    xs, x = _along(data, axes[0], whole)
    if len(axes) == 2:
        ys, y = _along(data, axes[1], whole)
    elif data.task == "regression":
        ys, y = data.targets, Axis.around(data.target, data.targets, 0.1)
    elif data.task == "classification":
        ticks = [(float(index), str(name)) for index, name in enumerate(data.classes)]
        ys, y = data.targets.astype(np.float64), Axis(data.target, -1, len(ticks), ticks)
    else:
        ys, y = np.zeros(len(xs)), Axis(None, -1, 1, ticks=())
    return Plane(xs, ys, x, y, axes, directions, origin)


def _of_components(data: Dataset) -> Plane:
    points = data.points
    if (gaps := np.isnan(points)).any():
        points = np.where(gaps, _means(data), points)
    components = Components.fit(2, points[: data.train_rows])
    xs, ys = np.array(components.transform(points).T)
    x, y = (
        Axis.around(
            msg("component {n} ({share} of the variance)", n=index + 1, share=percent(share)),
            values,
        )
        for index, (share, values) in enumerate(
            zip(components.variance_shares, (xs, ys), strict=True)
        )
    )
    return Plane(xs, ys, x, y, (), components.axes, components.mean)


def held_still(x: Axis, y: Axis, look: Look) -> tuple[Axis, Axis]:
    if look.limits is None:
        return x, y
    left, right, bottom, top = look.limits
    return replace(x, low=left, high=right), replace(y, low=bottom, high=top)


def shares_axes(whole: Dataset, part: Dataset) -> bool:
    """A fold that is prepared afresh may have other columns, or components that point elsewhere."""
    return part.features == whole.features and part.components is whole.components


def outer_axes(
    whole: Dataset, part: Dataset, axes: tuple[int, ...], look: Look
) -> tuple[Axis, Axis]:
    """The axes of `whole` in the units of `part`, so that no row moves when one steps in."""
    outer = plane_of(whole, axes)
    x, y = held_still(outer.x, outer.y, look)
    return _rescaled(x, axes[0], whole, part), _rescaled(y, axes[1], whole, part)


def _rescaled(axis: Axis, feature: int, whole: Dataset, part: Dataset) -> Axis:
    old, new = whole.scaler, part.scaler
    if old is new or old is None or new is None:
        return axis
    ends = np.array([axis.low, axis.high, *(axis.gutter or ())])
    ends = (ends * old.unit[feature] + old.shift[feature] - new.shift[feature]) / new.unit[feature]
    low, high, *gutter = ends.tolist()
    return replace(axis, low=low, high=high, gutter=(gutter[0], gutter[1]) if gutter else None)
