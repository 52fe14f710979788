"""Where encoding stands: which text columns have become numbers."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.core.arrays import Floats, Ints, read_only
from algorithms.core.dataset import Dataset
from algorithms.core.step import TransformState
from algorithms.core.table import Column
from algorithms.core.transforms import Encoder


def fit_encoder(method: str, data: Dataset) -> Encoder:
    def fit() -> Encoder:
        kinds = data.categories or [()] * len(data.features)
        columns = [
            Column(name, values, tuple(map(str, own)))
            for name, values, own in zip(data.features, data.points.T, kinds, strict=True)
        ]
        encoder = Encoder.fit(method, columns, np.arange(data.train_rows))
        return replace(encoder, seen=tuple(map(read_only, encoder.seen)))

    return data.remember("encoder", method, fit)


def apply(encoder: Encoder, points: Floats) -> Floats:
    """To rows laid out as the data's own are, with each category as its index."""
    columns = [
        replace(column, values=values)
        for column, values in zip(encoder.columns, points.T, strict=True)
    ]
    return np.array(replace(encoder, columns=columns).transform(np.arange(len(points))))


@dataclass(frozen=True, eq=False)
class EncodingState(TransformState):
    encoder: Encoder
    # The columns before this one are done. Part of the way through it, so are its first rows.
    done: int = 0
    rows_ahead: int = 0

    @property
    def method(self) -> str:
        return str(self.encoder.method)

    @property
    def text_columns(self) -> list[int]:
        return [index for index, own in enumerate(self.encoder.columns) if own.is_text]

    def part(self, columns: list[int]) -> Encoder:
        """What the encoder does to some of its columns."""
        whole = self.encoder
        return Encoder(
            whole.method, [whole.columns[k] for k in columns], [whole.seen[k] for k in columns]
        )

    def encoded(self, column: int, codes: Floats | Ints) -> Floats:
        """A line of numbers for each of these categories of a column."""
        return apply(self.part([column]), codes[:, None].astype(np.float64))

    def categories(self, column: int) -> list[str]:
        """Those of the training rows."""
        return [self.data.category(column, code) for code in self.encoder.seen[column]]

    def distances(self, column: int, most: int) -> Floats:
        """Between the column's first categories, once they are numbers."""
        places = self.encoded(column, self.encoder.seen[column][:most])
        return np.asarray(np.linalg.norm(places[:, None] - places, axis=2))

    @property
    def _done_columns(self) -> list[int]:
        return [column for column in self.text_columns if column < self.done]

    @property
    def new_columns(self) -> tuple[str, ...]:
        return self.part(self._done_columns).names

    def transform(self, points: Floats) -> Floats:
        columns = self._done_columns
        return apply(self.part(columns), points[:, columns]) if columns else points[:, :0]
