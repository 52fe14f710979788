"""The ways to pick the first modes."""

from collections.abc import Generator

import numpy as np

from algorithms.clustering.kmodes.state import codes_of, mismatches
from algorithms.core.arrays import Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import Row


def pick_rows(
    data: Dataset, count: int, init: str, random: np.random.Generator
) -> Generator[None, None, tuple[int, ...]]:
    """No two are alike, unless the data has too few different rows."""
    codes, picked = codes_of(data), list[int]()
    # How many values each row shares with the rows of the data, summed over the columns.
    typical = np.zeros(len(codes), dtype=np.int64)
    for column in codes.T if init == "cao" else ():
        typical += np.bincount(column)[column]
        yield
    apart = np.full(len(codes), codes.shape[1])
    while len(picked) < count:
        free = np.flatnonzero(apart) if apart.any() else np.arange(len(codes))
        if init == "cao":
            row = (typical * apart).argmax()
        elif init == "huang":
            drawn = np.array([random.choice(column) for column in codes.T])
            row = free[mismatches(codes, drawn)[free].argmin()]
        else:
            row = random.choice(free)
        picked.append(int(row))
        apart = np.minimum(apart, mismatches(codes, codes[row]))
        yield
    return tuple(picked)


def given_modes(data: Dataset, count: int, init: tuple[Row, ...]) -> Ints:
    if (len(init), len(init[0])) != (count, len(data.features)):
        raise InputError(
            msg(
                "init has the shape {given} × {size}, but n_clusters is {clusters} and the number "
                "of features is {features}. Give one mode for each cluster, with one value for "
                "each feature.",
                given=len(init),
                size=len(init[0]),
                clusters=count,
                features=len(data.features),
            )
        )
    modes = np.empty((count, len(data.features)), dtype=np.int16)
    for cluster, feature in np.ndindex(modes.shape):
        cell, known = init[cluster][feature], data.categories[feature]
        if cell not in known:
            raise InputError(
                msg(
                    'init has "{value}" for "{name}", and no row has that. Use values of the data.',
                    value=cell,
                    name=data.features[feature],
                )
            )
        modes[cluster, feature] = known.index(cell)
    return modes
