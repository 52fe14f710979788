"""The top-level steps of PCA, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.core.arrays import tied
from algorithms.core.formula import formula, sum_of, vector
from algorithms.core.messages import Message, msg, number_within, percent, plural, sentences
from algorithms.core.step import LazySteps, Step
from algorithms.features.pca import finer, lines
from algorithms.features.pca.finer import AxisStep
from algorithms.features.pca.state import PCAState

# A feature with this share of all the variance drowns the others.
DOMINANT = 0.95


class PCAStep(Step[PCAState]):
    is_key = True

    @property
    def objective(self) -> float:
        return 100 * self.state.share_kept


class Started(PCAStep):
    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        data = self.state.data
        if data.train_rows == 1:
            return msg("There is only one point, so PCA will find no spread in any direction.")
        return plural(
            "Here are {rows} points with {n} feature. PCA looks for the direction in which they "
            "spread most, and here there is only one.",
            "Here are {rows} points with {n} features. PCA looks for new axes, beginning with the "
            "direction in which the points spread most.",
            len(data.features),
            rows=data.train_rows,
        )


class Centred(PCAStep):
    LINE = lines.CENTRE

    @property
    def title(self) -> Message:
        return msg("Centre the points")

    @property
    def text(self) -> Message:
        mean = finer.shown_mean(self.state)
        return msg(
            "From now on, each point is measured from the mean, ({place}). Every new axis will "
            "pass through it.",
            place=[*mean[:4], *["…"] * (len(mean) > 4)],
        )

    @property
    def formula(self) -> str:
        return formula(
            r"\mu=\frac{1}{n}\,{\sum}_i\,x_i=$mean\qquad x_i\to x_i-\mu",
            mean=vector(finer.shown_mean(self.state)),
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        features = len(self.state.data.features)
        return LazySteps(features, lambda feature: finer.MeanTaken(self.state, feature))


class Measured(PCAStep):
    LINE = lines.MEASURE

    @property
    def title(self) -> Message:
        return msg("Measure the covariances")

    @property
    def text(self) -> Message:
        state = self.state
        variances, total = state.matrix.variances, state.matrix.total
        if len(variances) == 1:
            return msg("With one feature, the only entry is its variance, {total}.", total=total)
        summed = msg("The features' variances add up to {total}.", total=total)
        widest = int(variances.argmax())
        if variances[widest] > DOMINANT * total and np.count_nonzero(variances) > 1:
            warning = msg(
                "{share} of that is {name} alone. If its unit is the cause, standardise first.",
                share=fine_percent(variances[widest] / total),
                name=state.data.features[widest],
            )
            return sentences(summed, warning)
        shared = np.abs(state.matrix.of(widest))
        shared[widest] = -1
        return sentences(summed, finer.relation(state, *sorted((widest, int(shared.argmax())))))

    @property
    def formula(self) -> str:
        return formula(
            r"C=\frac{1}{n-1}\,{\sum}_i\,(x_i-\mu)(x_i-\mu)^{\top}\qquad "
            r"{\sum}_j\,C_{j,j}=$terms=$total",
            terms=sum_of(self.state.matrix.variances),
            total=self.state.matrix.total,
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return finer.measuring(self.state)


class Laid(AxisStep, PCAStep):
    LINE = lines.LAY

    @property
    def angle(self) -> float:
        return 0.0

    @property
    def title(self) -> Message:
        return msg("Lay axis {number}", number=self.component + 1)

    @property
    def text(self) -> Message:
        if self.component == 0:
            return msg(
                "An axis is laid along {name}, and each point casts its shadow onto it. The "
                "shadows have a variance of {variance}. Another angle may give more.",
                name=self.state.data.features[self.state.turn(0).feature],
                variance=self.variance,
            )
        return plural(
            "The next axis is laid at right angles to PC1, so that it tells something new. The "
            "shadows on it have a variance of {variance}.",
            "The next axis is laid at right angles to the {n} found so far, so that it tells "
            "something new. The shadows on it have a variance of {variance}.",
            self.component,
            variance=self.variance,
        )


class Turned(AxisStep, PCAStep):
    LINE = lines.TURN

    @property
    def title(self) -> Message:
        return msg("Turn axis {number}", number=self.component + 1)

    @property
    def text(self) -> Message:
        state, variances = self.state, self.state.every.variances[self.component :]
        facts = {"variance": variances[0], "name": state.every.names[self.component]}
        if not state.can_turn(0):
            return msg("One feature leaves no room to turn: {name} lies along it.", **facts)
        if not state.can_turn(self.component):
            return msg(
                "The next axis must be at right angles to those before it. That leaves {name} no "
                "room to turn, and the variance along it is {variance}.",
                **facts,
            )
        if variances[0] == 0:
            return msg("No variance is left to find, so any direction will do for {name}.", **facts)
        if tied(variances, variances[0])[1:].any():
            return msg(
                "Many directions tie for the most variance, {variance}, so any of them will do. "
                "This one becomes {name}.",
                **facts,
            )
        if self.angle == 0:
            return msg(
                "Any turn would bunch the shadows up, so the axis stays, with a variance of "
                "{variance}. This is the principal component {name}.",
                **facts,
            )
        return msg(
            "The axis turns to {angle}°, where the shadows spread most: their variance is "
            "{variance}. This is the principal component {name}.",
            angle=self.angle,
            **facts,
        )

    @property
    def decision(self) -> Hashable:
        return self.axis.tobytes()

    @property
    def inside(self) -> Sequence[Step[Any]]:
        if not self.has_inside:
            return ()
        return finer.turning(replace(self.state, found=self.component), self.state, self.component)

    @property
    def has_inside(self) -> bool:
        return self.state.can_turn(self.component)


class Projected(AxisStep, PCAStep):
    LINE = lines.PROJECT

    @property
    def title(self) -> Message:
        return msg("Project onto PC{number}", number=str(self.component + 1))

    @property
    def text(self) -> Message:
        state = self.state
        made = msg(
            "Each point's place along the axis becomes a new feature, {name}.",
            name=state.new_columns[-1],
        )
        if not state.matrix.total:
            return sentences(made, msg("The points don't differ, so it is 0 for all of them."))
        share = fine_percent(state.every.variance_shares[self.component])
        if not self.component:
            return sentences(made, msg("It holds {share} of all the variance.", share=share))
        total = fine_percent(state.share_kept)
        adds = msg("It adds {share} of the variance, making {total}.", share=share, total=total)
        return sentences(made, adds)

    @property
    def formula(self) -> str:
        every, total = self.state.every, self.state.matrix.total
        if not total:
            return ""
        return formula(
            r"z_{$k}=(x-\mu)\cdot u_{$k}\qquad "
            r"\frac{\lambda_{$k}}{{\sum}_j\,C_{j,j}}=\frac{$own}{$total}=$share",
            k=str(self.component + 1),
            own=every.variances[self.component],
            total=total,
            share=every.variance_shares[self.component],
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(
            self.state.data.train_rows,
            lambda row: finer.PointProjected(self.state, self.component, row),
        )


class Stopped(PCAStep):
    LINE = lines.REPEAT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        state, features = self.state, len(self.state.data.features)
        if not state.matrix.total:
            return msg("Done: the points don't differ, so there is no variance to keep.")
        if state.projected == len(state.every.axes):
            done = msg("Done: every component is kept, so nothing is lost.")
            first = fine_percent(state.every.variance_shares[0])
            alone = msg("PC1 alone would keep {share} of the variance.", share=first)
            return sentences(done, alone if state.projected > 1 else None)
        done = plural(
            "Done: {n} component stands in for {features} features, and keeps {share} of the "
            "variance.",
            "Done: {n} components stand in for {features} features, and keep {share} of the "
            "variance.",
            state.projected,
            features=features,
            share=fine_percent(state.share_kept),
        )
        lost = msg("The rest is lost, whether or not it mattered.")
        return sentences(done, lost if state.every.variances[state.projected] else None)


def fine_percent(share: float) -> str:
    """Never rounded up to 100% while something is missing."""
    missing = 100 - 100 * share
    return f"{number_within(100 * share, missing)}%" if 1e-6 < missing < 0.1 else percent(share)
