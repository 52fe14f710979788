"""The top-level steps of k-modes, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from algorithms.clustering.kmodes import finer, lines
from algorithms.clustering.kmodes.state import KModesState, codes_of, mismatches
from algorithms.core.formula import formula, sum_of
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.step import LazySteps, Step

_PICKED = {
    "random": msg("The first modes are rows drawn at random: {rows}."),
    "huang": msg("The first modes are the rows most like values drawn by frequency: {rows}."),
    "cao": msg("The first modes are rows that are typical, but unlike each other: {rows}."),
}


class KModesStep(Step[KModesState]):
    @property
    def objective(self) -> float:
        return self.state.cost

    def _cost_change(self) -> Message:
        before, after = self.state.previous.cost, self.state.cost
        if before == after:
            return msg("The cost stays at {after}.", after=after)
        return msg("The cost falls from {before} to {after}.", before=before, after=after)

    def _cost_formula(self) -> str:
        state = self.state
        own = mismatches(codes_of(state.data), state.modes.T.take(state.labels, axis=1).T)
        return formula(
            r"J={\sum}_k\,{\sum}_{i\in C_k}\,d(x_i,m_k)=$terms=$total",
            terms=sum_of(np.bincount(state.labels, own, len(state.modes))),
            total=state.cost,
        )


@dataclass(frozen=True, eq=False)
class Started(KModesStep):
    clusters: int

    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        here = plural(
            "Here is {n} row of categories, which have no mean.",
            "Here are {n} rows of categories, which have no mean.",
            self.state.data.train_rows,
        )
        plan = plural(
            "k-modes will make {n} cluster, around a mode: its commonest value in each column.",
            "k-modes will make {n} clusters, each around a mode: its commonest value in "
            "each column.",
            self.clusters,
        )
        return sentences(here, plan)


@dataclass(frozen=True, eq=False)
class Placed(KModesStep):
    method: str
    rows: tuple[int, ...]

    LINE = lines.PLACE
    is_key = True

    @property
    def title(self) -> Message:
        return msg("Pick the modes")

    @property
    def text(self) -> Message:
        if not self.rows:
            return msg("The modes start as you gave them.")
        names = [*map(self.state.data.name, self.rows[:4]), *["…"] * (len(self.rows) > 4)]
        picked = replace(_PICKED[self.method], values={"rows": names})
        return sentences(picked, msg("They need not be good ones: they can change."))

    @property
    def decision(self) -> Hashable:
        return self.state.modes.tobytes()


@dataclass(frozen=True, eq=False)
class Assigned(KModesStep):
    changes: int

    LINE = lines.ASSIGN
    is_key = True

    @property
    def title(self) -> Message:
        return msg("Assignment {number}", number=self.state.updates + 1)

    @property
    def text(self) -> Message:
        if self.state.updates == 0:
            return msg(
                "Every row joins the mode that it differs from in the fewest columns. The "
                "mismatches add up to {cost}: this is the cost, which k-modes tries to lower.",
                cost=self.state.cost,
            )
        moved = plural(
            "Every row is compared with the modes again, and {n} changes cluster.",
            "Every row is compared with the modes again, and {n} change cluster.",
            self.changes,
        )
        still = msg("Every row is compared with the modes again, and none changes cluster.")
        return sentences(moved if self.changes else still, self._cost_change())

    @property
    def formula(self) -> str:
        return self._cost_formula()

    @property
    def decision(self) -> Hashable:
        return hash(self.state.labels.tobytes())

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(self.state.data.train_rows, partial(finer.assigning, self.state))


class Updated(KModesStep):
    LINE = lines.UPDATE
    is_key = True

    @property
    def title(self) -> Message:
        return msg("Update {number}", number=self.state.updates)

    @property
    def text(self) -> Message:
        changes = int(np.count_nonzero(self.state.modes != self.state.previous.modes))
        if not changes:
            return msg("Each mode already has its rows' commonest values, so none changes.")
        updated = plural(
            "Each mode takes its rows' commonest value in every column, and {n} value changes.",
            "Each mode takes its rows' commonest value in every column, and {n} values change.",
            changes,
        )
        return sentences(updated, self._cost_change())

    @property
    def formula(self) -> str:
        return self._cost_formula()

    @property
    def decision(self) -> Hashable:
        return self.state.modes.tobytes()

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(len(self.state.modes), partial(finer.updating, self.state))


class Stopped(KModesStep):
    LINE = lines.REPEAT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        state = self.state
        done = msg(
            "Done: no row changed cluster, so the modes would stay as they are. The cost is "
            "{cost}.",
            cost=state.cost,
        )
        used = int(np.count_nonzero(np.bincount(state.labels)))
        if used == len(state.modes):
            return sentences(
                done, msg("Another start may end lower.") if state.cost and used > 1 else None
            )
        if state.cost:
            empty = len(state.modes) - used
            return sentences(
                done, plural("{n} cluster is empty.", "{n} clusters are empty.", empty)
            )
        few = plural(
            "There is only {n} distinct row, too few for {clusters} clusters.",
            "There are only {n} distinct rows, too few for {clusters} clusters.",
            used,
            clusters=len(state.modes),
        )
        return sentences(done, few)
