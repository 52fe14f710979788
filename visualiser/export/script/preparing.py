"""From the script's `table` to its X and y, as `algorithms.core.preparation` does it."""

from itertools import groupby
from typing import Any

import numpy as np

from algorithms.core.messages import msg
from algorithms.core.table import Column
from visualiser.export.script.draft import Draft
from visualiser.export.script.writing import Code, call, comment, literal

SCALERS = {"standard": call("StandardScaler"), "minmax": call("MinMaxScaler")}
# The library keeps a count for every code up to the highest.
HIGHEST_CODE = 10_000


def choose_rows(draft: Draft, is_sampled: bool) -> None:
    data, how, seed = draft.data, draft.scene.preparation, draft.scene.seed
    draft.add("table = load()", f"features = {literal([own.name for own in draft.features])}")
    if data.rows_left_out and not is_sampled:
        target = [Code(literal(data.target))] if data.task else []
        needed = target if draft.takes.gaps else [Code("*features"), *target]
        draft.say(msg("Leave out the rows that have a gap."))
        subset = needed if target else Code("features")
        draft.add(f"table = {call('table.dropna', subset=subset)}")
    if len(data.points) + data.rows_left_out < len(draft.table) and not is_sampled:
        draft.say(msg("Take the same random sample of the rows."))
        draft.add(
            f"random = np.random.default_rng({seed})",
            f"sample = random.choice(len(table), {len(data.points)}, replace=False)",
            "table = table.iloc[np.sort(sample)]",
        )
    draft.add("")
    _take_features(draft)
    if data.task:
        _take_target(draft)
    if data.test_rows:
        draft.say(msg("Hold out the same test rows."))
        wholes = [Code("X"), Code("y")][: 1 + bool(data.task)]
        parts = ", ".join(f"{name}_train, {name}_test" for name in wholes)
        split = call("train_test_split", *wholes, test_size=how.test_size, random_state=seed)
        draft.add(f"{parts} = {split}")


def is_coded(categories: tuple[Any, ...]) -> bool:
    """Whether the library can take these categories as they are."""
    return all(
        isinstance(own, float) and own.is_integer() and 0 <= own <= HIGHEST_CODE
        for own in categories
    )


def _take_features(draft: Draft) -> None:
    if draft.takes.categories:
        kinds = zip(draft.data.features, draft.data.categories, strict=True)
        if words := [name for name, own in kinds if not is_coded(own)]:
            draft.add(
                *comment(msg("The library needs a number for each category.")),
                f"words = {literal(words) if len(words) < len(draft.features) else 'features'}",
                "table[words] = OrdinalEncoder().fit_transform(table[words])",
            )
    elif any(column.is_text for column in draft.features):
        draft.add("X = table[features]")
        return
    draft.add("X = table[features].to_numpy(dtype=float)")


def _take_target(draft: Draft) -> None:
    data = draft.data
    cells, classes = f"table[{literal(data.target)}]", data.classes.tolist()
    if (target := draft.table.column(data.target)).is_text:
        # An array of text drops the NULs that end a name, so the names come from the table.
        codes = target.values[data.source_rows[np.unique(data.targets, return_index=True)[1]]]
        classes = [target.categories[int(code)] for code in codes]
    if data.task == "regression":
        draft.add(f"y = {cells}.to_numpy(dtype=float)")
    elif not target.is_text and classes == list(range(len(classes))):
        draft.add(f"y = {cells}.to_numpy(dtype=int)")
    else:
        draft.add(
            f"classes = {literal(classes)}",
            f"y = np.array([classes.index(name) for name in {cells}])",
        )


def steps(draft: Draft) -> list[Code]:
    """The transformers that prepare the features, in order."""
    how, found = draft.scene.preparation, []
    as_they_are = draft.takes.categories or draft.takes.text
    if how.encode and not as_they_are and any(column.is_text for column in draft.features):
        found.append(encoder(draft, how.encode))
    if how.scale in SCALERS:
        found.append(SCALERS[how.scale])
    if how.pca:
        found.append(call("PCA", n_components=how.pca, svd_solver="full"))
    return found


def transform(draft: Draft) -> None:
    if not (found := steps(draft)):
        return
    if draft.data.test_rows:
        draft.say(msg("Prepare the features. This learns from the training rows only."))
    else:
        draft.say(msg("Prepare the features."))
    draft.add(
        f"prepare = {call('make_pipeline', *found) if found[1:] else found[0]}",
        f"{draft.X} = prepare.fit_transform({draft.X})",
    )
    if draft.data.test_rows:
        draft.add("X_test = prepare.transform(X_test)")


def encoder(draft: Draft, method: str) -> Code:
    """New columns stand where their text column stood, so that ties fall the same way."""
    parts: list[str] = []
    for is_text, group in groupby(draft.features, lambda column: column.is_text):
        columns = list(group)
        names = literal([column.name for column in columns])
        if not is_text:
            parts.append(f'("passthrough", {names})')
        elif not any(np.isnan(own.values[draft.data.source_rows]).any() for own in columns):
            parts.append(f"({_library_encoder(draft, method, columns)}, {names})")
        else:
            for column in columns:
                options = {"categories": _seen(draft, column), "method": method}
                own = call("FunctionTransformer", Code("encode_with_gaps"), kw_args=options)
                parts.append(f"({own}, {literal(column.name)})")
    return call("make_column_transformer", *map(Code, parts))


def _seen(draft: Draft, column: Column) -> list[Any]:
    codes = np.unique(column.values[draft.data.source_rows[: draft.data.train_rows]])
    return [column.categories[int(code)] for code in codes[~np.isnan(codes)]]


def _library_encoder(draft: Draft, method: str, columns: list[Column]) -> Code:
    seen = [_seen(draft, column) for column in columns]
    # Left to itself, the library sorts them.
    options: dict[str, Any] = {} if seen == [sorted(own) for own in seen] else {"categories": seen}
    if method == "ordinal":
        options |= {"handle_unknown": "use_encoded_value", "unknown_value": -1}
        return call("OrdinalEncoder", **options)
    if method == "drop-first":
        options["drop"] = "first"
    return call("OneHotEncoder", **options, handle_unknown="ignore", sparse_output=False)
