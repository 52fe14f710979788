"""A figure with its groups' colours and shapes exchanged, to match another figure's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from visualiser.figures.figure import Cell, Grid, Plot, Sheet
from visualiser.figures.marks import (
    SHAPES,
    Area,
    Boxes,
    Curve,
    Discs,
    Key,
    Label,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)

# The part of each kind of thing that may hold a group's ink.
_PARTS: Mapping[type, str] = {
    **dict.fromkeys((Area, Boxes, Discs), "wash"),
    **dict.fromkeys((Curve, Segments), "stroke"),
    Points: "markers",
    Key: "entries",
    Plot: "marks",
    Grid: "cells",
    Cell: "marker",
}


def recoloured[T](thing: T, inks: Mapping[int, int]) -> T:
    """`inks` maps each group that changes to its new one."""
    return cast(T, _recoloured(thing, inks)) if inks else thing


def _recoloured(thing: Any, inks: Mapping[int, int]) -> Any:
    if isinstance(thing, Marker | Stroke | Wash | Label):
        if not isinstance(thing.ink, int) or thing.ink not in inks:
            return thing
        ink = inks[thing.ink]
        if isinstance(thing, Marker) and thing.shape == SHAPES[thing.ink % len(SHAPES)]:
            return replace(thing, ink=ink, shape=SHAPES[ink % len(SHAPES)])
        return replace(thing, ink=ink)
    if isinstance(thing, list | tuple):
        return [_recoloured(own, inks) for own in thing]
    if isinstance(thing, Sheet):
        return replace(thing, line=lambda index: _recoloured(thing.line(index), inks))
    if part := _PARTS.get(type(thing)):
        return replace(thing, **{part: _recoloured(getattr(thing, part), inks)})
    return thing
