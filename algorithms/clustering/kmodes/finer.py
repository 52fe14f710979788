"""The finer steps of k-modes: one row, and one mode."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from algorithms.clustering.kmeans.finer import changing_cluster
from algorithms.clustering.kmodes import lines
from algorithms.clustering.kmodes.state import KModesState, codes_of, mismatches, votes
from algorithms.core.arrays import Ints
from algorithms.core.formula import formula, series
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.step import Step

# A sum over this many columns is written out in full.
MOST_COLUMNS = 12


def assigning(assigned: KModesState, row: int) -> RowAssigned:
    before = assigned.previous

    def so_far() -> Ints:
        return np.concatenate([assigned.labels[: row + 1], before.labels[row + 1 :]])

    last = row == assigned.data.train_rows - 1
    state = assigned if last else replace(assigned, assignment=so_far, total=float("nan"))
    return RowAssigned(state, row, int(before.labels[row]), int(assigned.labels[row]))


def updating(updated: KModesState, cluster: int) -> ModeUpdated:
    modes = np.concatenate([updated.modes[: cluster + 1], updated.previous.modes[cluster + 1 :]])
    last = cluster == len(modes) - 1
    return ModeUpdated(
        updated if last else replace(updated, modes=modes, total=float("nan")), cluster
    )


def ranking(who: Message, distances: Ints) -> Message:
    """The winning mode against the runner-up."""
    winner, *others = np.argsort(distances, kind="stable").tolist()
    near = plural("{n} mismatch", "{n} mismatches", distances[winner])
    if not others:
        return msg("The only mode has {near} with {who}.", near=near, who=who)
    named = {"winner": winner, "rival": others[0], "near": near, "who": who}
    if distances[others[0]] == distances[winner]:
        return msg(
            "Modes {winner} and {rival} tie, each at {near} with {who}, so the lower number wins.",
            **named,
        )
    return msg(
        "Mode {winner} has {near} with {who}; the next best, mode {rival}, has {far}.",
        far=distances[others[0]],
        **named,
    )


@dataclass(frozen=True, eq=False)
class RowAssigned(Step[KModesState]):
    row: int
    former: int
    cluster: int

    LINE = lines.ASSIGN_ONE

    @property
    def distances(self) -> Ints:
        return mismatches(self.state.modes, self.state.data.X[self.row])

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        outcome = changing_cluster(self.former, self.cluster)
        return sentences(ranking(self.title, self.distances), outcome)

    @property
    def formula(self) -> str:
        differs = self.state.modes[self.cluster] != self.state.data.X[self.row]
        terms = [str(int(own)) for own in differs]
        return formula(
            r"d(x,m_{$k})={\sum}_j\,[x_j\neq m_{$k,j}]=$terms=$total",
            k=str(self.cluster),
            terms="+".join(terms) if len(terms) <= MOST_COLUMNS else series(terms),
            total=differs.sum(),
        )

    @property
    def decision(self) -> Hashable:
        return self.cluster

    @property
    def is_key(self) -> bool:
        return self.former not in (-1, self.cluster)


@dataclass(frozen=True, eq=False)
class ModeUpdated(Step[KModesState]):
    cluster: int

    LINE = lines.UPDATE_ONE
    is_key = True

    def votes(self, feature: int) -> Ints:
        """For each category of a feature, the cluster's rows that have it."""
        state = self.state
        return np.asarray(votes(state.data, feature, state.labels, len(state.modes))[self.cluster])

    @property
    def changed(self) -> Ints:
        """The features in which the mode is new."""
        state = self.state
        return np.flatnonzero(state.modes[self.cluster] != state.previous.modes[self.cluster])

    @property
    def title(self) -> Message:
        return msg("mode {cluster}", cluster=self.cluster)

    @property
    def text(self) -> Message:
        state, size = self.state, int(self.votes(0).sum())
        if not size:
            return msg("Mode {cluster} has no rows, so it stays as it is.", cluster=self.cluster)
        if not len(self.changed):
            return plural(
                "Mode {cluster} is the same as its only row, so it stays.",
                "Mode {cluster} already has the commonest value of its {n} rows in every column, "
                "so it stays.",
                size,
                cluster=self.cluster,
            )
        feature = int(self.changed[0])
        counts = self.votes(feature)
        values = {
            "name": state.data.features[feature],
            "old": state.previous.mode_in_words(self.cluster)[feature],
            "new": state.mode_in_words(self.cluster)[feature],
            "count": counts.max(),
            "size": size,
        }
        if np.count_nonzero(counts == counts.max()) > 1:
            why = msg(
                "In {name}, “{new}” replaces “{old}”: of those tied at {count}, it is first.",
                **values,
            )
        else:
            why = msg("In {name}, “{new}” ({count} of {size}) replaces “{old}”.", **values)
        changes = plural(
            "Mode {cluster} changes in {n} column, to its rows' commonest value.",
            "Mode {cluster} changes in {n} columns, to its rows' commonest values.",
            len(self.changed),
            cluster=self.cluster,
        )
        return sentences(changes, why)

    @property
    def formula(self) -> str:
        state = self.state
        members = codes_of(state.data)[state.labels == self.cluster]
        return formula(
            r"m_{$k,j}={\mathrm{argmax}}_v\,n_{$k,j}(v)\qquad "
            r"{\sum}_{i\in C_{$k}}\,d(x_i,m_{$k}):\;$old\to $new",
            k=str(self.cluster),
            old=int(mismatches(members, state.previous.modes[self.cluster]).sum()),
            new=int(mismatches(members, state.modes[self.cluster]).sum()),
        )

    @property
    def decision(self) -> Hashable:
        return tuple(self.state.modes[self.cluster].tolist())
