"""A scene whose topic wraps a model. The model's values follow the model's own rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from algorithms.core.messages import InputError, msg
from algorithms.core.nested import ModelParameters, Nested, ParameterGrid, Settings
from algorithms.core.parameters import RANDOM_STATE, Values
from algorithms.core.run import Run

if TYPE_CHECKING:
    from visualiser.scenes.scene import Scene


def model_of(run: Run) -> tuple[str, Run] | None:
    """The start of the model's dotted names, and a run with its values but no steps."""
    for holder in run.algorithm.parameters:
        if isinstance(holder, ModelParameters):
            model = holder.model.chosen(run.parameters)
            given = holder.fitting(model, run.parameters[holder.name])
            values = model.filled_in(run.data, given, run.parameters.get(RANDOM_STATE.name, 0))
            return f"{holder.name}.", Run(model, run.data, values, iter(()))
    return None


def grid_of(run: Run) -> Values:
    """The values being tried for each of the model's parameters. Its own controls don't count."""
    grids = (own for own in run.algorithm.parameters if isinstance(own, ParameterGrid))
    return next((run.parameters[own.name] or {} for own in grids), {})


def values_with(values: Values, name: str, value: Any) -> Values:
    """Still fit to be a key, whether or not the name is dotted."""
    head, dot, inner = name.partition(".")
    return {**values, head: Settings({**values[head], inner: value}) if dot else value}


def full_name(scene: Scene, name: str) -> str:
    """Inside a wrapper, a model's own view still knows its parameters by their plain names."""
    parameters = scene.algorithm.parameters
    if name.partition(".")[0] in (own.name for own in parameters):
        return name
    holders = (own for own in parameters if isinstance(own, ModelParameters))
    return next((f"{holder.name}.{name}" for holder in holders), name)


def with_entry(scene: Scene, dotted: str, value: Any) -> Scene:
    """Sets one entry of a dict, such as `model_parameters.max_depth`."""
    head, _, name = dotted.partition(".")
    holder = scene.algorithm.parameter(head)
    if not isinstance(holder, Nested):
        raise InputError(msg("{name} has no parts. Set it as a whole.", name=head))
    value = holder.entry(holder.model.chosen(scene.parameters), name, value)
    if isinstance(holder, ModelParameters):
        changed = as_the_model_would(scene, lambda inner: inner.with_parameter(name, value))
    else:
        changed = {head: Settings({**(scene.parameters.get(head) or {}), name: value})}
    return replace(scene, parameters={**scene.parameters, **changed})


def as_the_model_would(scene: Scene, change: Callable[[Scene], Scene]) -> dict[str, Any]:
    """The model's settings, under their name, after `change` to a scene of the model alone."""
    for holder in scene.algorithm.parameters:
        if isinstance(holder, ModelParameters):
            model, given = holder.model.chosen(scene.parameters), scene.parameters.get(holder.name)
            alone = replace(scene, algorithm_id=model.id, parameters=given or {})
            settings = holder.fitting(model, change(alone).parameters)
            return {holder.name: settings} if given or settings else {}
    return {}


def fitted_to_model(scene: Scene, parameters: Values, changed: str) -> dict[str, Any]:
    """After a change of model, without the entries that the new one can't take or would misread."""
    kept = dict(parameters)
    for holder in scene.algorithm.parameters:
        if isinstance(holder, Nested) and changed == holder.model.name:
            given = kept.pop(holder.name, None) or {}
            old, new = holder.model.chosen(scene.parameters), holder.model.chosen(kept)
            if settings := holder.carried(old, new, given):
                kept[holder.name] = settings
    return kept
