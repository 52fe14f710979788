"""The data sets that come with the app. `assets/datasets/CREDITS.md` gives their sources."""

import csv
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from algorithms.core.messages import Message, msg
from algorithms.core.table import Column, Table, Task
from algorithms.recommending import films
from visualiser.assets import ASSETS

INVENTED = "invented for Chalkstep"


@dataclass(frozen=True, eq=False)
class Bundled:
    id: str
    title: Message
    about: Message
    credit: str
    target: str | None = None
    task: Task | None = None
    # Categories that aren't in alphabetical order. The order decides how they are encoded.
    orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # In place of a file, for a table that an algorithm brings with it.
    brought: Callable[[], Table] | None = None

    def load(self) -> Table:
        """The file is read once, and callers share the read-only table."""
        return self._table

    @cached_property
    def _table(self) -> Table:
        if self.brought:
            return self.brought()
        with (ASSETS / "datasets" / f"{self.id}.csv").open(encoding="utf-8", newline="") as file:
            by_column = zip(*csv.reader(file), strict=True)
        columns = tuple(self._column(name, cells) for name, *cells in by_column)
        return Table(columns, self.target, self.task)

    def _column(self, name: str, cells: Sequence[str]) -> Column:
        try:
            return Column(name, np.array([float(cell or "nan") for cell in cells]))
        except ValueError:
            return Column.of_text(name, [cell or None for cell in cells], self.orders.get(name, ()))


BUNDLED: dict[str, Bundled] = {
    bundled.id: bundled
    for bundled in (
        Bundled(
            "iris",
            msg("Iris flowers"),
            msg("Sepal and petal sizes of 150 flowers of three species."),
            "R. A. Fisher (1936)",
            target="species",
            task="classification",
        ),
        Bundled(
            "wine",
            msg("Wine"),
            msg("The chemistry of 178 Italian wines of three cultivars."),
            "M. Forina et al., PARVUS",
            target="cultivar",
            task="classification",
        ),
        Bundled(
            "breast-cancer",
            msg("Breast cancer"),
            msg("Measurements of cell nuclei from 569 breast masses, malignant or benign."),
            "W. H. Wolberg, W. N. Street and O. L. Mangasarian (1995)",
            target="diagnosis",
            task="classification",
            orders={"diagnosis": ("malignant", "benign")},
        ),
        Bundled(
            "diabetes",
            msg("Diabetes"),
            msg("Ten scaled measurements of 442 patients, and how their disease progressed."),
            "B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004)",
            target="progression",
            task="regression",
        ),
        Bundled(
            "penguins",
            msg("Palmer penguins"),
            msg("Body sizes of 344 Antarctic penguins of three species, with a few gaps."),
            "K. B. Gorman and the Palmer Station LTER Program (2014)",
            target="species",
            task="classification",
        ),
        Bundled(
            "tips",
            msg("Restaurant tips"),
            msg("The 244 tips that one waiter received, with each bill and party."),
            "P. G. Bryant and M. Smith (1995)",
            target="tip",
            task="regression",
            orders={
                "sex": ("Male", "Female"),
                "smoker": ("Yes", "No"),
                "day": ("Thur", "Fri", "Sat", "Sun"),
                "time": ("Lunch", "Dinner"),
            },
        ),
        Bundled(
            "faithful",
            msg("Old Faithful"),
            msg("The length of 272 eruptions of a geyser, and the wait for the next."),
            "W. Härdle (1991); A. Azzalini and A. W. Bowman (1990)",
        ),
        Bundled(
            "spam",
            msg("Spam (invented)"),
            msg("20 short messages, spam or ham (wanted), and how often each has ten words."),
            INVENTED,
            target="label",
            task="classification",
        ),
        Bundled(
            "picnics",
            msg("Picnics (invented)"),
            msg("The weather of 16 days, in words, and whether there was a picnic."),
            INVENTED,
            target="plan",
            task="classification",
            orders={"sky": ("sunny", "cloudy", "rainy"), "air": ("warm", "mild", "cold")},
        ),
        Bundled(
            "films",
            msg("Films (invented)"),
            msg("14 films, how much of four genres each has, and how often it was played."),
            INVENTED,
            brought=films.table,
        ),
        Bundled(
            "parcels",
            msg("Parcels (invented)"),
            msg("10 parcels, weighed in kilograms and measured in metres."),
            INVENTED,
        ),
        Bundled(
            "cafe",
            msg("Café orders (invented)"),
            msg("12 orders at a café, with text in every column."),
            INVENTED,
        ),
    )
}
