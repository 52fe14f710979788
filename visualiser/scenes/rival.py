"""The second scene of a comparison, made from the first and its `versus`."""

from dataclasses import replace
from typing import Any

from algorithms import catalogue
from algorithms.core.messages import InputError, Text, msg, number
from algorithms.core.parameters import RANDOM_STATE, TASK, Values
from algorithms.core.run import Run
from algorithms.core.transforms import SCALINGS
from visualiser.scenes.scene import Scene
from visualiser.scenes.typed import as_typed
from visualiser.scenes.wrapped import full_name, model_of

ALGORITHM, SCALE, SEED = "algorithm", "scale", "seed"
SCALING_NAMES = {
    "none": msg("not scaled"),
    "standard": msg("standardised"),
    "minmax": msg("scaled to 0–1"),
}


def with_versus(scene: Scene, wanted: Values) -> Scene:
    """Raises `InputError` for a name or a value that the second run can't take."""
    versus = {RANDOM_STATE.name if name == SEED else name: own for name, own in wanted.items()}
    rival = _with_other_method(scene, versus)
    if SEED in wanted and RANDOM_STATE.name not in (own.name for own in rival.algorithm.parameters):
        raise InputError(
            msg(
                "{algorithm} draws nothing at random, so another seed would give the same run.",
                algorithm=rival.algorithm.title,
            )
        )
    for name in [name for name in versus if name not in (ALGORITHM, SCALE)]:
        value, path = versus.pop(name), full_name(rival, name)
        if "." not in path:
            value = rival.algorithm.parameter(name, (ALGORITHM, SCALE, SEED)).check(value)
        versus[path] = value
    rival_of(scene := replace(scene, versus=versus))
    return scene


def rival_of(scene: Scene) -> Scene:
    rival = _with_other_method(scene, scene.versus)
    for name, value in scene.versus.items():
        if name not in (ALGORITHM, SCALE):
            rival = rival.with_parameter(name, value)
    return rival


def _with_other_method(scene: Scene, versus: Values) -> Scene:
    rival = replace(scene, versus={})
    if (algorithm := versus.get(ALGORITHM, scene.algorithm_id)) != scene.algorithm_id:
        # Both must be set the same task, and asked for the same number of clusters.
        names = {own.name for own in catalogue.find(algorithm).parameters}
        shared = names & {TASK.name, "n_clusters"} & scene.parameters.keys()
        parameters = {name: scene.parameters[name] for name in shared}
        rival = replace(rival.with_algorithm(algorithm), parameters=parameters)
    if (scale := versus.get(SCALE, scene.preparation.scale)) != scene.preparation.scale:
        # Limits and attempts are in the first run's units.
        rival = replace(rival, preparation=replace(scene.preparation, scale=_scaling(scale)))
        rival = rival.with_look(limits=None, attempt=())
    return rival


def _scaling(name: Any) -> str:
    if name is None:
        return "none"
    if not isinstance(name, str) or name not in SCALINGS:
        raise InputError(
            msg('scale is "{name}". Choose from: {choices}.', name=name, choices=list(SCALINGS))
        )
    return name


def names_of(scene: Scene, first: Run, second: Run) -> tuple[Text, Text]:
    """Each side by what sets it apart."""

    def name(run: Run, own: Scene) -> Text:
        facts: list[Text] = [run.algorithm.title] * (ALGORITHM in scene.versus)
        for key in scene.versus:
            head, _, entry = full_name(own, key).partition(".")
            if key == SCALE:
                facts.append(SCALING_NAMES[own.preparation.scale])
            elif entry and (model := model_of(run)) and entry in model[1].parameters:
                facts.append(_setting(entry, model[1].parameters[entry]))
            elif head in run.parameters:
                facts.append(_setting(head, run.parameters[head]))
        return msg("{facts}", facts=facts)

    return name(first, scene), name(second, rival_of(scene))


def _setting(name: str, value: Any) -> str:
    if isinstance(value, tuple):
        listed = " ".join(
            f"({', '.join(map(_brief, own))})" if isinstance(own, tuple) else _brief(own)
            for own in value[:10]
        )
        return f"{name} = {listed}"
    return f"{name} = {_brief(value)}"


def _brief(value: Any) -> str:
    return number(value) if isinstance(value, float) else as_typed(value)


def own_parameters(scene: Scene) -> list[str]:
    """Those of the second run that don't follow the first's."""
    if ALGORITHM not in scene.versus:
        return [name for name in scene.versus if name != SCALE]
    parameters = rival_of(scene).algorithm.parameters
    return [own.name for own in parameters if own.place == "main" or own.name in scene.versus]
