"""What `list` and `run` print."""

import json
import math
import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from algorithms import catalogue
from algorithms.core.messages import Text, authored, msg, number
from algorithms.core.parameters import Choice, Parameter
from algorithms.core.run import Run
from algorithms.core.scores import scores
from visualiser.cli.streams import json_must_be_ascii
from visualiser.data.bundled import BUNDLED
from visualiser.data.generated import GENERATED
from visualiser.scenes.comparison import Comparison
from visualiser.scenes.describing import rows_summary
from visualiser.scenes.lessons import LESSONS
from visualiser.scenes.scene import Page, Scene

# A run that ends sooner than this shows no progress bar, and doesn't pay for importing one.
QUIET_SECONDS = 0.5
VALUES_SHOWN = 12
SCORE_NAMES = {
    "accuracy": msg("accuracy"),
    "precision": msg("precision"),
    "recall": msg("recall"),
    "f1": msg("f1"),
    "mse": msg("mse"),
    "r2": msg("r2"),
    "inertia": msg("inertia"),
    "silhouette": msg("silhouette"),
}


def with_progress(run: Run) -> Run:
    work, started = run.record(), time.monotonic()
    for _ in work:
        if time.monotonic() - started > QUIET_SECONDS:
            from tqdm import tqdm

            title, unit = str(run.algorithm.title), f" {msg('steps')}"
            with tqdm(desc=title, initial=len(run), unit=unit, leave=False, disable=None) as bar:
                for _ in work:
                    bar.update(len(run) - bar.n)
    return run


def as_json(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=json_must_be_ascii(), allow_nan=False)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind in "iub":
            return value.tolist()
        value = value.tolist()
    if isinstance(value, Mapping):
        return {name: _plain(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def summary(run: Run, with_captions: bool) -> dict[str, Any]:
    if isinstance(run, Comparison):
        first, second = (summary(side, with_captions) for side in run.sides)
        return {**first, "versus": second, "first_difference": run.first_difference}
    captions = {"captions": [str(step.text) for step in run]} if with_captions else {}
    return {
        "algorithm": run.algorithm.id,
        "parameters": run.parameters,
        "rows": len(run.data.points),
        "rows_left_out": run.data.rows_left_out,
        "features": run.data.features,
        "steps": len(run),
        "stopped": str(run[-1].text),
        **captions,
        "result": run.result.attributes(),
        "scores": scores(run[-1].state),
    }


def summary_text(page: Page, run: Run, with_captions: bool) -> str:
    lines: list[Text] = [authored(page.title), ""] if page.title else []
    if isinstance(run, Comparison):
        for name, side in zip(run.names, run.sides, strict=True):
            lines += [f"[{name}]", *_summary_lines(page.scene, side, with_captions), ""]
        lines += _difference_lines(run)
    else:
        lines += _summary_lines(page.scene, run, with_captions)
    return "\n".join(map(str, lines))


def _difference_lines(run: Comparison) -> list[Text]:
    if (index := run.first_difference) is None:
        if run.is_one_algorithm:
            return [msg("The two runs decide alike at every step.")]
        return [msg("Their results show no row on which they disagree.")]
    if not run.is_one_algorithm:
        return [msg("Their results differ. The steps of two algorithms are not compared.")]
    return [
        msg("They first decide differently at step {index}.", index=str(index)),
        *(
            f"  [{name}] {side[min(index, len(side) - 1)].text}"
            for name, side in zip(run.names, run.sides, strict=True)
        ),
    ]


def _summary_lines(scene: Scene, run: Run, with_captions: bool) -> list[Text]:
    settings = [f"{name}={_typed(value)}" for name, value in run.parameters.items()]
    lines: list[Text] = [
        msg(
            "{algorithm} on {data}",
            algorithm=run.algorithm.title,
            data=authored(scene.source.title),
        ),
        rows_summary(scene, run.data),
        msg("Features: {names}", names=run.data.features),
        msg("Parameters: {settings}", settings=settings),
        "",
    ]
    if with_captions:
        lines += [*(f"{index:>4}  {step.text}" for index, step in enumerate(run)), ""]
    lines += [msg("{count} steps. {why}", count=len(run), why=run[-1].text), ""]
    lines += [f"{name}: {_brief(value)}" for name, value in run.result.attributes().items()]
    parts = {"train": msg("Training"), "test": msg("Test")}
    if not run.data.test_rows:
        parts["train"] = msg("Training only") if run.algorithm.supervised else msg("Scores")
    for part, found in scores(run[-1].state).items():
        listed = [f"{SCORE_NAMES[name]} {number(value, 6)}" for name, value in found.items()]
        lines.append(f"{parts[part]}: {', '.join(listed)}")
    return lines


def _brief(value: Any) -> str:
    shown = np.array2string(
        np.asarray(value),
        separator=", ",
        threshold=VALUES_SHOWN,
        formatter={"int_kind": str, "float_kind": "{:.7g}".format},
    )
    return " ".join(shown.split())


def _typed(value: Any) -> str:
    plain = _plain(value)
    return plain if isinstance(plain, str) else json.dumps(plain, separators=(",", ":"))


def _described(parameter: Parameter) -> dict[str, Any]:
    options = {"options": list(parameter.options)} if isinstance(parameter, Choice) else {}
    return {
        "name": parameter.name,
        "default": parameter.default,
        "label": str(parameter.label),
        "help": str(parameter.help),
        **options,
    }


def listing() -> dict[str, Any]:
    algorithms = [
        {
            "id": algorithm.id,
            "title": str(algorithm.title),
            "summary": str(algorithm.summary),
            "max_rows": algorithm.max_rows,
            "parameters": [_described(parameter) for parameter in algorithm.parameters],
        }
        for algorithm in catalogue.everything()
    ]
    real = [
        {"id": name, "title": str(data.title), "about": str(data.about), "credit": data.credit}
        for name, data in BUNDLED.items()
    ]
    made = [
        {"id": name, "title": str(data.title), "about": str(data.about), "generated": True}
        for name, data in GENERATED.items()
    ]
    lessons = [{"id": lesson.id, "title": str(lesson.title)} for lesson in LESSONS.values()]
    return {"algorithms": algorithms, "datasets": real + made, "lessons": lessons}


def listing_text() -> str:
    found, lines = listing(), [str(msg("Algorithms"))]
    for algorithm in found["algorithms"]:
        about = msg("{title}. {summary}", title=algorithm["title"], summary=algorithm["summary"])
        lines.append(f"\n  {algorithm['id']}: {about}")
        for parameter in algorithm["parameters"]:
            setting = f"{parameter['name']}={_typed(parameter['default'])}"
            options = f" ({', '.join(parameter['options'])})" if "options" in parameter else ""
            lines.append(f"    {setting:<28}{parameter['label']}{options}")
    lines.append(f"\n{msg('Data sets')}\n")
    for data in found["datasets"]:
        lines.append(f"  {data['id']:<16}{data['about']} {data.get('credit', '')}".rstrip())
    for heading, is_lecture in ((msg("Lessons"), False), (msg("Lectures"), True)):
        lines.append(f"\n{heading}\n")
        lines += [
            f"  {own.id:<20}{own.title}" for own in LESSONS.values() if own.is_lecture == is_lecture
        ]
    return "\n".join(lines)
