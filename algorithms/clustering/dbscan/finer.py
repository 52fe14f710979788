"""The finer steps of DBSCAN: one point, and the count inside its circle."""

from collections import deque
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

WAVE_STEPS_KEPT = 16


def trying(rows: Ints, before: DBSCANState, after: DBSCANState) -> Sequence[Step[Any]]:
    """Each row tried as the start of a cluster. Only the last can be core."""

    def tried(index: int) -> Visited:
        row = int(rows[index])
        if index < len(rows) - 1:
            return Visited(replace(before, scanned=row + 1), row, False, NO_ROWS)
        return Visited(after, row, False, after.queue.order[after.examined : after.joined])

    return LazySteps(len(rows), tried)


def examining(index: int, before: DBSCANState, after: DBSCANState) -> Visited:
    """The wave's points take their turns, and a newcomer belongs to the first that reaches it."""
    turn = before.examined + index
    waiting, unreached = (_unreached(before, after, turns) for turns in (turn, turn + 1))
    added = read_only(np.setdiff1d(waiting, unreached, assume_unique=True))
    state = replace(after, examined=turn + 1, unreached=unreached)
    row = int(after.queue.order[turn])
    return Visited(after if turn + 1 == after.examined else state, row, True, added)


def _unreached(before: DBSCANState, after: DBSCANState, examined: int) -> Ints:
    """The wave's newcomers that are not yet reached once so many of the queue are examined."""
    density, order = after.density, after.queue.order
    # Stepping on takes up where a recent step left off.
    known: deque[tuple[int, Ints]] = after.data.remember(
        "unreached", after, lambda: deque(maxlen=WAVE_STEPS_KEPT)
    )
    starts = [(before.examined, order[before.joined : after.joined]), *known]
    done, rows = max((pair for pair in starts if pair[0] <= examined), key=lambda pair: pair[0])
    if done < examined:
        waiting = np.zeros(after.data.train_rows, dtype=bool)
        waiting[rows] = True
        turns = order[done:examined]
        cores = turns[density.is_core[turns]]
        waiting[density.neighbours.reached(cores, waiting, density.eps)] = False
        rows = read_only(rows[waiting[rows]])
        known.append((examined, rows))
    return rows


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
