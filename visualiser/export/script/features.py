"""Scripts for the topics that make, measure or compare features."""

from collections.abc import Callable

import numpy as np

from algorithms.core.messages import msg
from algorithms.features.dimensionality.algorithm import SHOWN, STARTS
from algorithms.features.dimensionality.state import measured_rows
from algorithms.features.encoding.state import apply
from algorithms.recommending.algorithm import MOST_VIEWERS
from algorithms.recommending.state import POPULARITY
from visualiser.export.script import preparing
from visualiser.export.script.draft import Draft
from visualiser.export.script.writing import Code, call, literal


def _make_columns(draft: Draft, model: str) -> None:
    preparing.transform(draft)
    draft.say(msg("Fit to the training rows, and make the new columns."))
    draft.add(f"model = {model}", f"new = model.fit_transform({draft.X})")
    draft.start_comparing()


def _compare_rows(draft: Draft, transform: Callable[..., object]) -> None:
    data = draft.data
    draft.compare(msg("three rows afterwards"), "new[:3]", transform(data.X[:3]))
    if data.test_rows:
        ours = transform(data.points[data.train_rows :][:3])
        draft.compare(msg("three test rows afterwards"), "model.transform(X_test[:3])", ours)


def pca(draft: Draft) -> None:
    result, count = draft.run.result, draft.run.parameters["n_components"]
    _make_columns(draft, call("PCA", n_components=count, svd_solver="full"))
    name = "explained_variance_ratio_"
    draft.compare(name, f"model.{name}", result.explained_variance_ratio_)
    sizes = np.abs(result.components_)
    # An axis's largest entry is made positive, and here rounding decides which that is.
    if np.isclose(sizes, sizes.max(axis=1, keepdims=True)).sum() > len(sizes):
        draft.compare(msg("components_, without signs"), "np.abs(model.components_)", sizes)
    else:
        draft.compare("components_", "model.components_", result.components_)
        _compare_rows(draft, draft.state.transform)
    draft.may_differ(
        msg("An axis can point either way, and axes with equal variances can be turned freely.")
    )


def scaling(draft: Draft) -> None:
    method, result = draft.run.parameters["method"], draft.run.result
    _make_columns(draft, preparing.SCALERS.get(method, "FunctionTransformer(np.log)"))
    if method == "standard":
        draft.compare("mean_", "model.mean_", result.shift_)
        draft.compare("scale_", "model.scale_", result.unit_)
    elif method == "minmax":
        draft.compare("data_min_", "model.data_min_", result.shift_)
        draft.compare("scale_", "model.scale_", 1 / result.unit_)
    _compare_rows(draft, draft.state.transform)


def encoding(draft: Draft) -> None:
    encoder = draft.state.encoder
    has_text = bool(draft.state.text_columns)
    model = preparing.encoder(draft, encoder.method) if has_text else "FunctionTransformer()"
    _make_columns(draft, model)
    draft.compare(msg("columns of numbers"), "new.shape[1]", len(encoder.names))
    _compare_rows(draft, lambda points: apply(encoder, points))


def dimensionality(draft: Draft) -> None:
    X, values, state, result = draft.X, draft.run.parameters, draft.state, draft.run.result
    real, seed, most = state.real, values["random_state"], values["max_dimensions"]
    counts = [count for count in SHOWN if count < most] + [most]
    measured = len(measured_rows(draft.data.train_rows))
    clusters = min(values["n_clusters"], len(np.unique(draft.data.X, axis=0)))
    preparing.transform(draft)
    draft.say(msg("Add the same columns of noise, each as wide as an average real column."))
    spread = f"np.sqrt({X}.var(axis=0).mean())" if np.ptp(draft.data.X, axis=0).any() else "1.0"
    draft.add(
        f"random = np.random.default_rng([{seed}, 1, 1])",
        f"spread = {spread}",
        f"noise = random.normal(0, spread, ({state.columns.shape[1] - real}, len({X})))",
        f"wide = np.hstack([{X}, noise.T])",
    )
    draft.say(msg("How much farther is the farthest point than the nearest?"))
    rows = f"np.linspace(0, len(wide) - 1, {measured}).round().astype(int)"
    draft.add(
        f"rows = {rows if measured < draft.data.train_rows else 'np.arange(len(wide))'}",
        "contrasts = []",
        f"for dimensions in {literal(counts)}:",
        "    distances = np.sort(cdist(wide[rows, :dimensions], wide[:, :dimensions]))",
        "    nearest, farthest = distances[:, 1].mean(), distances[:, -1].mean()",
        "    contrasts.append((farthest - nearest) / nearest)",
    )
    draft.say(msg("Score each column by the share of its variance that k-means explains."))
    draft.add(
        f"wide = wide[:, :{real + values['useless_columns']}]",
        "scores = []",
        "for column in wide.T:",
        f"    centres = np.quantile(column, (np.arange({clusters}) + 0.5) / {clusters})",
        f"    model = KMeans({clusters}, init=centres[:, None], n_init=1, tol=0)",
        "    left = model.fit(column[:, None]).inertia_",
        "    scores.append(1 - left / (len(column) * column.var()) if np.ptp(column) else 0)",
        f'best = np.sort(np.argsort(-np.round(scores, 12), kind="stable")[:{real}])',
    )
    draft.say(msg("Cluster the rows on the best columns."))
    model = call("KMeans", clusters, n_init=STARTS, tol=0, random_state=seed)
    draft.add(f"labels = {model}.fit_predict(wide[:, best])")
    draft.may_differ(msg("For the last clustering, scikit-learn draws its own starting centres."))
    draft.start_comparing()
    draft.compare(msg("contrasts"), "contrasts", result.contrasts_[np.array(counts) - 1])
    draft.compare(msg("score of each column"), "scores", result.column_scores_)
    draft.compare(msg("best columns"), "best", result.selected_columns_)
    sizes = np.sort(np.bincount(result.labels_))
    draft.compare(msg("rows in each cluster"), "np.sort(np.bincount(labels))", sizes)


def recommender(draft: Draft) -> None:
    X, values, result = draft.X, draft.run.parameters, draft.run.result
    features, top = draft.data.features, values["top_n"]
    preparing.transform(draft)
    draft.say(msg("scikit-learn has no recommender, but it has the cosines that one is made of."))
    if POPULARITY in features:
        place = features.index(POPULARITY)
        draft.add(f"items, plays = np.delete({X}, {place}, axis=1), {X}[:, {place}].copy()")
    else:
        draft.add(f"items, plays = {X}, np.zeros(len({X}))")
    draft.add(
        f"liked, weight = {literal(draft.state.liked)}, {literal(values['popularity_weight'])}",
        "",
        "def recommend(known):",
        "    profile = items[known].sum(axis=0) / max(len(known), 1)",
        "    likeness = cosine_similarity([profile], items)[0]",
        "    scores = (1 - weight) * likeness + weight * plays / (plays.max() or 1)",
        '    ranking = np.argsort(-scores.round(12), kind="stable")',
        f"    return ranking[~np.isin(ranking, known)][:{top}], scores",
    )
    draft.say(msg("Each simulated viewer likes one item, and plays all that is recommended."))
    spaced = f"np.linspace(0, len(items) - 1, {MOST_VIEWERS}).round().astype(int)"
    draft.add(
        f"favourites = {spaced if draft.data.train_rows > MOST_VIEWERS else 'range(len(items))'}",
        f"for _ in range({values['rounds']}):",
        "    lists = [recommend([item])[0] for item in favourites]",
        "    plays += np.bincount(np.concatenate(lists), minlength=len(items))",
        "best, scores = recommend(liked)",
    )
    naming = draft.table.naming_column
    if naming and not draft.data.test_rows:
        draft.add(call("print", Code(f"table[{literal(naming.name)}].iloc[best].tolist()")))
    draft.start_comparing()
    draft.compare(msg("rows recommended"), "best", result.recommendations_)
    draft.compare(msg("score of each item"), "scores", result.scores_)
    draft.compare(msg("plays"), "plays", result.plays_)


WRITERS: dict[str, Callable[[Draft], None]] = {
    "pca": pca,
    "scaling": scaling,
    "encoding": encoding,
    "dimensionality": dimensionality,
    "recommender": recommender,
}
