"""Scripts for the models that predict."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from algorithms.core.messages import InputError, msg
from algorithms.core.scores import prediction_scores
from algorithms.svm.steps import Ending, Stopped
from visualiser.export.script import preparing
from visualiser.export.script.draft import Draft
from visualiser.export.script.estimators import Estimator, estimator, full_tree
from visualiser.export.script.writing import Code, call, literal

# Each α costs the library a tree for each fold.
MOST_ALPHAS = 200

_SCORES = {
    ("train", "accuracy"): msg("accuracy on the training rows"),
    ("test", "accuracy"): msg("accuracy on the test rows"),
    ("train", "mse"): msg("MSE on the training rows"),
    ("test", "mse"): msg("MSE on the test rows"),
    ("train", "r2"): msg("R² on the training rows"),
    ("test", "r2"): msg("R² on the test rows"),
}


def fit(draft: Draft, model: Estimator | None = None) -> None:
    model = model or estimator(draft.run.algorithm.id, draft.run.parameters, draft.data)
    preparing.transform(draft)
    draft.say(msg("Fit the model."))
    draft.add(f"model = {model.code()}", f"model.fit({draft.X}, {draft.y})")
    for reason in model.reasons:
        draft.may_differ(reason)


def compare_scores(draft: Draft, within: float = 0) -> None:
    draft.start_comparing()
    rows = {"train": (draft.X, draft.y), "test": ("X_test", "y_test")}
    for part, found in prediction_scores(draft.state).items():
        X, y = rows[part]
        for measure, ours in found.items():
            if name := _SCORES.get((part, measure)):
                error = f"mean_squared_error({y}, model.predict({X}))"
                theirs = error if measure == "mse" else f"model.score({X}, {y})"
                draft.compare(name, theirs, ours, 0 if measure == "accuracy" else within)


def _compare_attributes(draft: Draft, *names: str, within: float = 0) -> None:
    for name in names:
        draft.compare(name, f"model.{name}", getattr(draft.run.result, name), within)


def _compare_chances(draft: Draft, within: float = 0) -> None:
    if draft.data.task == "classification":
        X, _, rows = draft.judged
        ours = draft.state.probabilities(draft.data.points[rows][:3])
        name = msg("probabilities for three rows")
        draft.compare(name, f"model.predict_proba({X}[:3])", ours, within)


def _compare_tree(draft: Draft) -> None:
    draft.compare(msg("leaves"), "model.get_n_leaves()", draft.run.result.get_n_leaves())
    _compare_attributes(draft, "feature_importances_")
    names = list(draft.data.features)
    shown = Code("features") if names == [own.name for own in draft.features] else names
    options = {"feature_names": shown}
    if draft.data.classes.dtype.kind == "U" and draft.data.class_count == len(draft.data.classes):
        options["class_names"] = Code("classes")
    draft.add("", f"print({call('export_text', Code('model'), **options)})")


def tree(draft: Draft) -> None:
    fit(draft)
    compare_scores(draft)
    _compare_tree(draft)


def pruning(draft: Draft) -> None:
    data, values, result = draft.data, draft.run.parameters, draft.run.result
    X, y, grown = draft.X, draft.y, full_tree(values, data)
    preparing.transform(draft)
    draft.say(msg("Grow a full tree, and list each α at which a branch is cut."))
    draft.add(
        f"model = {grown.code()}",
        f"alphas = model.cost_complexity_pruning_path({X}, {y}).ccp_alphas.clip(0)",
    )
    draft.may_differ(*grown.reasons)
    tried = "alphas"
    if (stride := -(-len(result.ccp_alphas_) // MOST_ALPHAS)) > 1:
        tried = f"alphas[::{stride}]"
        draft.may_differ(msg("To save time, the script tries only one α in {n}.", n=stride))
    folds: int | Code = (count := min(values["cv"], data.train_rows))
    if data.task == "classification" and count > np.bincount(data.y).max():
        folds = call("KFold", count)
        draft.may_differ(msg("scikit-learn can't stratify so few rows, so its folds are plain."))
    scoring = "accuracy" if data.task == "classification" else "neg_mean_squared_error"
    grid = {"ccp_alpha": Code(tried)}
    draft.say(msg("Let cross-validation choose α."))
    draft.add(
        f"search = {call('GridSearchCV', Code('model'), grid, cv=folds, scoring=scoring)}",
        f'best_alpha = search.fit({X}, {y}).best_params_["ccp_alpha"]',
    )
    alpha = "best_alpha" if values["ccp_alpha"] is None else literal(values["ccp_alpha"])
    draft.add(f"model.set_params(ccp_alpha={alpha}).fit({X}, {y})")
    compare_scores(draft)
    draft.compare(msg("α of the last cuts"), "alphas[-3:]", result.ccp_alphas_[-3:])
    draft.compare(msg("best α"), "best_alpha", result.best_alpha_)
    _compare_tree(draft)


def forest(draft: Draft) -> None:
    model = estimator("forest", draft.run.parameters, draft.data)
    fit(draft, replace(model, keywords=model.keywords | {"oob_score": True}))
    compare_scores(draft)
    _compare_attributes(draft, "oob_score_", "feature_importances_")


def adaboost(draft: Draft) -> None:
    if not draft.state.rounds:
        raise InputError(
            msg(
                "The first stump is no better than chance, and scikit-learn refuses to fit such a "
                "model. Raise max_depth, or choose other features."
            )
        )
    fit(draft)
    compare_scores(draft)
    _compare_attributes(draft, "estimator_errors_", "estimator_weights_")


def gradient_boosting(draft: Draft) -> None:
    fit(draft)
    compare_scores(draft)
    _compare_attributes(draft, "train_score_", "feature_importances_")


def xgboost(draft: Draft) -> None:
    fit(draft)
    compare_scores(draft)
    _compare_chances(draft, within=1e-4)
    _compare_attributes(draft, "feature_importances_", within=1e-4)


def svm(draft: Draft) -> None:
    # The solvers' values agree to a few times their tolerance.
    within = float(f"{10 * draft.run.parameters['tol']:.3g}")
    fit(draft)
    compare_scores(draft, within)
    _compare_attributes(draft, "n_support_")
    last = draft.run[-1]
    endings = [last.ending] if isinstance(last, Stopped) else getattr(last, "endings", ())
    if Ending.OUT_OF_STEPS in endings:
        draft.may_differ(msg("Chalkstep stopped at max_iter, before it had found the answer."))
    X, _, rows = draft.judged
    method = "predict" if draft.data.task == "regression" else "decision_function"
    ours = draft.run.result.decision_function(draft.data.points[rows][:3])
    name = msg("decision values for three rows")
    draft.compare(name, f"model.{method}({X}[:3])", ours, within)


def naive_bayes(draft: Draft) -> None:
    variant, working = draft.run.parameters["variant"], draft.state.working
    fit(draft)
    compare_scores(draft)
    _compare_chances(draft)
    if variant == "gaussian":
        _compare_attributes(draft, "theta_", "var_")
    # A query of categories may leave some out, which the library can't do.
    if variant != "categorical":
        query = np.zeros(len(draft.data.features))
        for fact in working.case.facts:
            query[fact.feature] += fact.value
        draft.add(f"query = {literal(query)}")
        name = msg("probabilities for the query")
        draft.compare(name, "model.predict_proba([query])[0]", working.beliefs[-1])


def resampling(draft: Draft) -> None:
    values, X, y = draft.run.parameters, draft.X, draft.y
    is_up = values["method"] == "up"
    changes = np.abs(draft.state.sizes - np.bincount(draft.data.y))
    model = estimator("tree", {"max_depth": values["max_depth"]}, draft.data)
    preparing.transform(draft)
    if is_up:
        draft.say(msg("Repeat this many training rows of each class, with Chalkstep's draws."))
    else:
        draft.say(msg("Drop this many training rows of each class, with Chalkstep's draws."))
    draft.add(
        f"changes = {literal({group: n for group, n in enumerate(changes.tolist()) if n})}",
        f"random = np.random.default_rng({values['random_state']})",
        f"rows = np.arange(len({y}))",
        "for group, count in changes.items():",
        f"    drawn = random.choice(np.flatnonzero({y} == group), count, replace={is_up})",
        f"    rows = np.{'append' if is_up else 'setdiff1d'}(rows, drawn)",
    )
    draft.say(msg("Fit the model."))
    draft.add(f"model = {model.code()}", f"model.fit({X}[rows], {y}[rows])")
    draft.may_differ(*model.reasons)
    compare_scores(draft)
    draft.compare(msg("rows of each class"), f"np.bincount({y}[rows])", draft.state.sizes)
    X, y = draft.judged[:2] if draft.state.is_tested else (X, y)
    recall = f"recall_score({y} == {draft.state.rare}, model.predict({X}) == {draft.state.rare})"
    ours = draft.state.confusion(draft.state.fits[-1]).recall
    draft.compare(msg("recall of the rare class"), recall, ours)


WRITERS: dict[str, Callable[[Draft], None]] = {
    "tree": tree,
    "pruning": pruning,
    "forest": forest,
    "adaboost": adaboost,
    "gradient-boosting": gradient_boosting,
    "xgboost": xgboost,
    "svm": svm,
    "naive-bayes": naive_bayes,
    "resampling": resampling,
}
