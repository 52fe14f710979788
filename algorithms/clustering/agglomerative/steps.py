"""The steps of agglomerative clustering, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.clustering.agglomerative import lines
from algorithms.clustering.agglomerative.finer import Compared, Joined, Remeasured, measured
from algorithms.clustering.agglomerative.links import Link, chosen_link, closest_links, was_tied
from algorithms.clustering.agglomerative.state import AgglomerativeState
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.step import Step

PAIRS_COMPARED = 3
# In a long run, a clicker stops only for the last few merges.
LAST_MERGES = 5


class Started(Step[AgglomerativeState]):
    LINE = lines.START

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        return plural(
            "There is only {n} point, so there is nothing to merge.",
            "Each of the {n} points starts as a cluster of its own. The closest two clusters will "
            "merge, again and again, until one is left.",
            self.state.merges.rows,
        )


class Merged(Step[AgglomerativeState]):
    LINE = lines.MERGE

    @recent
    def link(self) -> Link:
        return chosen_link(replace(self.state, merged=self.state.merged - 1))

    @property
    def is_inversion(self) -> bool:
        merged, merges = self.state.merged, self.state.merges
        return merged > 1 and merges.height(merged - 1) < merges.height(merged - 2)

    @property
    def title(self) -> Message:
        return msg("Merge {number}", number=self.state.merged)

    @property
    def text(self) -> Message:
        link = self.link
        names = {"first": link.state.name(link.first), "second": link.state.name(link.second)}
        if was_tied(link.state):
            merged = msg(
                "Of the pairs that tie as closest, {first} and {second} merge first.",
                **names,
            )
        elif len(link.state.clusters) == 2:
            merged = msg("The last two clusters, {first} and {second}, merge.", **names)
        else:
            merged = msg("The closest two clusters, {first} and {second}, merge.", **names)
        inversion = msg("That is lower than the merge before it: an inversion.")
        return sentences(merged, measured(link), inversion if self.is_inversion else None)

    @property
    def formula(self) -> str:
        return self.link.formula

    @property
    def objective(self) -> float:
        return self.state.merges.height(self.state.merged - 1)

    @property
    def decision(self) -> Hashable:
        return self.state.merges.parts(self.state.merged - 1)

    @property
    def is_key(self) -> bool:
        return self.state.merged == 1 or self.state.merges.rows - self.state.merged <= LAST_MERGES

    @property
    def inside(self) -> Sequence[Step[Any]]:
        before = self.link.state
        links = tuple(closest_links(before, PAIRS_COMPARED))
        steps: list[Step[Any]] = [
            Compared(before, links, rank) for rank in reversed(range(len(links)))
        ]
        steps.append(Joined(self.state, self.link))
        if len(before.clusters) > 2:
            steps.append(Remeasured(self.state, self.link))
        return steps


@dataclass(frozen=True, eq=False)
class Cut(Step[AgglomerativeState]):
    threshold: float | None

    LINE = lines.CUT
    is_key = True

    @property
    def height(self) -> float:
        """Where to draw the cut: at the threshold, or else halfway between two merges."""
        if self.threshold is not None:
            return self.threshold
        heights = self.state.merges.matrix[:, 2]
        padded = np.concatenate([[0], heights, [heights.max(initial=0) * 1.1]])
        return float(padded[self.state.merged : self.state.merged + 2].mean())

    @property
    def title(self) -> Message:
        return msg("Cut the tree")

    @property
    def text(self) -> Message:
        clusters = len(self.state.clusters)
        if self.threshold is not None:
            return plural(
                "The tree is cut at a height of {height}. Every merge is below it, so {n} cluster "
                "is left.",
                "The tree is cut at a height of {height}. The merges from that height on are "
                "undone, which leaves {n} clusters.",
                clusters,
                height=float(self.threshold),
            )
        if clusters == 1:
            return msg("One cluster is wanted, so the cut goes above the whole tree.")
        return plural(
            "{clusters} clusters are wanted, so the tree is cut below its last merge.",
            "{clusters} clusters are wanted, so the tree is cut below its last {n} merges.",
            clusters - 1,
            clusters=clusters,
        )

    @property
    def decision(self) -> Hashable:
        return self.state.merged


class Stopped(Cut):
    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        sizes = sorted(np.bincount(self.state.labels).tolist(), reverse=True)
        return plural(
            "Done: nothing is left to merge, and the cut keeps everything in one cluster.",
            "Done: nothing is left to merge, and the cut leaves {n} clusters, of sizes {sizes}. "
            "The same tree can be cut at any other height.",
            len(sizes),
            sizes=sizes[:6] + ["…"] * (len(sizes) > 6),
        )
