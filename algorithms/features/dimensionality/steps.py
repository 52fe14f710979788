"""The steps of adding dimensions and dropping them, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from algorithms.core.formula import formula
from algorithms.core.messages import Message, contrast, msg, percent, plural, sentences
from algorithms.core.step import LazySteps, Step
from algorithms.features.dimensionality import lines
from algorithms.features.dimensionality.state import DimensionsState, contrast_of, measured_rows

KEY_DIMENSIONS = (1, 2, 5, 20)


def nearness(nearest: float, farthest: float) -> float:
    """From 0 to 1, which means that every point is as far as any other."""
    return nearest / farthest if farthest else 1.0


def contrast_formula(nearest: float, farthest: float) -> str:
    if not nearest:
        return ""
    return formula(
        r"\frac{d_{\max}-d_{\min}}{d_{\min}}"
        r"=\frac{$far-$near}{$near}=$contrast",
        far=farthest,
        near=nearest,
        contrast=contrast_of(nearest, farthest),
    )


class DimensionsStep(Step[DimensionsState]):
    @property
    def is_key(self) -> bool:
        return True

    @property
    def decision(self) -> Hashable:
        return self.state.dimensions, hash(self.state.labels.tobytes())


class Started(DimensionsStep):
    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        if self.state.data.train_rows == 1:
            return msg("Here is a single point.")
        return plural(
            "Here are {rows} points with {n} real column. We will add useless columns of random "
            "noise, and watch what they do to distances, and then to a clustering.",
            "Here are {rows} points with {n} real columns. We will add useless columns of random "
            "noise, and watch what they do to distances, and then to a clustering.",
            self.state.real,
            rows=self.state.data.train_rows,
        )


@dataclass(frozen=True, eq=False)
class Measured(DimensionsStep):
    last: int

    LINE = lines.MEASURE

    @property
    def title(self) -> Message:
        return plural("{n} dimension", "{n} dimensions", self.state.dimensions)

    @property
    def text(self) -> Message:
        state = self.state
        nearest, farthest = state.extremes[-1].tolist()
        near, far = contrast(nearest, farthest)
        if state.dimensions > state.real:
            where = msg(
                "Noise fills {useless} of {n} dimensions.",
                useless=state.dimensions - state.real,
                n=state.dimensions,
            )
        else:
            where = plural(
                "Distances are measured in {n} real dimension.",
                "Distances are measured in {n} real dimensions.",
                state.dimensions,
            )
        found = msg(
            "On average, a point's nearest neighbour is {near} away and its farthest {far}: the "
            "nearest is {share} as far.",
            near=near,
            far=far,
            share=percent(self.objective),
        )
        return sentences(where, found)

    @property
    def formula(self) -> str:
        return contrast_formula(*self.state.extremes[-1].tolist())

    @property
    def objective(self) -> float:
        return nearness(*self.state.extremes[-1].tolist())

    @property
    def is_key(self) -> bool:
        return self.state.dimensions in (*KEY_DIMENSIONS, self.last)

    @property
    def inside(self) -> Sequence[Step[Any]]:
        rows = measured_rows(self.state.data.train_rows)
        return LazySteps(len(rows), lambda index: PointMeasured(self.state, int(rows[index])))


@dataclass(frozen=True, eq=False)
class PointMeasured(Step[DimensionsState]):
    row: int

    LINE = lines.MEASURE_ONE

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        found, name = self.state.neighbours(self.row), self.state.data.name
        near, far = contrast(found.nearest, found.farthest)
        return plural(
            "In {n} dimension, the nearest to {row} is {nearest}, at {near}. The farthest is "
            "{farthest}, at {far}.",
            "In {n} dimensions, the nearest to {row} is {nearest}, at {near}. The farthest is "
            "{farthest}, at {far}.",
            self.state.dimensions,
            row=name(self.row),
            nearest=name(found.nearest_row),
            farthest=name(found.farthest_row),
            near=near,
            far=far,
        )

    @property
    def formula(self) -> str:
        found = self.state.neighbours(self.row)
        return contrast_formula(found.nearest, found.farthest)


class Clustered(DimensionsStep):
    LINE = lines.CLUSTER

    @property
    def title(self) -> Message:
        return msg("Real columns only")

    @property
    def text(self) -> Message:
        return plural(
            "Does that matter? Back on the real data alone, k-means finds {n} cluster. Each later "
            "clustering is compared with this one.",
            "Does that matter? Back on the real data alone, k-means finds {n} clusters. Each later "
            "clustering is compared with this one.",
            len(set(self.state.labels.tolist())),
        )


def _strays(state: DimensionsState) -> Message:
    if not (count := len(state.strays())):
        return msg("Every point is in its first cluster.")
    return plural(
        "Of the {rows} points, {n} is no longer in its first cluster.",
        "Of the {rows} points, {n} are no longer in their first cluster.",
        count,
        rows=state.data.train_rows,
    )


def _strays_formula(state: DimensionsState) -> str:
    strays, rows = len(state.strays()), state.data.train_rows
    return formula(
        r"1-\frac{n_{c\neq c_0}}{n}=1-\frac{$strays}{$rows}=$share",
        strays=strays,
        rows=rows,
        share=1 - strays / rows,
    )


@dataclass(frozen=True, eq=False)
class Spoilt(DimensionsStep):
    last: int

    LINE = lines.SPOIL

    @property
    def useless(self) -> int:
        return len(self.state.clusterings) - 1

    @property
    def title(self) -> Message:
        return plural("{n} useless column", "{n} useless columns", self.useless)

    @property
    def text(self) -> Message:
        added = plural(
            "Now k-means also sees {n} useless column, which counts in every distance.",
            "Now k-means also sees {n} useless columns, which count in every distance.",
            self.useless,
        )
        return sentences(added, _strays(self.state))

    @property
    def formula(self) -> str:
        return _strays_formula(self.state)

    @property
    def is_key(self) -> bool:
        return self.useless in (1, self.last // 2, self.last)


class Scored(DimensionsStep):
    LINE = lines.SCORE

    @property
    def title(self) -> Message:
        return msg("Score the columns")

    @property
    def text(self) -> Message:
        scores, real = self.state.column_scores, self.state.real
        worst, best = contrast(scores[:real].min(), scores[real:].max())
        return msg(
            "Each column is clustered alone, and scores the share of its variance that this "
            "explains. The lowest real column has {worst}, and the highest useless one {best}.",
            worst=worst,
            best=best,
        )

    @property
    def formula(self) -> str:
        state = self.state
        column = int(state.column_scores[: state.real].argmin())
        total = float(state.columns[:, column].var()) * len(state.columns)
        score = float(state.column_scores[column])
        if not score:
            return ""
        return formula(
            r"1-\frac{{\sum}(x-\mu)^2}{{\sum}(x-\bar{x})^2}"
            r"=1-\frac{$inertia}{$total}=$score",
            inertia=(1 - score) * total,
            total=total,
            score=score,
        )


class Selected(DimensionsStep):
    LINE = lines.SELECT

    @property
    def title(self) -> Message:
        return msg("Drop the rest")

    @property
    def text(self) -> Message:
        state = self.state
        kept = plural(
            "Feature selection keeps the best column and drops {dropped}, and k-means runs again.",
            "Feature selection keeps the best {n} columns and drops {dropped}, and k-means runs "
            "again.",
            state.real,
            dropped=len(state.clusterings) - 2,
        )
        return sentences(kept, _strays(state))

    @property
    def formula(self) -> str:
        return _strays_formula(self.state)


class Stopped(DimensionsStep):
    LINE = lines.SELECT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        state = self.state
        if not state.clusterings:
            return msg("Done: a distance needs two points, and there is only one.")
        before, after = len(state.strays(-2)), len(state.strays())
        if fooled := sum(column >= state.real for column in state.best_columns):
            return plural(
                "Done, but {n} useless column looked more clumped than a real one, and was kept. "
                "Selection took the points astray from {before} to {after}.",
                "Done, but {n} useless columns looked more clumped than real ones, and were kept. "
                "Selection took the points astray from {before} to {after}.",
                fooled,
                before=before,
                after=after,
            )
        if not before:
            return msg(
                "Done: selection dropped every useless column. They were too few to lead any point "
                "astray, so try adding more."
            )
        return msg(
            "Done: with the useless columns, {before} of {rows} points went astray. Selection "
            "kept just the real columns, and the first clusters are back.",
            before=before,
            rows=state.data.train_rows,
        )
