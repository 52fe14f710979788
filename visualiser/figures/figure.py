"""Whole figures: a plot, a table, a tree diagram, some prose, or a grid of these."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text
from visualiser.figures.marks import INK, Ink, Mark, Marker, Wash
from visualiser.scenes.scene import Address, Scene


@dataclass(frozen=True)
class Request:
    """Asks for work that is too slow to start unasked."""

    name: str


@dataclass(frozen=True, eq=False)
class Offer:
    """A button under a figure. With no action it is disabled."""

    label: Text
    action: Scene | Address | Request | None


@dataclass(frozen=True, eq=False)
class Prompt:
    """A box to type in, under a figure. The scene follows each letter."""

    label: Text
    text: str
    typed: Callable[[str], Scene]


@dataclass(frozen=True, eq=False)
class Figure:
    _: KW_ONLY
    title: Text | None = None
    hint: Text | None = None
    offers: Sequence[Offer] = ()
    prompt: Prompt | None = None


@dataclass(frozen=True)
class Axis:
    label: Text | None
    low: float
    high: float
    # Left out, round numbers are chosen.
    ticks: Sequence[tuple[float, Text]] | None = None
    whole: bool = False
    # The stretch, below every value, in which rows that lack one are drawn.
    gutter: tuple[float, float] | None = None

    @classmethod
    def around(cls, label: Text | None, values: Floats, margin: float = 0.06) -> Axis:
        finite = values[np.isfinite(values)]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 10.0)
        room = (high - low) * margin or max(abs(low) * 1e-6, 1.0)
        return cls(label, low - room, high + room)

    @classmethod
    def up_to(cls, label: Text | None, high: float, margin: float = 0.08) -> Axis:
        return cls(label, 0.0, high * (1 + margin) if 0 < high < np.inf else 1.0)

    @classmethod
    def counting(cls, label: Text | None, first: int, last: int) -> Axis:
        room = max(0.03 * (last - first), 0.4)
        return cls(label, first - room, last + room, whole=True)


@dataclass(frozen=True, eq=False)
class Plot(Figure):
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    # Where distance matters, a unit is as long on one axis as on the other.
    equal: bool = False
    # Room is kept for this many legend entries, so that the axes hold still from step to step.
    legend_room: int = 0
    has_legend: bool = True
    has_axes: bool = True
    # Whether its axes are the stage's plane, so that a place on it is a point of the data's space.
    is_plane: bool = False
    # Whether it shows the plane's features in other units. They can still be chosen and paired.
    is_rescaled: bool = False


@dataclass(frozen=True)
class Cell:
    text: Text
    ink: Ink = INK
    marker: Marker | None = None
    wash: Wash | None = None


@dataclass(frozen=True, eq=False)
class Sheet(Figure):
    """A table. Only the lines on screen are ever made."""

    headers: Sequence[Text | Cell]
    length: int
    line: Callable[[int], Sequence[Text | Cell]]
    current: int | None = None
    # The rows of the data that a line stands for, and the lines that stand for a row.
    rows: Callable[[int], Ints] | None = None
    holding: Callable[[int], Sequence[int]] | None = None
    # How many of the first columns hold words, and so are set to the left.
    word_columns: int = 1
    # A matrix is set smaller where that lets all of it be seen.
    is_compact: bool = False
    # The scene that a click on a line leads to. Left out, a click asks about the line's row.
    clicked: Callable[[int], Scene] | None = None

    @classmethod
    def of(
        cls,
        headers: Sequence[Text | Cell],
        lines: Sequence[Sequence[Text | Cell]],
        title: Text | None = None,
    ) -> Sheet:
        return cls(headers, len(lines), lines.__getitem__, title=title)


@dataclass(frozen=True, eq=False)
class Prose(Figure):
    paragraphs: Sequence[Text]
    marker: Marker | None = None


@dataclass(frozen=True)
class NodeCard:
    heading: Text
    # From the fullest wording to the shortest: the first that fits is used.
    details: Sequence[Text]
    # A bar: each ink's share of it.
    mix: Sequence[tuple[Ink, float]]
    # On the branch that leads here.
    condition: Text = ""
    tip: Text = ""
    is_tentative: bool = False
    # In the place of a heading that doesn't fit.
    brief: Text = ""


@dataclass(frozen=True, eq=False)
class Diagram(Figure):
    """A binary tree whose root is node 0. Only the nodes on screen are ever asked for."""

    children: Callable[[int], tuple[int, int] | None]
    card: Callable[[int], NodeCard]
    rows: Callable[[int], Ints]
    holding: Callable[[int], Sequence[int]]
    # From the root to the node that this step is about. These are never folded away unasked.
    path: Sequence[int] = ()
    # Room is kept for this many levels, so that the nodes hold still as the tree grows.
    levels: int = 1


@dataclass(frozen=True, eq=False)
class Grid(Figure):
    cells: Sequence[Figure | None]
    columns: int = 1
    # Each line's share of the height. Left out, they are equal.
    heights: Sequence[float] = ()
    # One legend above all the plots.
    legend: Sequence[Mark] = ()
    # One over each column. They take the accent when the grid is lit.
    headings: Sequence[Text] = ()
    is_lit: bool = False
    # Whether the cells zoom and pan together.
    is_linked: bool = False
