"""The top-level steps of k-means, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.clustering.kmeans import finer, lines
from algorithms.clustering.kmeans.starts import Placement
from algorithms.clustering.kmeans.state import KMeansState, squared_distances_to_own, with_refills
from algorithms.core.arrays import Ints, read_only
from algorithms.core.formula import formula, series, sum_of, tex, vector
from algorithms.core.messages import Message, contrast, msg, plural, sentences
from algorithms.core.run import Run
from algorithms.core.step import LazySteps, Step


class KMeansStep(Step[KMeansState]):
    @property
    def objective(self) -> float:
        return self.state.inertia

    @property
    def previous(self) -> KMeansState:
        assert self.state.before is not None
        return self.state.before


@dataclass(frozen=True, eq=False)
class Started(KMeansStep):
    clusters: int

    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        if self.state.data.train_rows == 1:
            return msg("There is only one point, so it will be a cluster of its own.")
        return plural(
            "Here are {rows} points with no labels. k-means will put them in {n} cluster.",
            "Here are {rows} points with no labels. k-means will sort them into {n} clusters, "
            "each as tight as it can around a centre.",
            self.clusters,
            rows=self.state.data.train_rows,
        )


@dataclass(frozen=True, eq=False)
class Placed(KMeansStep):
    placement: Placement

    LINE = lines.PLACE
    is_key = True

    @property
    def title(self) -> Message:
        return msg("Place the centres")

    @property
    def text(self) -> Message:
        count = len(self.state.centres)
        match self.placement.method:
            case "random" | "k-means++" if count == 1:
                return msg("{n} point is drawn at random to be the first centre.", n=count)
            case "random":
                return msg(
                    "{n} points are drawn at random to be the first centres. They need not be "
                    "good ones: they will move.",
                    n=count,
                )
            case "k-means++":
                return msg(
                    "k-means++ draws {n} points to be the first centres, favouring those far from "
                    "the centres already placed.",
                    n=count,
                )
            case "random-partition":
                return plural(
                    "All points form {n} group, and its centre starts at their mean.",
                    "The points are dealt into {n} groups at random. Each centre starts at its "
                    "group's mean, so all start near the middle.",
                    count,
                )
        return plural(
            "The {n} centre starts where you put it.",
            "The {n} centres start where you put them.",
            count,
        )

    @property
    def decision(self) -> Hashable:
        return self.state.centres.tobytes()

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return finer.placing(self.state, self.placement)

    @property
    def has_inside(self) -> bool:
        return self.placement.method != "given"


@dataclass(frozen=True, eq=False)
class Assigned(KMeansStep):
    changes: int

    LINE = lines.ASSIGN

    @property
    def title(self) -> Message:
        return msg("Assignment {number}", number=self.state.moves + 1)

    @property
    def text(self) -> Message:
        if self.state.moves == 0:
            return msg(
                "Every point joins its nearest centre. Their squared distances add up to "
                "{inertia}: this is the inertia, which k-means tries to lower.",
                inertia=self.state.inertia,
            )
        if self.changes == 0:
            return msg(
                "Every point looks for its nearest centre again, and none changes cluster. The "
                "inertia stays at {inertia}.",
                inertia=self.state.inertia,
            )
        before, after = contrast(self.previous.inertia, self.state.inertia)
        return plural(
            "{n} point is now nearer to another centre, and changes cluster. The inertia falls "
            "from {before} to {after}.",
            "{n} points are now nearer to another centre, and change cluster. The inertia falls "
            "from {before} to {after}.",
            self.changes,
            before=before,
            after=after,
        )

    @property
    def formula(self) -> str:
        return inertia_formula(self.state)

    @property
    def decision(self) -> Hashable:
        return hash(self.state.labels.tobytes())

    @property
    def is_key(self) -> bool:
        return self.state.moves == 0

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(self.state.data.train_rows, lambda row: finer.assigning(self.state, row))


@dataclass(frozen=True, eq=False)
class Moved(KMeansStep):
    # Each cluster that was empty, and the row that it took.
    refills: tuple[tuple[int, int], ...]

    LINE = lines.MOVE
    is_key = True

    @property
    def members(self) -> Ints:
        return read_only(with_refills(self.state.labels, dict(self.refills)))

    @property
    def farthest(self) -> tuple[int, float]:
        shifts = np.linalg.norm(self.state.centres - self.previous.centres, axis=1)
        return int(shifts.argmax()), float(shifts.max())

    @property
    def title(self) -> Message:
        return msg("Move {number}", number=self.state.moves)

    @property
    def text(self) -> Message:
        if self.refills:
            cluster, row = self.refills[0]
            return msg(
                "Each centre moves to the mean of its points. Centre {cluster} had none, so it "
                "takes {row}, the farthest from its own centre.",
                cluster=cluster,
                row=self.state.data.name(row),
            )
        cluster, shift = self.farthest
        if shift == 0:
            return msg("Each centre is already at the mean of its points, so none moves.")
        before, after = contrast(self.previous.inertia, self.state.inertia)
        return msg(
            "Each centre moves to the mean of its points; centre {cluster} goes farthest, by "
            "{shift}. The inertia falls from {before} to {after}.",
            cluster=cluster,
            shift=shift,
            before=before,
            after=after,
        )

    @property
    def formula(self) -> str:
        cluster, _ = self.farthest
        return formula(
            r"\mu_k=\frac{1}{n_k}\,{\sum}_{i\in C_k}\,x_i\qquad \mu_{$k}:\;$old\to $new",
            k=str(cluster),
            old=vector(self.previous.centres[cluster]),
            new=vector(self.state.centres[cluster]),
        )

    @property
    def decision(self) -> Hashable:
        return self.state.centres.tobytes()

    @property
    def inside(self) -> Sequence[Step[Any]]:
        members, refilled = self.members, dict(self.refills)
        return LazySteps(
            len(self.state.centres),
            lambda cluster: finer.moving(self.state, cluster, members, cluster in refilled),
        )


@dataclass(frozen=True, eq=False)
class Stopped(KMeansStep):
    changes: int

    LINE = lines.REPEAT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        state = self.state
        if self.changes:
            return plural(
                "Not converged: points were still changing cluster when max_iter ended the run "
                "after {n} move. The inertia is {inertia}.",
                "Not converged: points were still changing cluster when max_iter ended the run "
                "after {n} moves. The inertia is {inertia}.",
                state.moves,
                inertia=state.inertia,
            )
        done = plural(
            "Done: no point changed cluster, so the centres would not move again. The inertia is "
            "{inertia}, after {n} move.",
            "Done: no point changed cluster, so the centres would not move again. The inertia is "
            "{inertia}, after {n} moves.",
            state.moves,
            inertia=state.inertia,
        )
        return sentences(done, too_few_points(state))


@dataclass(frozen=True, eq=False)
class Restarted(KMeansStep):
    run: Run
    inertias: tuple[float, ...]

    LINE = lines.RESTART
    is_key = True

    @property
    def title(self) -> Message:
        return msg("Start {number}", number=len(self.inertias))

    @property
    def text(self) -> Message:
        best = min(self.inertias[:-1], default=self.state.inertia)
        inertia, earlier = contrast(self.state.inertia, best)
        ended = plural(
            "Start {number} ends after {n} move, with an inertia of {inertia}.",
            "Start {number} ends after {n} moves, with an inertia of {inertia}.",
            self.state.moves,
            number=len(self.inertias),
            inertia=inertia,
        )
        if len(self.inertias) == 1:
            return sentences(ended, msg("Another start may do better."))
        if inertia != earlier and self.state.inertia < best:
            return sentences(ended, msg("That beats the best so far, {best}.", best=earlier))
        return sentences(ended, msg("The best so far is still {best}.", best=earlier))

    @property
    def formula(self) -> str:
        return inertia_formula(self.state)

    @property
    def inside(self) -> Run:
        return self.run


@dataclass(frozen=True, eq=False)
class KeptBest(KMeansStep):
    best: int
    inertias: tuple[float, ...]

    LINE = lines.KEEP

    @property
    def title(self) -> Message:
        return msg("Keep the best")

    @property
    def text(self) -> Message:
        lowest, highest = contrast(self.state.inertia, max(self.inertias))
        if lowest == highest:
            return msg(
                "All starts tie at an inertia of {lowest}, so the first is kept.", lowest=lowest
            )
        return msg(
            "Start {number} is kept: its inertia of {lowest} is the lowest. The worst start "
            "ended at {highest}.",
            number=self.best + 1,
            lowest=lowest,
            highest=highest,
        )

    @property
    def formula(self) -> str:
        inertias = series(map(tex, self.inertias), r",\,")
        return formula(r"J=\min_s\,J_s=\min\,($all)=$best", all=inertias, best=self.state.inertia)

    @property
    def decision(self) -> Hashable:
        return self.best


@dataclass(frozen=True, eq=False)
class Finished(Stopped):
    starts: int

    LINE = lines.KEEP

    @property
    def text(self) -> Message:
        if self.changes:
            return super().text
        done = msg(
            "Done: all {starts} starts have been tried. The best has an inertia of {inertia}, "
            "though a start not tried might be lower still.",
            starts=self.starts,
            inertia=self.state.inertia,
        )
        return sentences(done, too_few_points(self.state))


def inertia_formula(state: KMeansState) -> str:
    distances = squared_distances_to_own(state.data.X, state.labels, state.centres)
    by_cluster = np.bincount(state.labels, distances, len(state.centres))
    return formula(
        r"J={\sum}_k\,{\sum}_{i\in C_k}\,\|x_i-\mu_k\|^2=$terms=$total",
        terms=sum_of(by_cluster),
        total=state.inertia,
    )


def too_few_points(state: KMeansState) -> Message | None:
    used = np.count_nonzero(np.bincount(state.labels))
    if used == len(state.centres):
        return None
    return plural(
        "There is only {n} distinct point, too few for {clusters} clusters.",
        "There are only {n} distinct points, too few for {clusters} clusters.",
        len(np.unique(state.data.X, axis=0)),
        clusters=len(state.centres),
    )
