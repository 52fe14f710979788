"""The part of a script that repeats one run, as it is being written."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message, Text, msg
from visualiser.export.script.writing import Code, call, comment, literal
from visualiser.export.sides import Side

# Of a longer result, only the start is printed.
MOST_SHOWN, MOST_ROWS_SHOWN = 16, 6
DIGITS = 7


@dataclass(frozen=True, eq=False)
class Draft(Side):
    lines: list[str] = field(default_factory=list)
    # Why the library's result may not be ours.
    reasons: list[Message] = field(default_factory=list)

    @property
    def data(self) -> Dataset:
        return self.run.data

    @property
    def state(self) -> Any:
        return self.run[-1].state

    @property
    def X(self) -> Code:
        """What the script calls the training rows."""
        return Code("X_train" if self.data.test_rows else "X")

    @property
    def y(self) -> Code:
        return Code("y_train" if self.data.test_rows else "y")

    @property
    def judged(self) -> tuple[Code, Code, slice]:
        """The test rows where there are any: their two names, and their places in our data."""
        if self.data.test_rows:
            return Code("X_test"), Code("y_test"), slice(self.data.train_rows, None)
        return self.X, self.y, slice(None)

    def add(self, *lines: str) -> None:
        self.lines.extend(lines)

    def say(self, text: Text) -> None:
        """Starts a paragraph with a comment."""
        self.add(*[""] * bool(self.lines), *comment(text))

    def start_comparing(self) -> None:
        self.say(msg("Each line prints the library's result beside the one that Chalkstep got."))

    def may_differ(self, reason: Message) -> None:
        if reason not in self.reasons:
            self.reasons.append(reason)

    def compare(self, name: Text, theirs: str, ours: Any, within: float = 0) -> None:
        """`theirs` is an expression. `within` is a difference that only means less precision."""
        ours = np.asarray(ours)
        limits = (MOST_ROWS_SHOWN, MOST_SHOWN)[2 - ours.ndim :]
        if any(size > limit for size, limit in zip(ours.shape, limits, strict=True)):
            ours = ours[tuple(map(slice, limits))]
            theirs = f"{theirs}[{', '.join(f':{size}' for size in ours.shape)}]"
            name = msg("{name} (the first few)", name=name)
        options = {"within": within} if within else {}
        self.add(call("compare", str(name), Code(theirs), Code(literal(ours, DIGITS)), **options))
