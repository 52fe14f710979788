"""A tree diagram. Each node shows as much as it has room for, and zooming makes more room."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF

from visualiser.figures.figure import Diagram, NodeCard
from visualiser.figures.marks import ACCENT, FAINT, INK, MUTED, PAPER, Stroke
from visualiser.layers.easel import Easel
from visualiser.layers.picture import Frame, Hotspots, Picture, Viewpoint

# Past this many, branches are folded until they are clicked or the run reaches them.
NODES_UNFOLDED = 127
CARD_WIDTH, CARD_HEIGHT, NARROWEST_CARD, TALLEST_LEVEL = 170, 58, 34, 128


@dataclass(eq=False)
class Placed:
    node: int
    depth: int
    parent: Placed | None
    children: tuple[Placed, ...] = ()
    is_folded: bool = False
    # In leaves from the left, and then in pixels.
    x: float = 0.0
    y: float = 0.0
    room: float = np.inf


def _unfold(diagram: Diagram, toggled: frozenset[int]) -> list[Placed]:
    """The nodes on show, a level at a time."""
    placed, on_path = [Placed(0, 0, None)], set(diagram.path)
    for own in placed:
        if children := diagram.children(own.node):
            is_open = len(placed) < NODES_UNFOLDED or own.node in on_path
            own.is_folded = is_open == (own.node in toggled)
            if not own.is_folded:
                own.children = tuple(Placed(child, own.depth + 1, own) for child in children)
                placed += own.children
    return placed


def _spread(placed: list[Placed]) -> int:
    """Leaves stand evenly, and a parent midway over its children. Returns the number of leaves."""
    leaves, waiting = 0, placed[:1]
    while waiting:
        own = waiting.pop()
        waiting += reversed(own.children)
        if not own.children:
            own.x, leaves = leaves + 0.5, leaves + 1
    for own in reversed(placed):
        if own.children:
            own.x = (own.children[0].x + own.children[1].x) / 2
    return leaves


def draw_diagram(
    easel: Easel, box: QRectF, diagram: Diagram, viewpoint: Viewpoint, picture: Picture
) -> None:
    placed, unit, zoom = _unfold(diagram, viewpoint.toggled), easel.unit, viewpoint.zoom
    leaves, levels = _spread(placed), max(placed[-1].depth + 1, min(diagram.levels, 5))
    height = min(CARD_HEIGHT * unit, box.height() * zoom / levels * 0.7)
    pitch = min((box.height() * zoom - height - 6) / max(levels - 1, 1), TALLEST_LEVEL * unit)
    left = box.center().x() + box.width() * zoom * (viewpoint.pan[0] - 0.5)
    top = box.center().y() + box.height() * zoom * (viewpoint.pan[1] - 0.5) + height / 2 + 3
    for own in placed:
        own.x, own.y = left + own.x / leaves * box.width() * zoom, top + own.depth * pitch
        own.room = 2 * min(own.x - left, left + box.width() * zoom - own.x)
    for own, following in pairwise(placed):
        if own.depth == following.depth:
            own.room = min(own.room, following.x - own.x)
            following.room = min(following.room, following.x - own.x)

    easel.painter.save()
    easel.painter.setClipRect(box.adjusted(-3, 0, 3, 3))
    near = box.adjusted(-CARD_WIDTH * unit, -pitch, CARD_WIDTH * unit, pitch)
    _draw_branches(easel, placed, height, set(diagram.path))
    seen = [own for own in placed if near.contains(own.x, own.y)]
    current = diagram.path[-1] if diagram.path else None
    boxes = [
        _draw_node(easel, own, diagram.card(own.node), height, pitch, own.node == current)
        for own in seen
    ]
    easel.painter.restore()

    nodes = [own.node for own in seen]
    corner, size = box.topLeft().toPoint(), box.size().toSize()
    picture.frames.append(Frame(corner.x(), corner.y(), size.width(), size.height(), 0, 1, 0, 1))
    picture.hotspots.append(
        Hotspots(
            lambda: np.array([own.getCoords() for own in boxes]).reshape(-1, 4),
            lambda place: diagram.rows(nodes[place]),
            lambda row: np.flatnonzero(np.isin(nodes, diagram.holding(row))).tolist(),
            lambda place: diagram.card(nodes[place]).tip,
            nodes,
        )
    )


def _has_card(own: Placed, height: float, unit: float) -> bool:
    return own.room >= NARROWEST_CARD * unit and height >= 27 * unit


def _draw_branches(easel: Easel, placed: list[Placed], height: float, path: set[int]) -> None:
    def reach(own: Placed) -> float:
        return height / 2 * _has_card(own, height, easel.unit)

    for on_path, stroke in ((False, Stroke(FAINT, 1.5)), (True, Stroke(ACCENT, 2.5))):
        ends = [
            (own.parent.x, own.parent.y + reach(own.parent), own.x, own.y - reach(own))
            for own in placed
            if own.parent and (own.node in path or own.node < 0) == on_path
        ]
        if ends:
            easel.lines(np.array(ends), stroke)


def _draw_node(
    easel: Easel, own: Placed, card: NodeCard, height: float, pitch: float, is_current: bool
) -> QRectF:
    unit, paper = easel.unit, easel.theme.colour(PAPER)
    if own.is_folded:
        easel.write("+", own.x, own.y + height / 2 + 6 * unit, "strong", MUTED, align=0.5)
    if not _has_card(own, height, unit):
        radius = max(2.0, min(7, own.room / unit / 2.4, pitch / unit / 2.4))
        if is_current:
            easel.dot(own.x, own.y, radius + 4, ACCENT)
        easel.dot(own.x, own.y, radius, max(card.mix, key=lambda part: part[1])[0])
        return QRectF(own.x - radius * unit, own.y - radius * unit, *[2 * radius * unit] * 2)

    width = min(
        own.room - 4 * unit, max(easel.width(card.heading, "strong") + 20 * unit, 136 * unit)
    )
    width = min(width, CARD_WIDTH * unit * 1.3)
    box = QRectF(round(own.x - width / 2) + 0.5, round(own.y - height / 2) + 0.5, width, height)
    border = Stroke(ACCENT, 2.5) if is_current else Stroke(FAINT, 1)
    easel.rounded(box, 7, paper, Stroke(ACCENT, 1.5, True) if card.is_tentative else border)
    inner = width - min(12 * unit, width * 0.1)
    is_tall = height >= 44 * unit
    ink = ACCENT if is_current else INK
    heading_y = box.top() + (height * 0.24 if is_tall else (height - 8 * unit) / 2)
    is_cramped = card.brief and easel.width(card.heading, "strong") > inner
    easel.write(
        card.brief if is_cramped else card.heading, own.x, heading_y, "strong", ink, 0.5, inner
    )
    x, y = own.x - inner / 2, own.y - 3 * unit if is_tall else box.bottom() - 9 * unit
    for part, share in card.mix:
        easel.fill(x, y, inner * share + 0.5, 6 * unit, easel.theme.colour(part))
        x += inner * share
    if is_tall:
        fitting = (text for text in card.details if easel.width(text) <= inner)
        detail = next(fitting, card.details[-1])
        easel.write(detail, own.x, box.top() + height * 0.78, ink=MUTED, align=0.5, room=inner)
    needed = easel.width(card.condition)
    if own.parent and pitch - height >= easel.height() * 0.9 and needed <= own.room:
        y = box.top() - min((pitch - height) / 2, easel.height() * 0.75)
        x = own.x + (own.parent.x - own.x) * (box.top() - y) / (pitch - height) * 0.3
        easel.fill(
            x - needed / 2 - 2, y - easel.height() * 0.4, needed + 4, easel.height() * 0.8, paper
        )
        easel.write(card.condition, x, y, ink=ACCENT if card.is_tentative else INK, align=0.5)
    return box
