"""How a topic wraps any supervised model of the catalogue.

The topic lists `MODEL`, `MODEL_PARAMETERS` and `TASK` among its parameters, passes on `takes`, and
calls `check_model` in its own check. Its loop then makes the model's runs with `model_run`.
"""

from collections.abc import Iterator, Mapping

from algorithms import catalogue
from algorithms.core.algorithm import Algorithm
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg
from algorithms.core.nested import ModelChoice, ModelParameters, ParameterGrid, Settings
from algorithms.core.parameters import TASK_NAMES, Values
from algorithms.core.result import Predictor
from algorithms.core.run import Run
from algorithms.core.table import Takes


def is_model(algorithm: Algorithm) -> bool:
    """It learns to predict, and by itself: a wrapper can't be wrapped."""
    predicts = isinstance(algorithm.result, type) and issubclass(algorithm.result, Predictor)
    wraps = any(isinstance(own, ModelChoice) for own in algorithm.parameters)
    return algorithm.supervised and algorithm.can_be_wrapped and predicts and not wraps


class _Models(Mapping[str, Message]):
    """Each model's title by its id. Asking about one imports only that one."""

    def __getitem__(self, name: str) -> Message:
        if name in catalogue.MODULES and is_model(algorithm := catalogue.find(name)):
            return algorithm.title
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for name in catalogue.MODULES if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


MODEL = ModelChoice(
    "model",
    msg("Model"),
    msg("The algorithm that is trained and then judged."),
    default="tree",
    options=_Models(),
    find=catalogue.find,
    place="main",
)

MODEL_PARAMETERS = ModelParameters(
    "model_parameters",
    msg("The model's parameters"),
    msg("Values for the model's own parameters, by name. The rest keep their defaults."),
    default=Settings(),
    model=MODEL,
    place="main",
)

PARAM_GRID = ParameterGrid(
    "param_grid",
    msg("Values to try"),
    msg("A list of values for each parameter to tune. Left alone, it spans the main sliders."),
    default=None,
    model=MODEL,
    beside=MODEL_PARAMETERS,
)


def wrapped(values: Values) -> Algorithm:
    return MODEL.chosen(values)


def model_settings(values: Values) -> Settings:
    """Those of the model's parameters that were set."""
    settings: Settings = MODEL_PARAMETERS.check(values.get(MODEL_PARAMETERS.name))
    return settings


def takes(given: Values) -> Takes:
    return wrapped(given).takes(model_settings(given))


def model_run(data: Dataset, values: Values, overrides: Values | None = None, seed: int = 0) -> Run:
    """Not yet recorded. `overrides`, such as a cell of a grid, win over the model's settings."""
    model = wrapped(values)
    needed = takes(values).task
    if needed not in (None, data.task):
        raise InputError(
            msg(
                "{model} can't do a {task}. Choose another model, or another target.",
                model=model.title,
                task=TASK_NAMES[str(data.task)],
            )
        )
    settings = {**model_settings(values), **(overrides or {})}
    return Run(model, data, model.settle(data, settings, seed))


def check_model(data: Dataset, values: Values) -> None:
    """Refuses whatever the model itself would, before the run starts."""
    model_run(data, values)


def caution(data: Dataset, values: Values) -> Message | None:
    model = wrapped(values)
    return model.caution(data, model.settle(data, model_settings(values)))
