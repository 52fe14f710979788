"""The finer steps of k-means: one pick, one point, one centre."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.clustering.kmeans import lines
from algorithms.clustering.kmeans.starts import Placement, candidate_count, chances_after
from algorithms.clustering.kmeans.state import KMeansState, nearest, squared_distances
from algorithms.core.arrays import Floats, Ints, tied
from algorithms.core.formula import formula, squared_differences, sum_of, tex, vector
from algorithms.core.memory import recent
from algorithms.core.messages import Message, contrast, msg, percent, plural, sentences
from algorithms.core.step import LazySteps, Line, Step


def placing(placed: KMeansState, placement: Placement) -> Sequence[Step[Any]]:
    count, rows = len(placed.centres), placement.rows

    def with_centres(made: int) -> KMeansState:
        return placed if made == count else replace(placed, centres=placed.centres[:made])

    def dealt_or_mean(made: int) -> Step[Any]:
        if made == 0:
            return Dealt(with_centres(0))
        return CentreMoved(with_centres(made), made - 1, placed.labels, refilled=False, first=True)

    if rows is not None:
        spread = placement.method == "k-means++"
        return LazySteps(count, lambda k: Picked(with_centres(k + 1), int(rows[k]), spread, count))
    return LazySteps(0 if placement.partition is None else count + 1, dealt_or_mean)


def assigning(assigned: KMeansState, row: int) -> PointAssigned:
    before = assigned.before
    assert before is not None

    def so_far() -> Ints:
        return np.concatenate([assigned.labels[: row + 1], before.labels[row + 1 :]])

    last = row == assigned.data.train_rows - 1
    state = assigned if last else replace(assigned, assignment=so_far, inertia=float("nan"))
    return PointAssigned(state, row, int(before.labels[row]), int(assigned.labels[row]))


def moving(moved: KMeansState, cluster: int, members: Ints, refilled: bool) -> CentreMoved:
    assert moved.before is not None
    centres = np.concatenate([moved.centres[: cluster + 1], moved.before.centres[cluster + 1 :]])
    last = cluster == len(centres) - 1
    state = moved if last else replace(moved, centres=centres, inertia=float("nan"))
    return CentreMoved(state, cluster, members, refilled, first=False)


@dataclass(frozen=True, eq=False)
class Picked(Step[KMeansState]):
    row: int
    spread: bool
    clusters: int

    LINE = lines.PLACE
    is_key = True

    @property
    def cluster(self) -> int:
        return len(self.state.centres) - 1

    @recent
    def chances(self) -> Floats:
        """Each row's chance of being drawn at this pick."""
        return chances_after(self.state.data.X, self.state.centres[: self.cluster * self.spread])

    @property
    def title(self) -> Message:
        return msg("centre {cluster}", cluster=self.cluster)

    @property
    def text(self) -> Message:
        row = self.state.data.name(self.row)
        if not self.spread or self.cluster == 0:
            return msg(
                "Centre {cluster} starts on {row}, drawn at random. Every point not yet taken "
                "had the same chance, 1 in {count}.",
                cluster=self.cluster,
                row=row,
                count=self.state.data.train_rows - self.cluster,
            )
        return msg(
            "The farther a point is from the centres so far, the likelier it is drawn. Of {count} "
            "draws, {row} (a chance of {chance}) lowers the inertia most, and becomes centre "
            "{cluster}.",
            count=candidate_count(self.clusters),
            row=row,
            chance=percent(self.chances[self.row]),
            cluster=self.cluster,
        )

    @property
    def formula(self) -> str:
        points = self.state.data.X
        earlier = self.state.centres[: self.cluster * self.spread]
        distances = nearest(points, earlier)[1] if len(earlier) else np.zeros(1)
        if not 0 < distances.sum() < np.inf:
            free = len(points) - self.cluster * (not self.spread)
            return formula(r"P(x)=\frac{1}{n}=\frac{1}{$n}=$chance", n=str(free), chance=1 / free)
        return formula(
            r"P(x)=\frac{D(x)^2}{{\sum}_i\,D(x_i)^2}=\frac{$own}{$total}=$chance",
            own=distances[self.row],
            total=distances.sum(),
            chance=self.chances[self.row],
        )

    @property
    def decision(self) -> Hashable:
        return self.row


class Dealt(Step[KMeansState]):
    LINE = lines.PLACE
    is_key = True

    @property
    def title(self) -> Message:
        return msg("deal the points")

    @property
    def text(self) -> Message:
        return msg(
            "Each point is dealt into a group at random, wherever it lies. The groups' sizes are "
            "{sizes}.",
            sizes=np.bincount(self.state.labels).tolist(),
        )


@dataclass(frozen=True, eq=False)
class PointAssigned(Step[KMeansState]):
    row: int
    former: int
    cluster: int

    LINE = lines.ASSIGN_ONE

    @property
    def distances(self) -> Floats:
        return np.sqrt(squared_distances(self.state.centres, self.state.data.X[self.row]))

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        outcome = changing_cluster(self.former, self.cluster)
        return sentences(ranking(self.title, self.distances, self.cluster), outcome)

    @property
    def formula(self) -> str:
        point, centre = self.state.data.X[self.row], self.state.centres[self.cluster]
        return formula(
            r"\|x-\mu_{$k}\|=\sqrt{{\sum}_j\,(x_j-\mu_{$k,j})^2}=\sqrt{$terms}=$distance",
            k=str(self.cluster),
            terms=squared_differences(point, centre),
            distance=self.distances[self.cluster],
        )

    @property
    def decision(self) -> Hashable:
        return self.cluster

    @property
    def is_key(self) -> bool:
        return self.former not in (-1, self.cluster)


def changing_cluster(former: int, cluster: int) -> Message:
    if former < 0:
        return msg("It joins cluster {cluster}.", cluster=cluster)
    if former == cluster:
        return msg("It stays in cluster {cluster}.", cluster=cluster)
    return msg("It leaves cluster {old} for cluster {new}.", old=former, new=cluster)


def ranking(who: Message, distances: Floats, winner: int) -> Message:
    """The winning centre against the runner-up."""
    if len(distances) == 1:
        return msg("The only centre is {near} from {who}.", near=distances[0], who=who)
    rival = next(int(k) for k in np.argsort(distances, kind="stable") if k != winner)
    near, far = contrast(distances[winner], distances[rival])
    if tied(distances**2, distances[winner] ** 2)[rival]:
        return msg(
            "Centres {winner} and {rival} tie, both {near} from {who}, so the lower number wins.",
            winner=winner,
            rival=rival,
            near=near,
            who=who,
        )
    return msg(
        "The nearest centre to {who} is centre {winner}, at {near}; the next is centre {rival}, "
        "at {far}.",
        who=who,
        winner=winner,
        near=near,
        rival=rival,
        far=far,
    )


@dataclass(frozen=True, eq=False)
class CentreMoved(Step[KMeansState]):
    cluster: int
    members: Ints
    refilled: bool
    first: bool

    is_key = True

    @property
    def line(self) -> Line:
        return lines.PLACE if self.first else lines.MOVE_ONE

    @property
    def rows(self) -> Ints:
        return np.flatnonzero(self.members == self.cluster)

    @property
    def title(self) -> Message:
        return msg("centre {cluster}", cluster=self.cluster)

    @property
    def text(self) -> Message:
        rows, centre = self.rows, self.state.centres[self.cluster]
        if self.refilled:
            return msg(
                "Centre {cluster} has no points, so it jumps to {row}, the farthest from its own "
                "centre.",
                cluster=self.cluster,
                row=self.state.data.name(rows[0]),
            )
        if not len(rows):
            return msg(
                "Centre {cluster} has no points, and no other cluster has a different point to "
                "spare, so it stays.",
                cluster=self.cluster,
            )
        return plural(
            "Centre {cluster} goes to its only point, at ({place}).",
            "Centre {cluster} goes to the mean of its {n} points, ({place}): the place where "
            "their squared distances add up to the least.",
            len(rows),
            cluster=self.cluster,
            place=[*centre[:3], *["…"] * (len(centre) > 3)],
        )

    @property
    def formula(self) -> str:
        points = self.state.data.X[self.rows]
        if not len(points):
            return ""
        shown = [rf"\frac{{{sum_of(column)}}}{{{tex(len(points))}}}" for column in points.T[:2]]
        return formula(
            r"\mu_{$k}=\frac{1}{n_{$k}}\,{\sum}_{i\in C_{$k}}\,x_i=\left($sums\right)=$mean",
            k=str(self.cluster),
            sums=r",\,".join(shown + [r"\cdots "] * (points.shape[1] > 2)),
            mean=vector(self.state.centres[self.cluster]),
        )
