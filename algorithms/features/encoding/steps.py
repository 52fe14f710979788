"""The steps of encoding, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.formula import formula, series, tex, vector
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.step import LazySteps, Line, Step
from algorithms.features.encoding import lines
from algorithms.features.encoding.state import EncodingState

MOST_LISTED = 5


def listed(items: Sequence[object]) -> list[object]:
    return [*items[:MOST_LISTED], *["…"] * (len(items) > MOST_LISTED)]


def outcome(state: EncodingState, column: int, code: float) -> Message:
    """What one cell of a text column becomes, and why."""
    seen, made = state.encoder.seen[column], state.encoded(column, np.array([code]))[0]
    if code not in seen:
        if state.method == "ordinal":
            return msg("No training row has that category, so it becomes −1.")
        return msg("No training row has that category, so every new column gets 0.")
    if state.method == "ordinal":
        return msg("Counting from 0, that is category number {n}.", n=int(made[0]))
    if not made.any():
        return msg("That is the dropped category, so every new column gets 0.")
    name = state.part([column]).names[int(made.argmax())]
    return msg("So {name} gets 1, and any other new column 0.", name=name)


class EncodingStep(Step[EncodingState]):
    @property
    def is_key(self) -> bool:
        return True

    @property
    def objective(self) -> float:
        state = self.state
        return len(state.data.features) - len(state.text_columns) + len(state.new_columns)


class Started(EncodingStep):
    LINE = lines.EACH
    title = msg("The data")

    @property
    def text(self) -> Message:
        state = self.state
        if not state.text_columns:
            return msg("No chosen column holds text. Choose one that does, to see it encoded.")
        return plural(
            "A model works with numbers, but {n} column here holds text: {names}.",
            "A model works with numbers, but {n} columns here hold text: {names}.",
            len(state.text_columns),
            names=listed([state.data.features[column] for column in state.text_columns]),
        )


@dataclass(frozen=True, eq=False)
class ColumnStep(EncodingStep):
    column: int

    @property
    def name(self) -> str:
        return self.state.data.features[self.column]

    @property
    def categories(self) -> list[str]:
        return self.state.categories(self.column)


class Found(ColumnStep):
    LINE = lines.FIND

    @property
    def title(self) -> Message:
        return msg("The categories of {name}", name=self.name)

    @property
    def text(self) -> Message:
        return plural(
            "In the training rows, {name} has {n} category: {categories}.",
            "In the training rows, {name} has {n} categories: {categories}.",
            len(self.categories),
            name=self.name,
            categories=listed(self.categories),
        )

    @property
    def decision(self) -> Hashable:
        return tuple(self.categories)


class Making(ColumnStep):
    @property
    def line(self) -> Line:
        return lines.MAKE[self.state.method]


class Made(Making):
    @property
    def title(self) -> Message:
        return msg("Encode {name}", name=self.name)

    @property
    def text(self) -> Message:
        names, method = self.categories, self.state.method
        if method == "ordinal":
            return msg(
                "Each category of {name} is swapped for its place in the list, counting from "
                "{first} as 0. It stays one column.",
                name=self.name,
                first=names[0],
            )
        if method == "onehot":
            return plural(
                "The one category of {name} gets {n} column, in which every training row has 1.",
                "The categories of {name} get {n} columns, one each. A row has 1 under its own "
                "category, and 0 under the others.",
                len(names),
                name=self.name,
            )
        return plural(
            "The first category, {first}, is dropped, leaving {n} column for {name}. A 0 there "
            "can only mean {first}.",
            "The first category, {first}, is dropped, leaving {n} columns for {name}. A row with "
            "no 1 can only be {first}.",
            len(names) - 1,
            name=self.name,
            first=names[0],
        )

    @property
    def formula(self) -> str:
        symbols = {"onehot": "k", "drop-first": "k-1", "ordinal": ""}[self.state.method]
        if not symbols:
            return formula(r"z=0,\,\cdots ,\,k-1\qquad k=$k", k=len(self.categories))
        made = len(self.state.part([self.column]).names)
        return formula(rf"z_c=[x=c]\qquad {symbols}=$made", made=made)

    @property
    def inside(self) -> Sequence[Step[Any]]:
        rows = len(self.state.data.points)

        def make(row: int) -> Step[Any]:
            partly = replace(self.state, done=self.column, rows_ahead=row + 1)
            return RowEncoded(self.state if row + 1 == rows else partly, self.column, row)

        return LazySteps(rows, make)


@dataclass(frozen=True, eq=False)
class RowEncoded(Making):
    row: int

    is_key = False

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        data = self.state.data
        cell = data.written(self.column, self.row)
        own = msg("For {row}, {name} is {cell}.", row=self.title, name=self.name, cell=cell)
        return sentences(own, outcome(self.state, self.column, data.points[self.row, self.column]))

    @property
    def formula(self) -> str:
        codes = self.state.data.points[[self.row], self.column]
        made = self.state.encoded(self.column, codes)[0]
        if len(made) > 8 or not len(made):
            return formula("z=$made", made=vector(made)) if len(made) else ""
        return formula("z=($made)", made=r",\,".join(map(tex, made)))


class Compared(ColumnStep):
    LINE = lines.COMPARE

    @property
    def title(self) -> Message:
        return msg("Distances within {name}", name=self.name)

    @property
    def _places(self) -> Floats:
        """Of the first, second and last categories."""
        return self.state.encoded(self.column, self.state.encoder.seen[self.column][[0, 1, -1]])

    @property
    def text(self) -> Message:
        names, (first, second, last) = self.categories, self._places
        facts = {"first": names[0], "second": names[1], "last": names[-1]}
        near, far, rest = map(np.linalg.norm, (first - second, first - last, second - last))
        if len(names) == 2:
            return msg("As numbers, {first} and {last} are {d} apart.", d=far, **facts)
        if self.state.method == "onehot":
            return msg(
                "Any two categories differ in two columns, so all are equally far apart: {d}. No "
                "order has been made up.",
                d=far,
            )
        if self.state.method == "ordinal":
            return msg(
                "Now {first} is {near} from {second}, but {far} from {last}. A model will believe "
                "this order, whether or not it means anything.",
                near=near,
                far=far,
                **facts,
            )
        return msg(
            "The dropped {first} is {near} from every other category, while those are {rest} "
            "apart. So it seems a little more like them all.",
            near=near,
            rest=rest,
            **facts,
        )

    @property
    def formula(self) -> str:
        first, _, last = self._places
        differ = first != last
        terms = (f"({tex(a)}-{tex(b)})^2" for a, b in zip(first[differ], last[differ], strict=True))
        return formula(
            r"d=\sqrt{{\sum}_j\,(a_j-b_j)^2}=\sqrt{$terms}=$distance",
            terms=series(terms),
            distance=float(np.linalg.norm(first - last)),
        )


class Stopped(EncodingStep):
    LINE = lines.KEEP
    title = msg("The result")

    @property
    def text(self) -> Message:
        state = self.state
        if not state.text_columns:
            return msg("Done: there was no text to encode, so every column passes through.")
        done = plural(
            "Done: the text has become {n} column of numbers.",
            "Done: the text has become {n} columns of numbers.",
            len(state.new_columns),
        )
        numbers = len(state.data.features) - len(state.text_columns)
        kept = plural(
            "The number column passes through as it was.",
            "The {n} number columns pass through as they were.",
            numbers,
        )
        return sentences(done, kept if numbers else None)
