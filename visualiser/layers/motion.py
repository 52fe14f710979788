"""Part of the way from one picture's marks to the next one's."""

from dataclasses import replace

import numpy as np

from algorithms.core.arrays import Floats
from visualiser.figures.marks import Curve, Mark, Points, Segments


def _mixed(old: Floats, new: Floats, share: float) -> Floats:
    finite = np.isfinite(old) & np.isfinite(new)
    mixed = np.array(new, dtype=np.float64)
    mixed[finite] += (1 - share) * (old[finite] - new[finite])
    return mixed


def on_the_way(old: Mark | None, new: Mark, share: float) -> Mark | None:
    """None if the mark has nowhere to come from, and so should fade in."""
    if isinstance(new, Points | Curve) and isinstance(old, Points | Curve):
        if len(old.xs) == len(new.xs):
            return replace(new, xs=_mixed(old.xs, new.xs, share), ys=_mixed(old.ys, new.ys, share))
    elif isinstance(new, Segments):
        if isinstance(old, Segments) and old.ends.shape == new.ends.shape:
            return replace(new, ends=_mixed(old.ends, new.ends, share))
        if new.grows and np.isfinite(new.ends).all():
            return replace(new, ends=_mixed(np.tile(new.ends[:, :2], 2), new.ends, share))
    return None
