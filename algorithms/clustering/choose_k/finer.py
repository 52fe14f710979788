"""The finer step of choosing K: one point's silhouette."""

from collections.abc import Hashable
from dataclasses import dataclass

from algorithms.clustering.choose_k import lines
from algorithms.clustering.choose_k.state import ChooseKState, Closeness
from algorithms.core.formula import formula, tex
from algorithms.core.messages import Message, contrast, msg, sentences
from algorithms.core.step import Step


@dataclass(frozen=True, eq=False)
class PointScored(Step[ChooseKState]):
    row: int

    LINE = lines.SCORE_ONE

    @property
    def closeness(self) -> Closeness:
        return Closeness.of(self.state.trial.outcome, self.row)

    @property
    def silhouette(self) -> float:
        assert self.state.trial.silhouettes is not None
        return float(self.state.trial.silhouettes[self.row])

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        near = self.closeness
        if near.is_alone:
            return msg(
                "Cluster {own} holds only {row}, so there is no distance within it to measure. A "
                "lone point scores 0.",
                own=near.own,
                row=self.title,
            )
        a, b = contrast(near.a, near.b)
        measured = msg(
            "On average, {row} is a = {a} from the rest of its cluster, and b = {b} from cluster "
            "{other}, the nearest other.",
            row=self.title,
            a=a,
            b=b,
            other=near.neighbour,
        )
        if self.silhouette < 0:
            return sentences(
                measured, msg("It scores {s}: it fits better there.", s=self.silhouette)
            )
        return sentences(measured, msg("Its silhouette is {s}.", s=self.silhouette))

    @property
    def formula(self) -> str:
        near = self.closeness
        if near.is_alone or max(near.a, near.b) == 0:
            return ""
        # When a and b are close, their difference needs more of their digits.
        digits = 3 if abs(self.silhouette) > 0.1 else 5
        return formula(
            r"a=\frac{$own}{$others}=$a\qquad b=\frac{$far}{$neighbours}=$b\qquad "
            r"s=\frac{b-a}{\max\,(a,\,b)}=\frac{$b-$a}{$larger}=$s",
            own=tex(near.totals[near.own], digits),
            others=str(near.counts[near.own]),
            far=tex(near.totals[near.neighbour], digits),
            neighbours=str(near.counts[near.neighbour]),
            a=tex(near.a, digits),
            b=tex(near.b, digits),
            larger=tex(max(near.a, near.b), digits),
            s=self.silhouette,
        )

    @property
    def decision(self) -> Hashable:
        return self.silhouette

    @property
    def is_key(self) -> bool:
        """The best placed point, and the worst."""
        values = self.state.trial.silhouettes
        return values is not None and self.row in (values.argmin(), values.argmax())
