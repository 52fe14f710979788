"""The finer steps of cross-validation: one random split, and one row that is held out."""

from dataclasses import dataclass

import numpy as np

from algorithms.core.formula import formula, operand, tex
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.run import Run
from algorithms.core.step import Step
from algorithms.validation.cross_validation import lines
from algorithms.validation.cross_validation.state import FoldState, Trial


@dataclass(frozen=True, eq=False)
class TrialStep(Step[FoldState]):
    """A step about one of several trials, which are counted from 0."""

    number: int
    trial: Trial

    @property
    def working(self) -> str:
        data, trial = self.state.data, self.trial
        return self.state.scoring.working(data, data.y[trial.held_out], trial.said)


class SplitScored(TrialStep):
    LINE = lines.SPLIT

    @property
    def title(self) -> Message:
        return msg("Split {k}", k=self.number)

    @property
    def text(self) -> Message:
        state = self.state
        scored = plural(
            "Split {k} holds out {n} row at random, and fits the model on the rest. Its {name} "
            "there is {score}.",
            "Split {k} holds out {n} rows at random, and fits the model on the rest. Its {name} "
            "on them is {score}.",
            len(self.trial.held_out),
            k=self.number,
            name=state.scoring.name,
            score=self.trial.score,
        )
        first = msg("Split 0 gave {score}.", score=state.splits[0].score)
        return sentences(scored, first if self.number else None)

    @property
    def formula(self) -> str:
        return self.working

    @property
    def inside(self) -> Run:
        return self.trial.run()


@dataclass(frozen=True, eq=False)
class RowJudged(TrialStep):
    # Among the rows held out.
    place: int

    LINE = lines.SCORE

    @property
    def row(self) -> int:
        return int(self.trial.held_out[self.place])

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        data, upto = self.state.data, self.place + 1
        truth, said = data.y[self.trial.held_out[:upto]], self.trial.said[:upto]
        facts = {"row": self.title, "said": data.outcome(said[-1]), "n": upto}
        facts["truth"] = data.outcome(truth[-1])
        if data.task == "regression":
            return msg(
                "The model never saw {row}. It says {said}, and the truth is {truth}; the squared "
                "errors so far add up to {total}.",
                total=np.sum((truth - said) ** 2),
                **facts,
            )
        facts["right"] = int(np.count_nonzero(truth == said))
        if truth[-1] == said[-1]:
            return msg(
                "The model never saw {row}, and rightly says {said}. That makes {right} right out "
                "of {n}.",
                **facts,
            )
        return msg(
            "The model never saw {row}, and says {said}, but it is {truth}. That leaves {right} "
            "right out of {n}.",
            **facts,
        )

    @property
    def formula(self) -> str:
        data, upto = self.state.data, self.place + 1
        truth, said = data.y[self.trial.held_out[:upto]], self.trial.said[:upto]
        if data.task == "classification":
            return formula(
                r"\frac{n_{\hat{y}=y}}{n}=\frac{$right}{$n}=$share",
                right=str(np.count_nonzero(truth == said)),
                n=str(upto),
                share=float(np.mean(truth == said)),
            )
        return formula(
            r"(y-\hat{y})^2=($truth-$said)^2=$square",
            truth=tex(truth[-1]),
            said=operand(said[-1]),
            square=(truth[-1] - said[-1]) ** 2,
        )
