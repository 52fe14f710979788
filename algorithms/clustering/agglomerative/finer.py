"""The finer steps of a merge: the closest pairs, the join, and the new distances."""

from dataclasses import dataclass

import numpy as np

from algorithms.clustering.agglomerative import lines
from algorithms.clustering.agglomerative.links import Link, distances_from, nearest_few
from algorithms.clustering.agglomerative.state import AgglomerativeState
from algorithms.core.arrays import tied
from algorithms.core.formula import formula
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.step import Step

OTHERS_SHOWN = 4

# Each linkage's rule for the distance from the merged cluster to another, in symbols and values.
UPDATES = {
    "single": r"\min\,(D_A,\,D_B)=\min\,($a,\,$b)",
    "complete": r"\max\,(D_A,\,D_B)=\max\,($a,\,$b)",
    "average": r"\frac{n_AD_A+n_BD_B}{n_A+n_B}=\frac{$na\times $a+$nb\times $b}{$na+$nb}",
    "centroid": r"\sqrt{\frac{n_AD_A^2+n_BD_B^2}{n_A+n_B}-\frac{n_An_BD_{AB}^2}{(n_A+n_B)^2}}"
    r"=\sqrt{\frac{$na\times {$a}^2+$nb\times {$b}^2}{$na+$nb}"
    r"-\frac{$na\times $nb\times {$ab}^2}{($na+$nb)^2}}",
    "ward": r"\sqrt{\frac{(n+n_A)D_A^2+(n+n_B)D_B^2-nD_{AB}^2}{n+n_A+n_B}}"
    r"=\sqrt{\frac{($n+$na)\times {$a}^2+($n+$nb)\times {$b}^2-$n\times {$ab}^2}{$n+$na+$nb}}",
}


def measured(link: Link) -> Message:
    """How the linkage arrives at a link's distance."""
    linkage, data = link.state.merges.linkage, link.state.data
    if link.sizes == (1, 1):
        return msg("They are {distance} apart.", distance=link.distance)
    if linkage == "average":
        return msg(
            "Average linkage measures all {pairs} pairs of points between them: {distance} on "
            "average.",
            pairs=link.sizes[0] * link.sizes[1],
            distance=link.distance,
        )
    if linkage == "centroid":
        return msg("Centroid linkage measures between their means: {d} apart.", d=link.distance)
    if linkage == "ward":
        return msg(
            "Ward's linkage measures the growth in squared error: {growth}, a height of "
            "{distance}.",
            growth=link.distance**2 / 2,
            distance=link.distance,
        )
    a, b = (data.letter(row) if data.lettered else data.name(row) for row in link.deciding_rows)
    if linkage == "single":
        return msg(
            "Single linkage measures their nearest points, {a} and {b}: {d} apart.",
            a=a,
            b=b,
            d=link.distance,
        )
    return msg(
        "Complete linkage measures their farthest points, {a} and {b}: {d} apart.",
        a=a,
        b=b,
        d=link.distance,
    )


@dataclass(frozen=True, eq=False)
class Compared(Step[AgglomerativeState]):
    # The closest pairs, closest first, and which of them this step measures.
    links: tuple[Link, ...]
    rank: int

    LINE = lines.COMPARE
    is_key = True

    @property
    def link(self) -> Link:
        return self.links[self.rank]

    @property
    def names(self) -> dict[str, object]:
        return {
            "first": self.state.name(self.link.first),
            "second": self.state.name(self.link.second),
        }

    @property
    def title(self) -> Message:
        return msg("{first} and {second}", **self.names)

    @property
    def text(self) -> Message:
        if self.rank == 0:
            verdict = msg("No pair is closer than {first} and {second}.", **self.names)
        elif tied(np.array(self.link.distance), self.links[0].distance):
            verdict = msg(
                "Trying {first} with {second} ties, but another pair is first.", **self.names
            )
        else:
            verdict = msg("Try {first} with {second}, a runner-up.", **self.names)
        return sentences(verdict, measured(self.link))

    @property
    def formula(self) -> str:
        return self.link.formula


@dataclass(frozen=True, eq=False)
class Joined(Step[AgglomerativeState]):
    link: Link

    LINE = lines.JOIN
    is_key = True

    @property
    def title(self) -> Message:
        return msg("join them")

    @property
    def text(self) -> Message:
        before = self.link.state
        return plural(
            "So {first} and {second} become one, the only cluster left. A bar joins them in the "
            "dendrogram, as high as their distance, {height}.",
            "So {first} and {second} become one, which leaves {n} clusters. A bar joins them in "
            "the dendrogram, as high as their distance, {height}.",
            len(self.state.clusters),
            first=before.name(self.link.first),
            second=before.name(self.link.second),
            height=self.link.distance,
        )


@dataclass(frozen=True, eq=False)
class Remeasured(Step[AgglomerativeState]):
    link: Link

    LINE = lines.UPDATE
    is_key = True

    @property
    def made(self) -> int:
        return self.state.merges.rows + self.state.merged - 1

    @recent
    def links(self) -> list[Link]:
        """From the new cluster, which stands last, to its nearest others."""
        distances = distances_from(self.state, self.made)[:-1]
        return [
            Link(self.state, self.made, int(self.state.clusters[index]), float(distances[index]))
            for index in nearest_few(distances, OTHERS_SHOWN)
        ]

    @property
    def title(self) -> Message:
        return msg("the new distances")

    @property
    def text(self) -> Message:
        return plural(
            "The new cluster, {made}, needs a distance to the only other, {other}. It follows from "
            "its two parts' distances: {distance}.",
            "The distances from the new cluster, {made}, to the {n} others follow from those of "
            "its two parts. The nearest is {other}, at {distance}.",
            len(self.state.clusters) - 1,
            made=self.state.name(self.made),
            other=self.state.name(self.links[0].second),
            distance=self.links[0].distance,
        )

    @property
    def formula(self) -> str:
        before, nearest = self.link.state, self.links[0]
        parts = np.searchsorted(before.clusters, [self.link.first, self.link.second])
        to_first, to_second = distances_from(before, nearest.second)[parts]
        return formula(
            f"D={UPDATES[before.merges.linkage]}=$d",
            a=to_first,
            b=to_second,
            ab=self.link.distance,
            na=self.link.sizes[0],
            nb=self.link.sizes[1],
            n=nearest.sizes[1],
            d=nearest.distance,
        )
