"""What a second run may differ in. Each item starts it on a value that differs from the first's."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from algorithms import catalogue
from algorithms.core.messages import InputError, msg
from algorithms.core.nested import ModelChoice, some_values
from algorithms.core.parameters import RANDOM_STATE, TASK, Choice, Parameter, Real, Switch, Values
from algorithms.core.preparation import MAX_SEED
from algorithms.core.run import Run
from visualiser.editor import Editor
from visualiser.panels.widgets import add_item, literal
from visualiser.scenes.rival import ALGORITHM, SCALE, SCALING_NAMES, with_versus
from visualiser.scenes.wrapped import grid_of, model_of


def fill_compare_menu(editor: Editor, menu: QMenu) -> None:
    if (take := editor.take) is None:
        return
    scene, run = take.scene, take.run

    def compare(versus: Values) -> None:
        try:
            editor.change(with_versus(scene, versus))
        except InputError as error:
            editor.noted.emit(error.message)

    prefix, model = model_of(run) or ("", None)
    for start, own in [("", run), *([(prefix, model)] if model else [])]:
        for parameter in own.algorithm.parameters:
            other, path = _other_value(parameter, own), start + parameter.name
            if other is not None and parameter.name not in grid_of(run):
                text = msg("{label} ({name})", label=parameter.label, name=parameter.name)
                add_item(menu, text, partial(compare, {path: other}), path in scene.versus)
    menu.addSeparator()
    if (seed := run.parameters.get(RANDOM_STATE.name)) is not None:
        reseeded = {RANDOM_STATE.name: (seed + 1) % MAX_SEED}
        add_item(
            menu, msg("Another seed"), partial(compare, reseeded), RANDOM_STATE.name in scene.versus
        )
    scalings = menu.addMenu(literal(msg("Another scaling")))
    for name, title in SCALING_NAMES.items():
        if name != scene.preparation.scale:
            add_item(
                scalings, title, partial(compare, {SCALE: name}), scene.versus.get(SCALE) == name
            )
    algorithms = menu.addMenu(literal(msg("Another algorithm")))
    for algorithm in catalogue.everything():
        if algorithm.id != scene.algorithm_id and algorithm.supervised == run.algorithm.supervised:
            is_chosen = scene.versus.get(ALGORITHM) == algorithm.id
            add_item(
                algorithms, algorithm.title, partial(compare, {ALGORITHM: algorithm.id}), is_chosen
            )
    if scene.versus:
        menu.addSeparator()
        add_item(menu, msg("Stop comparing"), partial(compare, {}))


def _other_value(parameter: Parameter, run: Run) -> Any:
    """None for one that there is no sense in comparing."""
    value = run.parameters[parameter.name]
    if parameter in (TASK, RANDOM_STATE) or parameter.idle(run.parameters, run.data):
        return None
    if isinstance(parameter, Switch):
        return not value
    if not (isinstance(parameter, Choice | Real) and run.data.train_rows):
        return None
    values = (
        parameter.options
        if isinstance(parameter, ModelChoice)
        else some_values(parameter, run.data)
    )
    others: list[Any] = [own for own in values if own != value]
    if isinstance(parameter, Real) and isinstance(value, int | float):
        # The nearest one above, or else below: a slider's far end is often slow, or absurd.
        others.sort(key=lambda own: (own < value, abs(own - value)))
    return others[0] if others else None
