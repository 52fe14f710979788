"""Encoding, scaling and PCA. Each is fitted on training rows, then applied to any rows."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Floats, Ints, blocks, read_only, seal
from algorithms.core.messages import InputError, msg
from algorithms.core.table import Column

ENCODINGS = ("onehot", "drop-first", "ordinal")
SCALINGS = ("none", "standard", "minmax")
MAX_ONE_HOT = 200
MAX_CATEGORIES = 200
# A spread this small beside the greatest is only rounding.
NO_SPREAD = 1e-14

Categories = tuple[tuple[str | bool | float, ...], ...]


def as_categories(columns: Sequence[Column], rows: Ints) -> tuple[Floats, Categories]:
    """Each cell as an index to its column's distinct values, whether those are text or numbers."""
    points, categories = np.empty((len(rows), len(columns)), order="F"), []
    for made, column in zip(points.T, columns, strict=True):
        values, made[:] = np.unique(column.values[rows], return_inverse=True)
        if len(values) > MAX_CATEGORIES:
            raise InputError(
                msg(
                    '"{name}" has {count} different values, too many for categories: the limit is '
                    "{limit}. Leave it out.",
                    name=column.name,
                    count=len(values),
                    limit=MAX_CATEGORIES,
                )
            )
        names = [column.categories[int(v)] for v in values] if column.is_text else values.tolist()
        categories.append(tuple(names))
    return points, tuple(categories)


def _shared_block(columns: Sequence[Column]) -> Floats | None:
    """The matrix that these number columns already make up in memory, if there is one."""
    block = columns[0].values.base
    if not isinstance(block, np.ndarray) or block.shape != (len(columns), len(columns[0].values)):
        return None
    in_place = all(
        not column.is_text and column.values.__array_interface__ == line.__array_interface__
        for column, line in zip(columns, read_only(block), strict=True)
    )
    return read_only(block.T) if in_place else None


@dataclass(frozen=True, eq=False)
class Encoder:
    """Number columns pass through. A category that training never saw is all zeros, or −1."""

    method: str | None
    columns: Sequence[Column]
    seen: Sequence[Ints]

    @classmethod
    def fit(cls, method: str | None, columns: Sequence[Column], rows: Ints) -> Encoder:
        found = (np.unique(own.values[rows if own.is_text else rows[:0]]) for own in columns)
        seen = [codes[~np.isnan(codes)].astype(np.intp) for codes in found]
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
        block = _shared_block(self.columns)
        if block is not None and np.array_equal(rows, np.arange(len(block))):
            return block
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
            if column.is_text:
                made[np.isnan(values)] = np.nan
        return points


@dataclass(frozen=True, eq=False)
class Scaler:
    shift: Floats
    unit: Floats

    def __post_init__(self) -> None:
        seal(self)

    @classmethod
    def fit(cls, method: str, points: Floats) -> Scaler:
        known = ~np.isnan(points)
        if not known.all():
            known[:, ~known.any(axis=0)], points = True, np.nan_to_num(points)
        low = points.min(axis=0, where=known, initial=np.inf)
        high = points.max(axis=0, where=known, initial=-np.inf)
        if method == "standard":
            shift, unit = points.mean(axis=0, where=known), points.std(axis=0, where=known)
        else:
            shift, unit = low, high - low
        varies = (high > low) & (unit > 0)
        return cls(np.where(varies, shift, low), np.where(varies, unit, 1.0))

    def transform(self, points: Floats) -> Floats:
        return (points - self.shift) / self.unit


def check_component_count(count: int, points: Floats) -> None:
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


def mean_of(points: Floats) -> Floats:
    """Rounding must not move a constant column's mean, or the column would seem to vary."""
    return np.asarray(points.mean(axis=0).clip(points.min(axis=0), points.max(axis=0)))


def covariance_roots(points: Floats, mean: Floats) -> Iterator[Floats]:
    """Takes in the rows a block at a time. The last R yielded has RᵀR = the covariance matrix.

    R, the triangle of a QR decomposition, is as small as that matrix, but squares nothing, and so
    keeps the digits of the smallest components. Variances divide by n − 1.
    """
    root = np.empty((0, len(mean)))
    for block in blocks(len(points), len(mean), cells=max(30_000, 4 * len(mean) ** 2)):
        root = np.asarray(np.linalg.qr(np.vstack([root, points[block] - mean]), mode="r"))
        yield root / np.sqrt(max(len(points) - 1, 1))


@dataclass(frozen=True, eq=False)
class Components:
    mean: Floats
    axes: Floats
    variances: Floats
    variance_shares: Floats

    def __post_init__(self) -> None:
        seal(self)

    @classmethod
    def fit(cls, count: int, points: Floats) -> Components:
        check_component_count(count, points)
        mean = mean_of(points)
        [root] = deque(covariance_roots(points, mean), maxlen=1)
        return cls.of_covariance(mean, root).first(count)

    @classmethod
    def of_covariance(cls, mean: Floats, root: Floats) -> Components:
        """The eigenvectors of RᵀR, greatest variance first, which are R's singular vectors."""
        _, spreads, axes = np.linalg.svd(root, full_matrices=False)
        # An axis may point either way. As in scikit-learn, its largest entry is made positive.
        axes *= np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]
        variances = np.where(spreads > NO_SPREAD * spreads[0], spreads**2, 0)
        return cls(mean, axes, variances, variances / (variances.sum() or 1.0))

    def first(self, count: int) -> Components:
        return Components(
            self.mean, self.axes[:count], self.variances[:count], self.variance_shares[:count]
        )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"PC{index + 1}" for index in range(len(self.axes)))

    def transform(self, points: Floats) -> Floats:
        return np.asarray((points - self.mean) @ self.axes.T)
