"""The boxes that trees cut a plane into."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from algorithms.core.arrays import Flags, Floats, Ints
from algorithms.core.messages import msg
from algorithms.trees.tree import Arrays
from visualiser.figures.marks import FAINT, Mark, Segments, Stroke
from visualiser.views.shared.plane import Plane


@dataclass(frozen=True, eq=False)
class Regions:
    """For the nodes of some trees, one tree after another."""

    # Left, bottom, right, top.
    edges: Floats
    # A node is out of the slice if a split on a feature that isn't shown sends the slice elsewhere.
    in_slice: Flags
    # The axis that each node is cut on (0 or 1), or −1, and where.
    axis: Ints
    threshold: Floats
    is_leaf: Flags
    # Where each tree's nodes begin, and where the last one's end.
    starts: Ints
    # For each axis: where its gutter ends, and which nodes hold the rows in it.
    gutter_edges: Floats = field(default_factory=lambda: np.full(2, -np.inf))
    has_gutter: Flags = field(default_factory=lambda: np.empty((0, 2), dtype=bool))

    def boxes(self, nodes: Ints) -> tuple[Floats, Ints]:
        """Each node's box and its parts of the gutters, and the place in `nodes` of each one."""
        edges, owners = self.edges[nodes], np.arange(len(nodes))
        for axis in np.flatnonzero(np.isfinite(self.gutter_edges)):
            held = np.flatnonzero(self.has_gutter[nodes[owners], axis])
            parts = edges[held]
            parts[:, axis], parts[:, axis + 2] = -np.inf, self.gutter_edges[axis]
            edges, owners = np.concatenate([edges, parts]), np.append(owners, owners[held])
        return edges, owners

    def cuts(self, nodes: Ints) -> Floats:
        """As segments. Those on features that aren't shown are left out."""
        nodes = nodes[self.axis[nodes] >= 0]
        edges, owners = self.boxes(nodes)
        axes, thresholds = self.axis[nodes[owners]], self.threshold[nodes[owners]]
        crossed = thresholds < edges[np.arange(len(edges)), axes + 2]
        return cut_lines(edges[crossed], axes[crossed], thresholds[crossed])

    @property
    def thresholds(self) -> tuple[Floats, Floats]:
        return self.thresholds_of(np.flatnonzero(self.in_slice))

    def thresholds_of(self, nodes: Ints) -> tuple[Floats, Floats]:
        """The places along each axis at which these nodes, or a gutter, can change the answer."""
        across, up = (
            np.union1d(self.threshold[nodes[self.axis[nodes] == k]], edge[np.isfinite(edge)])
            for k, edge in enumerate(self.gutter_edges[:, None])
        )
        return across, up

    def sum_on_grid(self, nodes: Ints, values: Floats, xs: Floats, ys: Floats) -> Floats:
        """At each place, the sum of the values of the nodes that hold it.

        Each box is noted at its four corners only, and two running sums then fill them all in.
        """
        edges, owners = self.boxes(nodes)
        values, width = values[owners], len(xs) + 1
        left, right = np.searchsorted(xs, edges[:, 0::2].T, side="right")
        bottom, top = np.searchsorted(ys, edges[:, 1::2].T, side="right") * width
        corners = np.concatenate([bottom + left, top + right, bottom + right, top + left])
        signed = np.concatenate([values, values, -values, -values])
        changes = np.bincount(corners, signed, (len(ys) + 1) * width).reshape(-1, width)
        return np.asarray(changes.cumsum(axis=0).cumsum(axis=1)[:-1, :-1], dtype=np.float64)


def cut_lines(edges: Floats, axes: Ints, thresholds: Floats) -> Floats:
    ends, lines = edges.copy(), np.arange(len(edges))
    ends[lines, axes] = ends[lines, axes + 2] = thresholds
    return ends


def regions_of(trees: Sequence[Arrays], plane: Plane) -> Regions:
    starts = np.cumsum([0, *(len(tree.left) for tree in trees)])
    feature, threshold, depth, left, gaps_right = (
        np.concatenate([getattr(tree, name) for tree in trees] or [np.empty(0, dtype=np.intp)])
        for name in ("feature", "threshold", "depth", "left", "gaps_right")
    )
    left = left + starts[:-1].repeat(np.diff(starts))
    is_leaf = left == np.arange(len(left))
    axis_of = np.full(len(plane.origin), -1)
    axis_of[list(plane.axes)] = range(len(plane.axes))
    axis = np.where(is_leaf, -1, axis_of[feature])
    edges = np.tile([*plane.gutter_edges, np.inf, np.inf], (len(left), 1))
    has_gutter = np.tile(np.isfinite(plane.gutter_edges), (len(left), 1))
    in_slice = np.ones(len(left), dtype=bool)

    splits = np.flatnonzero(~is_leaf)
    splits = splits[np.argsort(depth[splits], kind="stable")]
    for level in np.split(splits, np.flatnonzero(np.diff(depth[splits])) + 1):
        edges[left[level]] = edges[left[level] + 1] = edges[level]
        shown = level[axis[level] >= 0]
        if plane.x.gutter or plane.y.gutter:
            has_gutter[left[level]] = has_gutter[left[level] + 1] = has_gutter[level]
            has_gutter[left[shown] + ~gaps_right[shown], axis[shown]] = False
            # A cut that only parts the gaps from the values may lie past the node's own edge.
            threshold[shown] = np.minimum(threshold[shown], edges[shown, axis[shown] + 2])
        edges[left[shown], axis[shown] + 2] = edges[left[shown] + 1, axis[shown]] = threshold[shown]
        goes_left = plane.origin[feature[level]] <= threshold[level]
        in_slice[left[level]] = in_slice[level] & ((axis[level] >= 0) | goes_left)
        in_slice[left[level] + 1] = in_slice[level] & ((axis[level] >= 0) | ~goes_left)
    return Regions(
        edges, in_slice, axis, threshold, is_leaf, starts, plane.gutter_edges, has_gutter
    )


def gutter_lines(plane: Plane, axes: int = 2) -> list[Mark]:
    """The edge of each gutter, on the first so many axes."""
    edges = plane.gutter_edges[:axes]
    own = np.flatnonzero(np.isfinite(edges))
    everywhere = np.tile([-np.inf, -np.inf, np.inf, np.inf], (len(own), 1))
    stroke = Stroke(FAINT, 4, label=msg("edge of “missing”"))
    return [Segments(cut_lines(everywhere, own, edges[own]), stroke)] if len(own) else []


def between(edges: Floats) -> Floats:
    """A place inside each stretch that the edges make. An edge belongs to the stretch below it."""
    return np.append(edges, np.finfo(np.float64).max)
