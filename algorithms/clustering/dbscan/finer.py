"""The finer steps of DBSCAN: one point, and the count inside its circle."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.clustering.dbscan import lines
from algorithms.clustering.dbscan.state import NO_ROWS, DBSCANState
from algorithms.core.arrays import Ints, read_only
from algorithms.core.formula import formula
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.step import LazySteps, Line, Step


def trying(rows: Ints, before: DBSCANState, after: DBSCANState) -> Sequence[Step[Any]]:
    """Each row tried as the start of a cluster. Only the last can be core."""

    def tried(index: int) -> Visited:
        row = int(rows[index])
        if index < len(rows) - 1:
            return Visited(replace(before, scanned=row + 1), row, False, NO_ROWS)
        return Visited(after, row, False, after.queue.order[after.examined : after.joined])

    return LazySteps(len(rows), tried)


def examining(index: int, before: DBSCANState, after: DBSCANState) -> "Visited":
    """The wave's points take their turns, and a newcomer belongs to the first that reaches it."""
    density, order = after.density, after.queue.order
    turn = before.examined + index
    row, earlier = int(order[turn]), order[before.examined : turn]
    waiting = np.zeros(after.data.train_rows, dtype=bool)
    waiting[order[before.joined : after.joined]] = True
    cores = earlier[density.is_core[earlier]]
    waiting[density.neighbours.reached(cores, waiting, density.eps)] = False
    added = NO_ROWS
    if density.is_core[row]:
        added = density.neighbours.reached(np.array([row]), waiting, density.eps)
        waiting[added] = False
    state = replace(after, examined=turn + 1, unreached=read_only(np.flatnonzero(waiting)))
    return Visited(after if turn + 1 == after.examined else state, row, True, read_only(added))


def queued(newcomers: Ints, state: DBSCANState) -> Message:
    if not len(newcomers):
        return msg("It has no new neighbour to add to the queue.")
    were_noise = int(np.count_nonzero(newcomers < state.scanned))
    if not were_noise:
        return plural(
            "{n} new neighbour joins the queue.",
            "{n} new neighbours join the queue.",
            len(newcomers),
        )
    return plural(
        "{n} new neighbour, noise until now, joins the queue.",
        "{n} new neighbours join the queue, including {noise} taken for noise until now.",
        len(newcomers),
        noise=were_noise,
    )


@dataclass(frozen=True, eq=False)
class Visited(Step[DBSCANState]):
    row: int
    from_queue: bool
    newcomers: Ints

    @recent
    def neighbours(self) -> Ints:
        return self.state.density.around(self.row)

    @property
    def is_core(self) -> bool:
        return bool(self.state.density.is_core[self.row])

    @property
    def line(self) -> Line:
        if self.from_queue:
            return lines.CORE if self.is_core else lines.BORDER
        return lines.OPEN if self.is_core else lines.PASS

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        values = {
            "row": self.title,
            "count": len(self.neighbours),
            "least": self.state.density.min_samples,
            "cluster": self.state.clusters - 1,
        }
        if not self.is_core and self.from_queue:
            return msg(
                "The circle around {row} holds only {count} of the {least} points needed. It is a "
                "border point: in cluster {cluster}, but the cluster can't grow from it.",
                **values,
            )
        if not self.is_core:
            return msg(
                "The circle around {row} holds only {count} of the {least} points needed, so it "
                "is noise for now. A core point may still reach it.",
                **values,
            )
        if self.from_queue:
            counted = msg(
                "The circle around {row} holds {count}, and {least} is enough: it is a core point.",
                **values,
            )
        else:
            counted = msg(
                "The circle around {row} holds {count}, and {least} is enough: this core point "
                "starts cluster {cluster}.",
                **values,
            )
        return sentences(counted, queued(self.newcomers, self.state))

    @property
    def formula(self) -> str:
        return formula(
            r"N=\#\{q:d(p,q)\le\varepsilon\}=\#\{q:d(p,q)\le $eps\}=$count\;$against\;$least",
            eps=self.state.density.eps,
            count=str(len(self.neighbours)),
            against=r"\ge " if self.is_core else "<",
            least=str(self.state.density.min_samples),
        )

    @property
    def decision(self) -> Hashable:
        return self.row, self.is_core

    @property
    def is_key(self) -> bool:
        return self.is_core and not self.from_queue
