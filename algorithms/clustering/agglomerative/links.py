"""What a linkage measures between two clusters, found from their points.

The loop only updates a table of numbers. To draw a link, we need the points behind a number.
"""

from dataclasses import dataclass

import numpy as np

from algorithms.clustering.agglomerative.linkages import RULES, by_means
from algorithms.clustering.agglomerative.state import LOOKAHEAD, AgglomerativeState
from algorithms.core.arrays import LAST_BITS, Floats, Ints, blocks, tied
from algorithms.core.formula import formula, sum_of
from algorithms.core.memory import recent

# Up to this many pairs of points, an average is written out term by term.
MOST_PAIRS_WRITTEN = 10_000
# How the distances between pairs of points add up to a linkage, and what no pair adds up to.
COMBINE: dict[str, tuple[np.ufunc, float]] = {
    "single": (np.minimum, np.inf),
    "complete": (np.maximum, 0.0),
    "average": (np.add, 0.0),
}


def distances_from(state: AgglomerativeState, cluster: int) -> Floats:
    """From one standing cluster to each of `state.clusters`, by the linkage's definition."""
    merges, labels = state.merges, state.labels
    sizes, own = np.bincount(labels), int((state.clusters == cluster).argmax())
    if merges.linkage not in RULES:
        apart = merges.metric.between(state.means[own][None], state.means)[0]
        # Equal points are 0 apart, although their mean may be rounded.
        apart[apart < LAST_BITS * np.abs(state.means[own]).max()] = 0
        return by_means(merges.linkage, apart, sizes.item(own), sizes)
    combine, nothing = COMBINE[merges.linkage]
    kept, loose = merges.pieces(cluster)
    by_point = combine.reduce(
        merges.metric.between(merges.points[loose], merges.points), initial=nothing
    )
    for piece in kept:
        count = merges.size(piece) if merges.linkage == "average" else 1
        combine(by_point, count * merges.kept_distances(piece), out=by_point)
    found = np.full(len(sizes), nothing)
    combine.at(found, labels, by_point)
    found[own] = 0
    return found / (sizes * sizes[own]) if merges.linkage == "average" else found


def nearest_few(distances: Floats, count: int) -> Ints:
    """The places of the `count` lowest, lowest first, without sorting the rest."""
    last = min(count, len(distances)) - 1
    near = np.flatnonzero(distances <= np.partition(distances, last)[last])
    return near[np.argsort(distances[near], kind="stable")[:count]]


@dataclass(frozen=True, eq=False)
class Link:
    state: AgglomerativeState
    first: int
    second: int
    distance: float

    @recent
    def deciding_rows(self) -> tuple[int, int]:
        """The nearest two rows (single), or else the farthest two: one from each cluster."""
        merges = self.state.merges
        ours, theirs = self.state.members(self.first), self.state.members(self.second)
        if len(ours) * len(theirs) > MOST_PAIRS_WRITTEN:
            ours = self._contenders(ours, theirs)
            theirs = self._contenders(theirs, ours)
        sign = 1 if merges.linkage == "single" else -1
        found = []
        for block in blocks(len(ours), len(theirs)):
            distances = merges.metric.between(merges.points[ours[block]], merges.points[theirs])
            i, j = divmod(int(distances.argmin() if sign > 0 else distances.argmax()), len(theirs))
            found.append((sign * distances[i, j], int(ours[block][i]), int(theirs[j])))
        return min(found)[1:]

    def _contenders(self, rows: Ints, others: Ints) -> Ints:
        """Leaves out rows that can't be at the link's distance from any of the `others`."""
        merges, metric = self.state.merges, self.state.merges.metric
        ours, theirs, reach = (
            merges.points[rows],
            merges.points[others],
            metric.radius(self.distance),
        )

        def lengths(offsets: Floats) -> Floats:
            return np.asarray(np.linalg.norm(offsets, metric.power, axis=1))

        low, high = theirs.min(axis=0), theirs.max(axis=0)
        if merges.linkage == "single":
            return rows.compress(lengths(ours - ours.clip(low, high)) <= reach * (1 + 1e-9))
        # No pair is farther apart than the detour through some point between them.
        middle = (np.minimum(low, ours.min(axis=0)) + np.maximum(high, ours.max(axis=0))) / 2
        detours = lengths(ours - middle) + lengths(theirs - middle).max()
        return rows.compress(detours >= reach * (1 - 1e-9))

    @property
    def means(self) -> Floats:
        members = (self.state.members(cluster) for cluster in (self.first, self.second))
        return np.array([self.state.data.X[rows].mean(axis=0) for rows in members])

    @property
    def sizes(self) -> tuple[int, int]:
        return self.state.merges.size(self.first), self.state.merges.size(self.second)

    @property
    def formula(self) -> str:
        merges, points, (n_a, n_b) = self.state.merges, self.state.data.X, self.sizes
        if merges.linkage in ("single", "complete"):
            a, b = self.deciding_rows
            return formula(
                r"D=$pick\,d(a,b)=$working",
                pick=r"\min" if merges.linkage == "single" else r"\max",
                working=merges.metric.working(points[a], points[b], self.distance),
            )
        if merges.linkage == "centroid":
            working = merges.metric.working(self.means[0], self.means[1], self.distance)
            return formula(r"D=\|\mu_A-\mu_B\|=$working", working=working)
        if merges.linkage == "ward":
            return formula(
                r"\Delta=\frac{n_An_B}{n_A+n_B}\|\mu_A-\mu_B\|^2=\frac{$a\times $b}{$a+$b}"
                r"\times {$apart}^2=$growth\qquad D=\sqrt{2\Delta}=$d",
                a=n_a,
                b=n_b,
                apart=float(np.linalg.norm(np.subtract(*self.means))),
                growth=self.distance**2 / 2,
                d=self.distance,
            )
        total: str | float = self.distance * n_a * n_b
        if n_a * n_b <= MOST_PAIRS_WRITTEN:
            ours, theirs = (merges.points[self.state.members(k)] for k in (self.first, self.second))
            total = sum_of(merges.metric.between(ours, theirs).ravel())
        return formula(
            r"D=\frac{{\sum}\,d(a,b)}{n_An_B}=\frac{$total}{$a\times $b}=$d",
            total=total,
            a=n_a,
            b=n_b,
            d=self.distance,
        )


def chosen_link(state: AgglomerativeState) -> Link:
    """The pair that merges next, as the loop recorded it."""
    return Link(state, *state.merges.parts(state.merged), state.merges.height(state.merged))


def closest_links(state: AgglomerativeState, count: int) -> list[Link]:
    """The `count` closest pairs of standing clusters, the chosen pair first.

    Only the clusters that the next few merges take need measuring. A pair that those merges pass
    over was on offer each time, so it is at least as far apart as any of them. `count` merges are
    enough, except that a long string of centroid inversions can hide a runner-up.
    """
    merges, chosen = state.merges, chosen_link(state)
    rivals: dict[tuple[int, int], float] = {}
    closest: list[tuple[int, int]] = []
    for merge in range(state.merged, min(state.merged + LOOKAHEAD, merges.rows - 1)):
        for cluster in merges.parts(merge):
            if cluster < merges.rows + state.merged:
                distances = distances_from(state, cluster)
                for index in nearest_few(distances, count + 1):
                    low, high = sorted((cluster, int(state.clusters[index])))
                    if low != high and (low, high) != (chosen.first, chosen.second):
                        rivals[low, high] = float(distances[index])
        closest = sorted(rivals, key=lambda pair: (rivals[pair], pair))[: count - 1]
        if not closest or rivals[closest[-1]] <= merges.height(merge) * (1 + 1e-9):
            break
    return [chosen, *(Link(state, *pair, rivals[pair]) for pair in closest)]


def was_tied(state: AgglomerativeState) -> bool:
    """Whether another pair is as close as the one that merges next."""
    merges, chosen = state.merges, chosen_link(state)
    following = state.merged + 1
    if following < merges.rows - 1 and tied(np.array(merges.height(following)), chosen.distance):
        return True
    # A rival that shares a cluster with the winner leaves no trace in the record. Measuring it
    # would hold up a step, except for small clusters, which are where ties occur.
    if len(state.clusters) < 3 or sum(chosen.sizes) * merges.rows > 200_000:
        return False
    ties = (tied(distances_from(state, k), chosen.distance) for k in (chosen.first, chosen.second))
    return any(np.count_nonzero(tie) > 1 + (chosen.distance == 0) for tie in ties)
