"""Makes each data set once, as a file that both sides read."""

from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.cases import Case
from benchmarks.children import CACHE


def _made(name: str, rows: int) -> tuple[Any, Any]:
    from sklearn import datasets
    from sklearn.preprocessing import scale

    def blobs(**how: Any) -> tuple[Any, Any]:
        return tuple(datasets.make_blobs(rows, random_state=0, **how))

    match name:
        case "blobs":
            return blobs(centers=4, cluster_std=2.5)
        case "moons" | "thin-moons":
            noise = 0.25 if name == "moons" else 0.08
            return tuple(datasets.make_moons(rows, noise=noise, random_state=0))
        case "10-features" | "30-features":
            return blobs(centers=4, cluster_std=10, n_features=int(name[:2]))
        case "10-classes":
            return blobs(centers=10, cluster_std=1.5)
        case "imbalanced":
            sizes = [rows - rows // 10, rows // 10]
            return tuple(datasets.make_blobs(sizes, cluster_std=2.5, random_state=0))
        case "categories":
            X, y = blobs(centers=4, cluster_std=4, n_features=4)
            return np.array(list("abcd"))[np.digitize(X, (-5, 0, 5))], y
        case "ties":
            X, y = blobs(centers=4, cluster_std=2.5)
            return X.round(), y
    X, y = getattr(datasets, f"load_{name.replace('-', '_')}")(return_X_y=True)
    return scale(X), y


def file_of(case: Case, suffix: str = ".npz") -> str:
    """An .npz with X and perhaps y, or a .csv whose target, if any, is its last column, y."""
    name = f"{case.data}-{case.rows}{'-labelled' * case.is_supervised}{suffix}"
    path = CACHE / "data" / name
    if not path.exists():
        X, y = _made(case.data, case.rows)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_stem(f"{path.stem}-partial")
        _write(partial, X.round(6) if X.dtype.kind == "f" else X, y if case.is_supervised else None)
        partial.replace(path)
    return str(path)


def _write(path: Path, X: Any, y: Any) -> None:
    if path.suffix == ".npz":
        np.savez(path, **({"X": X} if y is None else {"X": X, "y": y}))
        return
    names = [f"x{k + 1}" for k in range(X.shape[1])] + ["y"] * (y is not None)
    table = X if y is None else np.column_stack([X, y])
    np.savetxt(path, table, fmt="%.10g", delimiter=",", header=",".join(names), comments="")
