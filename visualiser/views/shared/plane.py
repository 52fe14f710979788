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


@dataclass(frozen=True, eq=False)
class Plane:
    # Every row's place, test rows last. With one feature, the height is the target.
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

    def project(self, points: Floats) -> Floats:
        return (points - self.origin) @ self.directions.T

    def lift(self, x: float, y: float) -> Floats:
        return np.asarray(self.origin + np.array([x, y]) @ self.directions)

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


def plane_of(data: Dataset, axes: tuple[int, ...]) -> Plane:
    make = _of_features if axes else _of_components
    return data.remember(f"plane {axes}", None, lambda: make(data, axes))


def _of_features(data: Dataset, axes: tuple[int, ...]) -> Plane:
    origin = data.X.mean(axis=0) if len(data.X) else np.zeros(len(data.features))
    origin[list(axes)] = 0
    if data.units in ("standard", "pca"):
        origin[:] = 0  # which their means are, but for rounding
    directions = np.zeros((2, len(origin)))
    directions[range(len(axes)), axes] = 1
    xs = data.points[:, axes[0]]
    margin = 0.11 if data.lettered else 0.06
    x = Axis.around(feature_label(data, axes[0]), xs, margin)
    if len(axes) == 2:
        ys = data.points[:, axes[1]]
        y = Axis.around(feature_label(data, axes[1]), ys, margin)
    elif data.task == "regression":
        ys, y = data.targets, Axis.around(data.target, data.targets, 0.1)
    elif data.task == "classification":
        ticks = [(float(index), str(name)) for index, name in enumerate(data.classes)]
        ys, y = data.targets.astype(np.float64), Axis(data.target, -1, len(ticks), ticks)
    else:
        ys, y = np.zeros(len(xs)), Axis(None, -1, 1, ticks=())
    return Plane(xs, ys, x, y, axes, directions, origin)


def _of_components(data: Dataset, axes: tuple[int, ...]) -> Plane:
    components = Components.fit(2, data.X)
    xs, ys = np.array(components.transform(data.points).T)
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
