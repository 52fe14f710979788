"""The top-level steps of DBSCAN, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.clustering.dbscan import finer, lines
from algorithms.clustering.dbscan.state import DBSCANState, Status
from algorithms.core.arrays import Ints
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.step import LazySteps, Step


class DBSCANStep(Step[DBSCANState]):
    @property
    def objective(self) -> float:
        return self.state.joined


class Started(DBSCANStep):
    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        return plural(
            "The only point is a core point if its circle of radius ε = {eps} holds {least} or "
            "more, counting itself.",
            "Each of these {n} points is a core point if its circle of radius ε = {eps} holds "
            "{least} or more, counting itself. Clusters grow from core points.",
            self.state.data.train_rows,
            least=self.state.density.min_samples,
            eps=float(self.state.density.eps),
        )


@dataclass(frozen=True, eq=False)
class Advance(DBSCANStep):
    before: DBSCANState

    @property
    def cluster(self) -> int:
        return self.state.clusters - 1

    @property
    def tried(self) -> Ints:
        """The rows that this step tried as the start of a cluster."""
        rows = np.arange(self.before.scanned, self.state.scanned)
        return rows[self.state.queue.place[rows] >= self.before.joined]

    @property
    def newcomers(self) -> Ints:
        return self.state.queue.order[self.state.examined : self.state.joined]


class Opened(Advance):
    LINE = lines.OPEN
    is_key = True

    @property
    def row(self) -> int:
        return self.state.scanned - 1

    @property
    def title(self) -> Message:
        return msg("Start cluster {cluster}", cluster=self.cluster)

    @property
    def text(self) -> Message:
        passed = len(self.tried) - 1
        skipped = plural(
            "{n} point has too few neighbours, and is noise for now.",
            "{n} points have too few neighbours, and are noise for now.",
            passed,
        )
        if not passed:
            return self.inside[-1].text
        opened = msg(
            "Then {row} has {count} in its circle, and {least} is enough: it is a core point, and "
            "starts cluster {cluster}.",
            row=self.state.data.name(self.row),
            count=len(self.state.density.around(self.row)),
            least=self.state.density.min_samples,
            cluster=self.cluster,
        )
        return sentences(skipped, opened)

    @property
    def formula(self) -> str:
        return self.inside[-1].formula

    @property
    def decision(self) -> Hashable:
        return self.row, hash(self.newcomers.tobytes())

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return finer.trying(self.tried, self.before, self.state)


class Grown(Advance):
    LINE = lines.WAVE

    @property
    def wave(self) -> Ints:
        return self.state.queue.order[self.before.examined : self.before.joined]

    @property
    def title(self) -> Message:
        return msg("Grow cluster {cluster}", cluster=self.cluster)

    @property
    def text(self) -> Message:
        examined = self._what_the_queue_held()
        if not len(self.newcomers):
            return sentences(examined, msg("No new point is reached, so the queue is empty."))
        return sentences(examined, finer.queued(self.newcomers, self.before))

    def _what_the_queue_held(self) -> Message:
        size, cores = len(self.wave), int(self.state.density.is_core[self.wave].sum())
        if cores == size:
            return plural(
                "The only point in the queue is a core point.",
                "The {n} points in the queue are core points.",
                size,
            )
        if cores == 0:
            return plural(
                "The only point in the queue has too few neighbours: it is a border point.",
                "The {n} points in the queue have too few neighbours: they are border points.",
                size,
            )
        return plural(
            "Of the {size} points in the queue, {n} is a border point, with too few neighbours; "
            "the rest are core.",
            "Of the {size} points in the queue, {n} are border points, with too few neighbours; "
            "the rest are core.",
            size - cores,
            size=size,
        )

    @property
    def decision(self) -> Hashable:
        return hash(self.newcomers.tobytes())

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(
            len(self.wave), lambda index: finer.examining(index, self.before, self.state)
        )


class Closed(Advance):
    LINE = lines.CLOSE
    is_key = True

    @property
    def members(self) -> Ints:
        return self.state.queue.order[self.before.joined : self.state.joined]

    @property
    def title(self) -> Message:
        return msg("Close cluster {cluster}", cluster=self.cluster)

    @property
    def text(self) -> Message:
        cores = int(self.state.density.is_core[self.members].sum())
        return plural(
            "The queue is empty, so cluster {cluster} is complete, with {n} point.",
            "The queue is empty, so cluster {cluster} is complete. It has {n} points: {cores} "
            "core and {borders} border.",
            len(self.members),
            cluster=self.cluster,
            cores=cores,
            borders=len(self.members) - cores,
        )


class Swept(Advance):
    LINE = lines.PASS
    is_key = True

    @property
    def title(self) -> Message:
        return msg("The last points")

    @property
    def text(self) -> Message:
        return plural(
            "One point is still unvisited. Its circle holds fewer than {least}, so it is noise.",
            "{n} points are still unvisited. Each one's circle holds fewer than {least}, so they "
            "are noise.",
            len(self.tried),
            least=self.state.density.min_samples,
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return finer.trying(self.tried, self.before, self.state)


class Stopped(DBSCANStep):
    LINE = lines.STOP

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        if not self.state.clusters:
            return msg(
                "Done: no point has {least} within ε = {eps}, so everything is noise. Try a "
                "larger ε.",
                least=self.state.density.min_samples,
                eps=float(self.state.density.eps),
            )
        done = plural(
            "Done: every point has been visited, and there is {n} cluster.",
            "Done: every point has been visited, and there are {n} clusters.",
            self.state.clusters,
        )
        noise = self.state.count(Status.NOISE)
        left = plural(
            "{n} point is noise: no core point is within ε of it.",
            "{n} points are noise: no core point is within ε of them.",
            noise,
        )
        return sentences(done, left if noise else msg("No point is left as noise."))
