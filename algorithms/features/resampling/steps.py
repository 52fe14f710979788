"""The steps of resampling, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from algorithms.core.formula import formula
from algorithms.core.messages import Message, Text, msg, plural, sentences
from algorithms.core.step import LazySteps, Line, Step
from algorithms.features.pca.steps import fine_percent
from algorithms.features.resampling import lines
from algorithms.features.resampling.state import ResamplingState, class_sizes


class ResamplingStep(Step[ResamplingState]):
    @property
    def is_key(self) -> bool:
        return True

    @property
    def rare(self) -> Text:
        return self.state.data.class_name(self.state.rare)

    @property
    def objective(self) -> float:
        state = self.state
        return 100 * state.confusion(state.fits[-1]).recall if state.fits else float("nan")


class Started(ResamplingStep):
    LINE = lines.TAKE
    title = msg("The data")

    @property
    def text(self) -> Message:
        data = self.state.data
        rows = msg("Here are {n} training rows.", n=data.train_rows)
        if not data.test_rows:
            return sentences(rows, msg("No row is held out, so every score is for training only."))
        held = plural(
            "The hollow test row is never resampled, so that it can judge fairly.",
            "The {n} hollow test rows are never resampled, so that they can judge fairly.",
            data.test_rows,
        )
        return sentences(rows, held)


class Counted(ResamplingStep):
    LINE = lines.COUNT
    title = msg("Count the classes")

    @property
    def text(self) -> Message:
        data, sizes = self.state.data, self.state.sizes
        if sizes.min() == sizes.max():
            return msg("The classes are even already, with {n} of the rows each.", n=sizes.max())
        return msg(
            "There are {most} rows of {common}, and only {fewest} of {rare}. Always saying "
            "{common} would get {share} right.",
            most=sizes.max(),
            common=data.class_name(int(sizes.argmax())),
            fewest=sizes.min(),
            rare=self.rare,
            share=fine_percent(sizes.max() / sizes.sum()),
        )

    @property
    def formula(self) -> str:
        return _ratio(self.state)


def _ratio(state: ResamplingState) -> str:
    sizes = state.sizes
    return formula(
        r"\frac{n_{\min}}{n_{\max}}=\frac{$fewest}{$most}=$ratio",
        fewest=int(sizes.min()),
        most=int(sizes.max()),
        ratio=sizes.min() / sizes.max(),
    )


class Fitted(ResamplingStep):
    @property
    def is_again(self) -> bool:
        return len(self.state.fits) > 1

    @property
    def line(self) -> Line:
        return lines.REFIT if self.is_again else lines.FIT

    @property
    def title(self) -> Message:
        return msg("Fit again") if self.is_again else msg("Fit a tree")

    @property
    def text(self) -> Message:
        state = self.state
        found = state.confusion(state.fits[-1])
        fitted = msg("A tree is fitted to the rows as they are.")
        if self.is_again:
            fitted = msg("The tree is fitted again, to {n} rows.", n=state.sizes.sum())
        facts = {"tp": found.tp, "rare": self.rare, "recall": fine_percent(found.recall)}
        if state.is_tested:
            finds = plural(
                "It finds {tp} of the {n} test row of {rare}: a recall of {recall}.",
                "It finds {tp} of the {n} test rows of {rare}: a recall of {recall}.",
                found.tp + found.fn,
                **facts,
            )
        else:
            finds = plural(
                "It finds {tp} of the {n} training row of {rare}: a recall of {recall}.",
                "It finds {tp} of the {n} training rows of {rare}: a recall of {recall}.",
                found.tp + found.fn,
                **facts,
            )
        return sentences(fitted, finds)

    @property
    def formula(self) -> str:
        found = self.state.confusion(self.state.fits[-1])
        return formula(
            r"R=\frac{TP}{TP+FN}=\frac{$tp}{$tp+$fn}=$recall",
            tp=found.tp,
            fn=found.fn,
            recall=found.recall,
        )


@dataclass(frozen=True, eq=False)
class Drawing(ResamplingStep):
    # The class, and how many rows it is to lose or gain.
    group: int
    count: int

    @property
    def line(self) -> Line:
        return lines.DRAW[self.state.method]

    @property
    def name(self) -> Text:
        return self.state.data.class_name(self.group)

    @property
    def size(self) -> int:
        return int(self.state.sizes[self.group])

    @property
    def formula(self) -> str:
        return _ratio(self.state)


class Resampled(Drawing):
    @property
    def title(self) -> Message:
        return msg("Resample {name}", name=self.name)

    @property
    def text(self) -> Message:
        if self.state.method == "down":
            return plural(
                "At random, {n} row of {name} is dropped, leaving {size}. All it told is lost.",
                "At random, {n} rows of {name} are dropped, leaving {size}. All they told is lost.",
                self.count,
                name=self.name,
                size=self.size,
            )
        return plural(
            "At random, {n} copy of a row of {name} is added, making {size}. A copy adds weight, "
            "but nothing new.",
            "At random, {n} copies of rows of {name} are added, making {size}. Copies add weight, "
            "but nothing new.",
            self.count,
            name=self.name,
            size=self.size,
        )

    @property
    def decision(self) -> Hashable:
        return self.group, hash(self.state.drawn.tobytes())

    @property
    def inside(self) -> Sequence[Step[Any]]:
        earlier = len(self.state.drawn) - self.count

        def make(index: int) -> Step[Any]:
            partly = replace(self.state, drawn=self.state.drawn[: earlier + index])
            return (RowDrawn if index else Planned)(partly, self.group, self.count)

        return LazySteps(self.count + 1, make)


class Planned(Drawing):
    title = msg("How many?")
    is_key = False

    @property
    def text(self) -> Message:
        change = self.count if self.state.method == "up" else -self.count
        return msg(
            "For the ratio asked for, {name} must go from {size} to {wanted}, a row at a time.",
            name=self.name,
            size=self.size,
            wanted=self.size + change,
        )


class RowDrawn(Drawing):
    is_key = False

    @property
    def row(self) -> int:
        return int(self.state.drawn[-1])

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        facts = {"row": self.title, "name": self.name, "size": self.size}
        if self.state.method == "down":
            return msg(
                "The draw falls on {row}, which is dropped. That leaves {name} with {size}.",
                **facts,
            )
        return msg(
            "The draw falls on {row}, which now counts {times} times. So {name} has {size}.",
            times=self.state.weights[self.row],
            **facts,
        )


class Stopped(ResamplingStep):
    LINE = lines.REFIT
    title = msg("The result")

    @property
    def text(self) -> Message:
        state = self.state
        if not len(state.drawn):
            sizes = class_sizes(state.data)
            return msg(
                "Done: at a ratio of {ratio}, the classes were as even as was asked, so no row "
                "was drawn.",
                ratio=sizes.min() / sizes.max(),
            )
        before, after = map(state.confusion, state.fits)
        recall = msg(
            "Done: the recall of {rare} went from {before} to {after}, and the false alarms from "
            "{fp_before} to {fp_after}.",
            rare=self.rare,
            before=fine_percent(before.recall),
            after=fine_percent(after.recall),
            fp_before=before.fp,
            fp_after=after.fp,
        )
        if not state.is_tested:
            return sentences(recall, msg("This is on the training rows only."))
        if after.recall <= before.recall:
            return sentences(recall, msg("Here, resampling found no more of the rare rows."))
        price = msg("Finding more of the rare rows has its price.")
        return sentences(recall, price if after.fp > before.fp else None)
