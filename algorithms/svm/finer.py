"""The finer steps of one SMO update: two points, a parabola, and the bias."""

from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import tied
from algorithms.core.formula import formula, operand, sum_of
from algorithms.core.messages import Message, contrast, msg, plural, sentences
from algorithms.core.step import Step
from algorithms.svm import lines
from algorithms.svm.state import MachineState, Move


@dataclass(frozen=True, eq=False)
class UpdatePart(Step[MachineState]):
    before: MachineState
    move: Move

    is_key = True

    @property
    def rows(self) -> tuple[int, int]:
        return self.move.first % self.state.problem.rows, self.move.second % self.state.problem.rows

    @property
    def gap(self) -> float:
        """The slope of the parabola at its start."""
        return float(self.before.multipliers.gaps[self.move.second])

    @property
    def curvature(self) -> float:
        return float(self.state.problem.curvatures(self.move.first)[self.move.second])

    @property
    def is_flat(self) -> bool:
        """Whether `curvature` is only the stand-in for none, so that its numbers mean nothing."""
        return self.curvature <= self.state.problem.flattest

    @property
    def room(self) -> float:
        return self.before.multipliers.room(self.move.second)

    def _wish(self, multiplier: int) -> dict[str, float | str]:
        pull, goal = self.before.requests[multiplier], self.state.problem.goals[multiplier]
        return {"goal": goal, "sum": operand(goal - pull), "pull": pull}


class WorstFound(UpdatePart):
    LINE = lines.WORST

    @property
    def title(self) -> Message:
        return msg("the worst violator")

    @property
    def text(self) -> Message:
        now, problem = self.before.multipliers, self.state.problem
        rivals = tied(now.pull, now.pull[self.move.first]) & (now.beta < problem.upper)
        row = self.state.data.name(self.rows[0])
        return msg(
            "Each point asks for the bias that slides the {band}'s edge onto it. The highest "
            "unmet request is {pull}, from {row}: the worst violator.",
            band=msg("tube") if problem.is_regression else msg("street"),
            pull=self.before.requests[self.move.first],
            row=msg("{row} (first in a tie)", row=row) if rivals.sum() > 1 else row,
        )

    @property
    def formula(self) -> str:
        return formula(
            r"b_i=$target-{\sum}_k\,\alpha_ky_kK(x_k,x_i)=$goal-$sum=$pull",
            target=r"(y_i\mp\varepsilon)" if self.state.problem.is_regression else "y_i",
            **self._wish(self.move.first),
        )


class PartnerFound(UpdatePart):
    LINE = lines.PARTNER

    @property
    def title(self) -> Message:
        return msg("its partner")

    @property
    def text(self) -> Message:
        pull = self.before.requests
        high, low = contrast(pull[self.move.first], pull[self.move.second])
        if self.is_flat:
            return msg(
                "While {first} asks for {high}, {second} asks for {low}. The kernel sees no "
                "distance between them, so no other pair has as much to gain.",
                first=self.state.data.name(self.rows[0]),
                second=self.state.data.name(self.rows[1]),
                high=high,
                low=low,
            )
        return msg(
            "While {first} asks for {high}, {second} asks for {low}. No other point disagrees as "
            "much for how close it is, so this pair has the most to gain: {gain}.",
            first=self.state.data.name(self.rows[0]),
            second=self.state.data.name(self.rows[1]),
            high=high,
            low=low,
            gain=self.gap**2 / (2 * self.curvature),
        )

    @property
    def formula(self) -> str:
        if self.is_flat:
            return r"\eta=K_{ii}+K_{jj}-2K_{ij}\le 0"
        pull = self.before.requests
        return formula(
            r"\frac{(b_i-b_j)^2}{2\eta}=\frac{($high-$low)^2}{2\times $eta}=$gain"
            r"\qquad\eta=K_{ii}+K_{jj}-2K_{ij}",
            high=pull[self.move.first],
            low=operand(pull[self.move.second]),
            eta=self.curvature,
            gain=self.gap**2 / (2 * self.curvature),
        )


class PairMoved(UpdatePart):
    LINE = lines.MOVE

    @property
    def title(self) -> Message:
        return msg("move the pair")

    @property
    def text(self) -> Message:
        values = {"top": self.gap / self.curvature, "step": self.move.step}
        if self.is_flat:
            moved = msg(
                "For this pair the gain has no peak, so both pushes, α, change by as much as they "
                "may: {step}.",
                **values,
            )
        elif self.move.step < self.gap / self.curvature:
            moved = msg(
                "The gain is a parabola that peaks at a step of {top}, but each push, α, must stay "
                "between 0 and C, so the step is {step}.",
                **values,
            )
        else:
            moved = msg(
                "The gain is a parabola, and changing both pushes, α, by {step} reaches its peak.",
                **values,
            )
        first, second = self.rows
        now = msg(
            "Now α is {one} for {first}, and {other} for {second}.",
            first=self.state.data.name(first),
            second=self.state.data.name(second),
            one=abs(self.state.weights[first]),
            other=abs(self.state.weights[second]),
        )
        return sentences(moved, now)

    @property
    def formula(self) -> str:
        if self.is_flat:
            return formula(r"t=t_{\max}=$step", step=self.move.step)
        return formula(
            r"t=\min\left(\frac{b_i-b_j}{\eta},\,t_{\max}\right)"
            r"=\min\left(\frac{$gap}{$eta},\,$room\right)=$step",
            gap=self.gap,
            eta=self.curvature,
            room=self.room,
            step=self.move.step,
        )


class BiasSet(UpdatePart):
    LINE = lines.BIAS

    @property
    def title(self) -> Message:
        return msg("the new bias")

    @property
    def text(self) -> Message:
        free = int(np.count_nonzero(self.state.multipliers.free))
        if not free:
            return msg(
                "Every α is at 0 or at C, so no point has to lie on an edge. The bias goes "
                "halfway between the two requests that limit it: {bias}.",
                bias=self.state.intercept,
            )
        return plural(
            "The one point with α between 0 and C should lie right on its edge, so the bias "
            "becomes what it now asks for: {bias}.",
            "The {n} points with α between 0 and C should lie right on their edges, so the bias "
            "becomes the mean of what they now ask for: {bias}.",
            free,
            bias=self.state.intercept,
        )

    @property
    def formula(self) -> str:
        now, requests = self.state.multipliers, self.state.requests
        high = requests[now.first]
        asked = requests[now.free] if now.free.any() else np.array([high, high - now.violation])
        return formula(
            r"b=\frac{1}{m}\,{\sum}\,b_k=\frac{$asked}{$count}=$bias",
            asked=sum_of(asked),
            count=len(asked),
            bias=self.state.intercept,
        )
