"""Encoding, scaling and PCA. Each is fitted on training rows, then applied to any rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Floats, Ints, seal
from algorithms.core.messages import InputError, msg
from algorithms.core.table import Column

ENCODINGS = ("onehot", "drop-first", "ordinal")
SCALINGS = ("none", "standard", "minmax")
MAX_ONE_HOT = 200


@dataclass(frozen=True, eq=False)
class Encoder:
    """Number columns pass through. A category that training never saw is all zeros, or −1."""

    method: str | None
    columns: Sequence[Column]
    seen: Sequence[Ints]

    @classmethod
    def fit(cls, method: str | None, columns: Sequence[Column], rows: Ints) -> "Encoder":
        seen = [
            np.unique(column.values[rows if column.is_text else rows[:0]]).astype(np.intp)
            for column in columns
        ]
        for column in columns:
            if column.is_text and method is None:
                raise InputError(
                    msg(
                        'The column "{name}" holds text. Leave it out, or choose an encoding '
                        "(--encode onehot, drop-first or ordinal).",
                        name=column.name,
                    )
                )
        made = sum(map(len, seen))
        if method != "ordinal" and made > MAX_ONE_HOT:
            raise InputError(
                msg(
                    "One-hot encoding would make {made} columns, and the limit is {limit}. Leave "
                    'out "{name}", or take fewer rows with --sample.',
                    made=made,
                    limit=MAX_ONE_HOT,
                    name=columns[int(np.argmax([len(codes) for codes in seen]))].name,
                )
            )
        return cls(method, columns, seen)

    def _outputs(self) -> list[tuple[Column, Ints, int | None]]:
        """For each column made: its source, the categories seen, and the one that it flags."""
        outputs: list[tuple[Column, Ints, int | None]] = []
        for column, seen in zip(self.columns, self.seen, strict=True):
            if column.is_text and self.method != "ordinal":
                flagged = seen[1:] if self.method == "drop-first" else seen
                outputs += [(column, seen, int(code)) for code in flagged]
            else:
                outputs.append((column, seen, None))
        return outputs

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(
            column.name if code is None else f"{column.name}_{column.categories[code]}"
            for column, _, code in self._outputs()
        )

    def transform(self, rows: Ints) -> Floats:
        outputs = self._outputs()
        points = np.empty((len(rows), len(outputs)), order="F")
        for made, (column, seen, code) in zip(points.T, outputs, strict=True):
            values = column.values[rows]
            if code is not None:
                made[:] = values == code
            elif column.is_text:
                made[:] = np.where(np.isin(values, seen), np.searchsorted(seen, values), -1)
            else:
                made[:] = values
        return points


@dataclass(frozen=True, eq=False)
class Scaler:
    shift: Floats
    unit: Floats

    def __post_init__(self) -> None:
        seal(self)

    @classmethod
    def fit(cls, method: str, points: Floats) -> "Scaler":
        low, high = points.min(axis=0), points.max(axis=0)
        if method == "standard":
            shift, unit = points.mean(axis=0), points.std(axis=0)
        else:
            shift, unit = low, high - low
        varies = (high > low) & (unit > 0)
        return cls(np.where(varies, shift, low), np.where(varies, unit, 1.0))

    def transform(self, points: Floats) -> Floats:
        return (points - self.shift) / self.unit


@dataclass(frozen=True, eq=False)
class Components:
    mean: Floats
    axes: Floats
    variance_shares: Floats

    @classmethod
    def fit(cls, count: int, points: Floats) -> "Components":
        if not 1 <= count <= min(points.shape):
            raise InputError(
                msg(
                    "PCA can't make {count} components from {features} features and {rows} "
                    "training rows. Choose from 1 to {most}.",
                    count=count,
                    features=points.shape[1],
                    rows=len(points),
                    most=min(points.shape),
                )
            )
        mean = points.mean(axis=0)
        # The triangle of a QR decomposition has the same axes as the tall table, and is small.
        _, spreads, axes = np.linalg.svd(np.linalg.qr(points - mean, "r"), full_matrices=False)
        # An axis may point either way. As in scikit-learn, its largest entry is made positive.
        axes *= np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]
        return cls(mean, axes[:count], spreads[:count] ** 2 / (np.sum(spreads**2) or 1.0))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"PC{index + 1}" for index in range(len(self.axes)))

    def transform(self, points: Floats) -> Floats:
        return (points - self.mean) @ self.axes.T
