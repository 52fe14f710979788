"""Scripts for the topics that wrap a model: metrics, cross-validation and grid search."""

from collections.abc import Callable
from typing import Any

import numpy as np

from algorithms.core.confusion import positive_class
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import Values
from algorithms.validation import wrapping
from algorithms.validation.cross_validation.folding import cut, is_stratified
from algorithms.validation.metrics.ranking import gives_chances
from visualiser.export.script import predicting, preparing
from visualiser.export.script.draft import Draft
from visualiser.export.script.estimators import Estimator, estimator
from visualiser.export.script.writing import Code, call, comment, literal


def _wrapped(draft: Draft, cell: Values | None = None) -> Estimator:
    values = draft.run.parameters
    run = wrapping.model_run(draft.data, values, cell, values["random_state"])
    model = estimator(run.algorithm.id, run.parameters, draft.data)
    for reason in model.reasons:
        draft.may_differ(reason)
    return model


def metrics(draft: Draft) -> None:
    values, result, positive = draft.run.parameters, draft.run.result, positive_class(draft.data)
    X, y, _ = draft.judged
    predicting.fit(draft, _wrapped(draft))
    draft.say(msg("Score each row from 0 to 1. The last class is the positive one."))
    if gives_chances(draft.state.ranking.model):
        draft.add(f"scores = model.predict_proba({X})[:, -1]")
    else:
        draft.add(f"lead = model.decision_function({X})")
        if positive > 1:
            draft.add("lead = lead[:, -1] - lead[:, :-1].max(axis=1)")
        draft.add("scores = 0.5 + lead / (2 + 2 * np.abs(lead))")
    draft.add(f"truth = {y} == {positive}", f"called = scores >= {literal(values['threshold'])}")
    draft.start_comparing()
    matrix = "confusion_matrix(truth, called, labels=[False, True])"
    draft.compare(msg("confusion matrix"), matrix, result.confusion_matrix_)
    for name, function, options, ours in (
        (msg("precision"), "precision_score", {}, result.precision_),
        (msg("recall"), "recall_score", {}, result.recall_),
        (msg("F1"), "f1_score", {}, result.f1_),
        ("Fβ", "fbeta_score", {"beta": values["beta"]}, result.fbeta_),
    ):
        draft.compare(name, call(function, Code("truth, called"), **options, zero_division=0), ours)
    if 0 < draft.state.ranking.is_positive.mean() < 1:
        theirs = "average_precision_score(truth, scores)"
        draft.compare(msg("average precision"), theirs, result.average_precision_)
        draft.compare("ROC AUC", "roc_auc_score(truth, scores)", result.roc_auc_)


def _set_up(draft: Draft, model: Code, in_pipeline: bool = False) -> None:
    """Names the `model`, the `folds` and the `scorer`."""
    values, steps = draft.run.parameters, preparing.steps(draft)
    _check_classes(draft)
    if steps:
        draft.say(msg("In a pipeline, the preparation is fitted afresh inside each fold."))
    else:
        draft.say(msg("The model to judge."))
    if steps or in_pipeline:
        named = [("prepare", call("make_pipeline", *steps) if steps[1:] else own) for own in steps]
        pairs = [Code(f'("{name}", {own})') for name, own in [*named[:1], ("model", model)]]
        model = call("Pipeline", pairs)
    draft.add(f"model = {model}")

    draft.say(msg("The same folds, and the same score."))
    kind = "StratifiedKFold" if is_stratified(draft.data, values) else "KFold"
    order = {"shuffle": True, "random_state": values["random_state"]} if values["shuffle"] else {}
    draft.add(f"folds = {call(kind, n_splits=values['cv'], **order)}")
    scoring = values["scoring"]
    if scoring in ("precision", "recall", "f1"):
        options = {"labels": [positive_class(draft.data)], "average": "macro", "zero_division": 0}
        scorer = call("make_scorer", Code(f"{scoring}_score"), **options)
    else:
        scorer = call("get_scorer", "neg_mean_squared_error" if scoring == "mse" else scoring)
    if scoring == "mse":
        draft.add(*comment(msg("scikit-learn wants higher to be better, so it negates the MSE.")))
    draft.add(f"scorer = {scorer}")


def _check_classes(draft: Draft) -> None:
    data, values = draft.data, draft.run.parameters
    if values["model"] != "xgboost" or data.task != "classification":
        return
    folds = cut(data, values, values["random_state"] if values["shuffle"] else None)
    for group in range(data.class_count):
        if np.ptp(folds[data.y == group]) == 0:
            raise InputError(
                msg(
                    "One fold holds every row of {name}, and the xgboost library can't be fitted "
                    "without them. Turn stratify on, or add rows of that class.",
                    name=data.class_name(group),
                )
            )


def _sign(draft: Draft) -> str:
    return "-" if draft.run.parameters["scoring"] == "mse" else ""


def _compare_test_score(draft: Draft, model: str) -> None:
    if draft.data.test_rows:
        theirs = f"{_sign(draft)}scorer({model}, X_test, y_test)"
        draft.compare(msg("score on the test rows"), theirs, draft.run.result.final_score_)


def cross_validation(draft: Draft) -> None:
    X, y, result = draft.X, draft.y, draft.run.result
    _set_up(draft, _wrapped(draft).code())
    draft.add(f"scores = {_sign(draft)}cross_val_score(model, {X}, {y}, cv=folds, scoring=scorer)")
    if draft.data.test_rows:
        draft.say(msg("The model to keep is fitted to all the training rows."))
        draft.add(f"model.fit({X}, {y})")
    draft.start_comparing()
    draft.compare(msg("score of each fold"), "scores", result.test_scores_)
    draft.compare(msg("mean score"), "scores.mean()", result.mean_score_)
    _compare_test_score(draft, "model")


def grid_search(draft: Draft) -> None:
    result, tried = draft.run.result, draft.run.parameters["param_grid"]
    models = [_wrapped(draft, cell) for cell in result.params_]
    grid: dict[str, Any]
    if _is_one_estimator(models, tried):
        prefix = "model__" if preparing.steps(draft) else ""
        grid = {
            prefix + name: [
                _wrapped(draft, {**result.params_[0], name: own}).keywords[name] for own in values
            ]
            for name, values in tried.items()
        }
        _set_up(draft, models[0].code(*tried))
    else:
        grid = {"model": [model.code() for model in models]}
        _set_up(draft, models[0].code(), in_pipeline=True)
    draft.say(msg("Cross-validate every combination, and refit the best."))
    draft.add(
        f"grid = {literal(grid)}",
        "search = GridSearchCV(model, grid, cv=folds, scoring=scorer)",
        f"search.fit({draft.X}, {draft.y})",
        f'means = {_sign(draft)}search.cv_results_["mean_test_score"]',
        "print(search.best_params_)",
    )
    draft.start_comparing()
    draft.compare(msg("mean score of each combination"), "means", result.mean_test_scores_)
    draft.compare("best_index_", "search.best_index_", result.best_index_)
    draft.compare("best_score_", f"{_sign(draft)}search.best_score_", result.best_score_)
    _compare_test_score(draft, "search")


def _is_one_estimator(models: list[Estimator], tried: Values) -> bool:
    """Whether the cells differ only in keywords that the library has under the grid's names."""
    return len({model.code(*tried) for model in models}) == 1 and all(
        tried.keys() <= model.keywords.keys() for model in models
    )


WRITERS: dict[str, Callable[[Draft], None]] = {
    "metrics": metrics,
    "cross-validation": cross_validation,
    "grid-search": grid_search,
}
