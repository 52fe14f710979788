"""Data sets made on the spot, each with a shape that makes some point."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
from numpy.random import Generator

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import InputError, Message, msg
from algorithms.core.preparation import MAX_SEED
from algorithms.core.table import MAX_ROWS, Column, Table, Task
from algorithms.features.dimensionality import groups

Sample = tuple[Floats, Floats | Ints]
MAX_NOISE = 1000


@dataclass(frozen=True)
class Generated:
    title: Message
    about: Message
    make: Callable[[Generator, int, float], Sample]
    noise: float
    rows: int = 200
    task: Task = "classification"

    def load(self, rows: int | None = None, noise: float | None = None, seed: int = 0) -> Table:
        rows, noise = self.rows if rows is None else rows, self.noise if noise is None else noise
        if not (isinstance(rows, Integral) and 1 <= rows <= MAX_ROWS):
            raise InputError(
                msg(
                    "rows can't be {rows}. Give a whole number from 1 to {most}.",
                    rows=rows,
                    most=MAX_ROWS,
                )
            )
        if not (isinstance(noise, Real) and 0 <= noise <= MAX_NOISE):
            raise InputError(
                msg(
                    "noise can't be {noise}. Give a number from 0 to {most}.",
                    noise=noise,
                    most=MAX_NOISE,
                )
            )
        if not (isinstance(seed, Integral) and 0 <= seed <= MAX_SEED):
            raise InputError(
                msg(
                    "seed can't be {seed}. Give a whole number from 0 to {most}.",
                    seed=seed,
                    most=MAX_SEED,
                )
            )
        points, targets = self.make(np.random.default_rng(seed), rows, noise)
        names = ["x"] if points.shape[1] == 1 else ["x1", "x2"]
        features = (Column(name, values) for name, values in zip(names, points.T, strict=True))
        return Table((*features, Column("y", targets.astype(np.float64))), "y", self.task)


def _dealt(random: Generator, rows: int, shares: tuple[float, ...]) -> Ints:
    """Shuffled labels, in as near these shares as the rows allow."""
    edges = np.cumsum(shares) / np.sum(shares)
    return random.permutation(np.searchsorted(edges, (np.arange(rows) + 0.5) / rows))


def _evenly(labels: Ints, random: Generator) -> Floats:
    """For each class, shuffled but evenly spaced positions from 0 to 1: a curve has no gaps."""
    along = np.zeros(len(labels))
    for label in np.unique(labels):
        along[labels == label] = random.permutation(np.linspace(0, 1, np.sum(labels == label)))
    return along


def _round(angles: Floats, radii: Floats) -> Floats:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _around(
    centres: list[tuple[float, float]], shares: tuple[float, ...], spreads: tuple[float, ...]
) -> Callable[[Generator, int, float], Sample]:
    def make(random: Generator, rows: int, noise: float) -> Sample:
        labels = _dealt(random, rows, shares)
        scatter = random.normal(0, noise, (rows, 2)) * np.array(spreads)[labels, None]
        return np.array(centres)[labels] + scatter, labels

    return make


def _moons(random: Generator, rows: int, noise: float) -> Sample:
    labels = _dealt(random, rows, (1, 1))
    arcs = _round(np.pi * _evenly(labels, random), np.ones(rows))
    points = np.where(labels[:, None] == 0, arcs, (1, 0.5) - arcs)
    return points + random.normal(0, noise, (rows, 2)), labels


def _moons_with_outliers(random: Generator, rows: int, noise: float) -> Sample:
    points, labels = _moons(random, rows, noise)
    strays = np.arange(0, rows, 12)
    points[strays] = random.uniform((-1.4, -0.9), (2.4, 1.4), (len(strays), 2))
    return points, labels


def _circles(random: Generator, rows: int, noise: float) -> Sample:
    labels = _dealt(random, rows, (1, 1))
    points = _round(2 * np.pi * _evenly(labels, random) * (1 - 2 / (rows + 2)), 1 - 0.58 * labels)
    return points + random.normal(0, noise, (rows, 2)), labels


def _xor(random: Generator, rows: int, noise: float) -> Sample:
    corners = _dealt(random, rows, (1, 1, 1, 1))
    sides = np.column_stack([corners % 2, corners // 2])
    return 2.0 * sides - 1 + random.normal(0, noise, (rows, 2)), sides[:, 0] ^ sides[:, 1]


def _spirals(random: Generator, rows: int, noise: float) -> Sample:
    labels = _dealt(random, rows, (1, 1))
    turned = np.sqrt(0.02 + _evenly(labels, random))
    points = _round(3 * np.pi * turned + np.pi * labels, 2 * turned)
    return points + random.normal(0, noise, (rows, 2)), labels


def _stretched(random: Generator, rows: int, noise: float) -> Sample:
    labels = _dealt(random, rows, (1, 1, 1))
    along, across = random.normal(0, 2.2, rows), 2.0 * (labels - 1) + random.normal(0, noise, rows)
    return np.column_stack([0.87 * along - 0.5 * across, 0.5 * along + 0.87 * across]), labels


def _uniform(random: Generator, rows: int, noise: float) -> Sample:
    points = random.uniform(0, 4, (rows, 2))
    return points + random.normal(0, noise, (rows, 2)), _dealt(random, rows, (1, 1))


def _skewed(random: Generator, rows: int, noise: float) -> Sample:
    # Past a spread of 20, the powers would outgrow the largest number that a table may hold.
    logs = random.normal(0, min(noise, 20), (rows, 2))
    return np.exp(logs + np.array([0.5, 0])), _dealt(random, rows, (1, 1))


def _sine(random: Generator, rows: int, noise: float) -> Sample:
    x = random.uniform(0, 2 * np.pi, rows)
    return x[:, None], np.sin(x) + random.normal(0, noise, rows)


def _sine_with_gaps(random: Generator, rows: int, noise: float) -> Sample:
    # Half of the rows in the trough lose their x, so that a gap says something about y.
    points, heights = _sine(random, rows, noise)
    points[(np.sin(points[:, 0]) < -0.5) & (random.random(rows) < 0.5)] = np.nan
    return points, heights


def _moons_with_gaps(random: Generator, rows: int, noise: float) -> Sample:
    # One class tends to lack x1, and the other x2.
    points, labels = _moons(random, rows, noise)
    points[random.random((rows, 2)) < np.where(labels[:, None] == [1, 0], 0.18, 0.02)] = np.nan
    return points, labels


def _street(random: Generator, rows: int, noise: float) -> Sample:
    labels = _dealt(random, rows, (1, 1))
    along = 9 * _evenly(labels, random) - 4.5 + random.normal(0, 0.3, rows)
    across = (2 * labels - 1) * random.uniform(1.1, 4, rows) + random.normal(0, noise, rows)
    return np.column_stack([6 + 0.8 * across - 0.6 * along, 5 + 0.6 * across + 0.8 * along]), labels


def _groups(random: Generator, rows: int, noise: float) -> Sample:
    labels = np.searchsorted([4, 7, 9], np.arange(rows) * 12 / rows, side="right")
    centres = np.array([(1.8, 1.6), (6.0, 1.6), (2.7, 4.9), (6.3, 5.0)])
    # Each group is a loose ring, so that no letter hides another.
    turn = np.arange(rows) * 2.4 + random.uniform(-0.3, 0.3, rows)
    points = centres[labels] + _round(turn, noise * random.uniform(0.6, 1.3, rows)) * (1.25, 0.9)
    return points.round(1), labels


GENERATED = {
    "blobs": Generated(
        msg("Blobs"),
        msg("Three round groups."),
        _around([(-3.4, -1.2), (0.2, 2.4), (3.4, -1.0)], (1, 1, 1), (1, 1, 1)),
        noise=1.0,
    ),
    "moons": Generated(msg("Moons"), msg("Two interlocking half circles."), _moons, 0.1),
    "moons-outliers": Generated(
        msg("Moons with outliers"),
        msg("Moons, with one row in twelve strewn about."),
        _moons_with_outliers,
        0.05,
    ),
    "circles": Generated(msg("Circles"), msg("One ring inside another."), _circles, 0.07),
    "xor": Generated(msg("XOR"), msg("Opposite corners share a class."), _xor, 0.35),
    "spirals": Generated(msg("Spirals"), msg("Two arms wound together."), _spirals, 0.06, rows=300),
    "stretched": Generated(msg("Stretched"), msg("Three long, slanted groups."), _stretched, 0.3),
    "uneven": Generated(
        msg("Uneven"),
        msg("Two tight groups side by side, and a loose one."),
        _around([(-2.6, 0.5), (-2.4, -0.5), (2.0, 0.0)], (1, 1, 1), (0.18, 0.18, 1.2)),
        noise=1.0,
    ),
    "uniform": Generated(
        msg("Uniform"), msg("No groups, and labels given at random."), _uniform, 0.0
    ),
    "sine": Generated(
        msg("Sine"), msg("A noisy wave over one feature."), _sine, 0.2, rows=100, task="regression"
    ),
    "sine-gaps": Generated(
        msg("Sine with gaps"),
        msg("The sine, with x missing from many of its lowest rows."),
        _sine_with_gaps,
        0.2,
        rows=100,
        task="regression",
    ),
    "moons-gaps": Generated(
        msg("Moons with gaps"), msg("Moons, with some values missing."), _moons_with_gaps, 0.2
    ),
    "imbalanced": Generated(
        msg("Imbalanced"),
        msg("One class has a tenth of the rows."),
        _around([(0, 0), (1.8, 1.4)], (9, 1), (1, 0.7)),
        noise=1.0,
    ),
    "three-groups": Generated(
        msg("Three groups"),
        msg("Three tight groups, which show as clumps in either column."),
        groups.three_groups,
        groups.NOISE,
        groups.ROWS,
    ),
    "log-normal": Generated(
        msg("Log-normal"), msg("Many small values, and a long tail of large ones."), _skewed, 0.7
    ),
    "street": Generated(
        msg("Street"), msg("Two classes with a clear gap between them."), _street, 0.0, rows=20
    ),
    "twelve": Generated(
        msg("Twelve points"), msg("Few enough to follow by their letters."), _groups, 0.9, rows=12
    ),
}
