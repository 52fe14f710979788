"""The marks of a plot. One with a label is in the legend; an infinite coordinate is the edge."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text
from visualiser.scenes.scene import Address, Scene

# A group's number, a place from 0.0 to 1.0 on the ramp for amounts, or one of the names below.
Ink = int | float | str
INK, MUTED, FAINT, PAPER = "ink", "muted", "faint", "paper"
# "This, now". It is never a group's colour.
ACCENT = "accent"
RIGHT, WRONG = "right", "wrong"

SHAPES = ("circle", "triangle", "square", "diamond", "down", "hexagon", "plus")
Style = Literal["solid", "hollow", "faded", "outlined", "ring", "thick ring"]

# Past this many points, markers are plain dots, and rings or spokes would only be a smear.
CROWD = 5_000


@dataclass(frozen=True)
class Marker:
    ink: Ink
    shape: str = "circle"
    style: Style = "solid"
    # Times the size that the number of points allows.
    size: float = 1.0
    text: str = ""
    # Sideways, in marker widths, so that classes on one spot can all be seen.
    nudge: float = 0.0
    label: Text | None = field(default=None, compare=False)
    # Group 1 and the ramp's 1.0 are equal to Python, but are not the same ink.
    _is_shade: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_is_shade", isinstance(self.ink, float))


@dataclass(frozen=True)
class Stroke:
    ink: Ink = INK
    width: float = 2.0
    dashed: bool = False
    opacity: float = 1.0
    label: Text | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Wash:
    """A flat tint. `strength` runs from the paper (0) to the full ink (1)."""

    ink: Ink
    strength: float = 0.14
    label: Text | None = field(default=None, compare=False)


Swatch = Marker | Stroke | Wash


@dataclass(frozen=True, eq=False)
class Mark:
    _: KW_ONLY
    # Between two pictures, a mark glides from the one that had the same key.
    key: str | None = None

    @property
    def swatches(self) -> Sequence[Swatch]:
        return ()


@dataclass(frozen=True, eq=False)
class Key(Mark):
    """Legend entries that explain other marks."""

    entries: Sequence[Swatch]

    @property
    def swatches(self) -> Sequence[Swatch]:
        return self.entries


@dataclass(frozen=True, eq=False)
class Points(Mark):
    xs: Floats
    ys: Floats
    markers: Sequence[Marker]
    # Each point's place in `markers`. Left out, all take the first.
    which: Ints | None = None
    # Links each point to a row of the data, for hovering. True means: point i is row i.
    rows: Ints | bool = False
    # The number of points that sets the markers' size, if not this mark's own.
    among: int | None = None

    @classmethod
    def at(cls, places: Floats, markers: Sequence[Marker], **others: Any) -> Points:
        """A few marks of a readable size, unless `among` says otherwise."""
        return cls(places[:, 0], places[:, 1], markers, **{"among": 150, **others})

    @property
    def swatches(self) -> Sequence[Swatch]:
        return self.markers if len(self.xs) else ()


@dataclass(frozen=True, eq=False)
class Segments(Mark):
    # A line for each segment: x and y of its start, then of its end.
    ends: Floats
    stroke: Stroke
    # Whether it grows from its start when it appears.
    grows: bool = False

    @property
    def swatches(self) -> Sequence[Swatch]:
        return (self.stroke,) if len(self.ends) else ()


@dataclass(frozen=True, eq=False)
class Curve(Mark):
    xs: Floats
    ys: Floats
    stroke: Stroke

    @property
    def swatches(self) -> Sequence[Swatch]:
        return (self.stroke,) if len(self.xs) > 1 else ()


@dataclass(frozen=True, eq=False)
class Area(Mark):
    corners: Floats
    wash: Wash
    # Padding all round, in the sizes of a marker among this many points.
    padded_among: int | None = None
    see_through: bool = False

    @property
    def swatches(self) -> Sequence[Swatch]:
        return (self.wash,)


@dataclass(frozen=True, eq=False)
class Boxes(Mark):
    # A line for each box: left, bottom, right, top.
    edges: Floats
    wash: Wash
    see_through: bool = False

    @property
    def swatches(self) -> Sequence[Swatch]:
        return (self.wash,) if len(self.edges) else ()


@dataclass(frozen=True, eq=False)
class Discs(Mark):
    """Their union is one flat shape. The axes must have equal scale."""

    xs: Floats
    ys: Floats
    radius: float
    wash: Wash
    shape: Literal["circle", "diamond"] = "circle"

    @property
    def swatches(self) -> Sequence[Swatch]:
        return (self.wash,) if len(self.xs) else ()


@dataclass(frozen=True, eq=False)
class Shading:
    """A field's values on a grid, with a line for each y."""

    inks: Sequence[Ink]
    which: Ints
    # From 0 to 1.
    strength: Floats | float = 1.0
    # Each is a grid of values, the level to trace in it, and how to draw that.
    contours: Sequence[tuple[Floats, float, Stroke]] = ()


@dataclass(frozen=True, eq=False)
class Field(Mark):
    """A background that is worked out for the xs and ys on screen, so it is sharp at any zoom."""

    shade: Callable[[Floats, Floats], Shading]
    # For a field of flat patches: the only xs and ys at which it can change.
    edges: tuple[Floats, Floats] | None = None
    # Drawn between patches of different inks.
    border: Stroke | None = None
    explained: Sequence[Swatch] = ()

    @property
    def swatches(self) -> Sequence[Swatch]:
        return (*self.explained, self.border) if self.border else self.explained


@dataclass(frozen=True, eq=False)
class Label(Mark):
    x: float
    y: float
    text: Text
    ink: Ink = INK
    # Which way the label lies from its place: −1, 0 or 1 along x, and along y.
    side: tuple[int, int] = (0, 1)
    style: Literal["plain", "quiet", "pill", "card"] = "plain"
    # A card's second line: markers, each with its count.
    counts: Sequence[tuple[Marker | None, Text]] = ()
    # From its place, at a scale of 1.
    clearance: float = 9


@dataclass(frozen=True, eq=False)
class Spots(Mark):
    """Unseen boxes that stand for rows of the data, so that hovering links one view to another."""

    edges: Floats
    rows: Callable[[int], Ints]
    # The boxes that hold a row.
    holding: Callable[[int], Sequence[int]]
    tip: Callable[[int], Text]


@dataclass(frozen=True, eq=False)
class Handle(Mark):
    """Something to take hold of, anywhere along `path`."""

    path: Floats
    drag: Callable[[float, float], Scene]
    hint: Text
    along: Literal["x", "y", "both"] = "both"
    # The step that shows the drag best. Left out, the drag keeps your place as a slider does.
    address: Address | None = None
    # A row to keep in view while dragging.
    row: int | None = None
