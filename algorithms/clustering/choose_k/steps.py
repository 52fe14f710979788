"""The top-level steps of choosing K, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.clustering.choose_k import lines
from algorithms.clustering.choose_k.finer import PointScored
from algorithms.clustering.choose_k.state import SHARP_BEND, Bend, ChooseKState, sharpest_bend
from algorithms.clustering.kmeans.steps import inertia_formula
from algorithms.core.arrays import tied
from algorithms.core.formula import formula, series, sum_of, tex
from algorithms.core.messages import Message, contrast, msg, plural, sentences
from algorithms.core.run import Run
from algorithms.core.step import LazySteps, Step


class ChooseKStep(Step[ChooseKState]):
    is_key = True

    @property
    def objective(self) -> float:
        return self.state.trial.outcome.inertia if self.state.trials else float("nan")

    @property
    def decision(self) -> Hashable:
        return self.state.k, hash(self.state.labels.tobytes())


@dataclass(frozen=True, eq=False)
class Started(ChooseKStep):
    last_k: int

    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        if self.last_k == 1:
            return msg("There is only one distinct point, so K = 1 is all that can be tried.")
        return msg(
            "Here are {rows} points. k-means must be told K, the number of clusters, so each K "
            "from 1 to {last} is tried, and the results are compared.",
            rows=self.state.data.train_rows,
            last=self.last_k,
        )


class Clustered(ChooseKStep):
    LINE = lines.CLUSTER

    @property
    def title(self) -> Message:
        return msg("k-means, K = {k}", k=self.state.k)

    @property
    def text(self) -> Message:
        k, inertias = self.state.k, self.state.inertias
        if k == 1:
            return msg(
                "With K = 1, all points share one centre. Their squared distances to it add up to "
                "an inertia of {inertia}.",
                inertia=inertias[0],
            )
        before, after = contrast(inertias[-2], inertias[-1])
        facts = {"k": k, "before": before, "after": after}
        if inertias[-1] >= inertias[-2]:
            return msg(
                "With K = {k}, the inertia goes from {before} to {after}. It should have fallen: "
                "k-means started badly, and more starts would help.",
                **facts,
            )
        return msg(
            "k-means starts afresh with K = {k}. The inertia falls from {before} to {after}, a "
            "drop of {drop}.",
            drop=inertias[-2] - inertias[-1],
            **facts,
        )

    @property
    def formula(self) -> str:
        return inertia_formula(self.state.trial.outcome)

    @property
    def inside(self) -> Run:
        return self.state.trial.run()


class Scored(ChooseKStep):
    LINE = lines.SCORE

    @property
    def title(self) -> Message:
        return msg("Silhouettes, K = {k}", k=self.state.k)

    @property
    def text(self) -> Message:
        state = self.state
        if state.k == 2:
            return msg(
                "A point's silhouette nears 1 if its own cluster is far closer than the next, and "
                "is 0 on the border between them. With K = 2, the mean is {mean}.",
                mean=state.trial.silhouette,
            )
        earlier = state.silhouettes[1:-1]
        mean, best = contrast(state.trial.silhouette, earlier.max())
        facts = {"k": state.k, "mean": mean, "best": best, "rival": 2 + int(earlier.argmax())}
        if mean == best:
            return msg("With K = {k}, the mean silhouette is {mean}, as with K = {rival}.", **facts)
        if state.trial.silhouette > earlier.max():
            return msg(
                "With K = {k}, the mean silhouette is {mean}. That is the highest so far: K = "
                "{rival} had {best}.",
                **facts,
            )
        return msg(
            "With K = {k}, the mean silhouette is {mean}. The clusters stand less clearly apart "
            "than with K = {rival}, which had {best}.",
            **facts,
        )

    @property
    def formula(self) -> str:
        values = self.state.trial.silhouettes
        assert values is not None
        return formula(
            r"S=\frac{1}{n}\,{\sum}_i\,\frac{b_i-a_i}{\max\,(a_i,\,b_i)}=\frac{$terms}{$n}=$mean",
            terms=sum_of(values),
            n=str(len(values)),
            mean=self.state.trial.silhouette,
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(self.state.data.train_rows, lambda row: PointScored(self.state, row))


@dataclass(frozen=True, eq=False)
class ElbowSought(ChooseKStep):
    bend: Bend | None

    LINE = lines.ELBOW

    @property
    def title(self) -> Message:
        return msg("Look for an elbow")

    @property
    def text(self) -> Message:
        if self.bend is None:
            return msg(
                "An elbow is a big drop in the inertia, followed by small ones. There are too few "
                "drops here to show one."
            )
        facts = {"k": self.bend.k, "drop": self.bend.drop, "later": self.bend.later_drop}
        if self.bend.is_elbow:
            return msg(
                "More clusters lower the inertia anyway, so look for where it levels off. The "
                "elbow is at K = {k}: a drop of {drop}, and after it none above {later}.",
                **facts,
            )
        return msg(
            "There is no clear elbow: the inertia levels off only gradually. Even at its sharpest "
            "bend, K = {k}, a drop of {drop} is followed by one of {later}.",
            **facts,
        )

    @property
    def formula(self) -> str:
        if self.bend is None:
            return ""
        return formula(
            r"\Delta_K=J_{K-1}-J_K\qquad \frac{\Delta_{$k}}{{\max}_{K>$k}\,\Delta_K}"
            r"=\frac{$drop}{$later}=$ratio$verdict $sharp",
            k=str(self.bend.k),
            drop=self.bend.drop,
            later=self.bend.later_drop,
            ratio=self.bend.sharpness,
            verdict=r"\geq" if self.bend.is_elbow else "<",
            sharp=SHARP_BEND,
        )


class HighestFound(ChooseKStep):
    LINE = lines.HIGHEST

    @property
    def title(self) -> Message:
        return msg("The highest silhouette")

    @property
    def text(self) -> Message:
        state = self.state
        if state.k == 1:
            return msg("A silhouette needs two clusters, so there is none to compare.")
        scores = state.silhouettes[1:]
        if len(scores) == 1:
            return msg("Only K = 2 has a silhouette, {best}, so it is the highest.", best=scores[0])
        rival = next(2 + int(at) for at in np.argsort(-scores, kind="stable") if 2 + at != state.k)
        best, second = contrast(state.trial.silhouette, scores[rival - 2])
        facts = {"k": state.k, "best": best, "rival": rival, "second": second}
        if tied(scores, state.trial.silhouette)[rival - 2]:
            return msg(
                "K = {k} and K = {rival} tie for the highest silhouette, {best}, so the lower is "
                "taken.",
                **facts,
            )
        found = msg(
            "K = {k} has the highest silhouette, {best}; next is K = {rival}, with {second}.",
            **facts,
        )
        is_at_edge = state.k == len(state.trials)
        edge = msg("It is also the last K tried, so a larger one may score higher still.")
        return sentences(found, edge if is_at_edge else None)

    @property
    def formula(self) -> str:
        if self.state.k == 1:
            return ""
        scores = series(map(tex, self.state.silhouettes[1:]), r",\,")
        return formula(
            r"{\max}_K\,S_K=\max\,($scores)=S_{$k}=$best",
            scores=scores,
            k=str(self.state.k),
            best=self.state.trial.silhouette,
        )


@dataclass(frozen=True, eq=False)
class Stopped(ChooseKStep):
    max_clusters: int

    LINE = lines.HIGHEST

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        k, last = self.state.k, len(self.state.trials)
        if last < self.max_clusters:
            stopped = plural(
                "Stopped at K = {n}, short of {most}: there is only {n} distinct point.",
                "Stopped at K = {n}, short of {most}: there are only {n} distinct points.",
                last,
                most=self.max_clusters,
            )
            highest = msg("The highest silhouette is at K = {k}.", k=k)
            return sentences(stopped, highest if k > 1 else None)
        bend = sharpest_bend(self.state.inertias)
        if bend is None or not bend.is_elbow:
            return msg(
                "Done: up to K = {last}, the highest silhouette is at K = {k}, with no clear "
                "elbow. Some K always scores highest, whether or not the data has such groups.",
                last=last,
                k=k,
            )
        if bend.k == k:
            return msg(
                "Done: up to K = {last}, the highest silhouette is at K = {k}, and so is the "
                "elbow. Both are guides, not proof: look at the clusters.",
                last=last,
                k=k,
            )
        return msg(
            "Done: up to K = {last}, the highest silhouette is at K = {k}, but the elbow is at K = "
            "{elbow}. Both are only guides, so look at the clusters of each.",
            last=last,
            k=k,
            elbow=bend.k,
        )
