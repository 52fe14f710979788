"""A Scene is a small immutable value. A slider, a drag or a brush each makes a new one."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from algorithms import catalogue
from algorithms.core.algorithm import Algorithm, Example
from algorithms.core.messages import InputError, Message, Text, msg, sentences, suggestion
from algorithms.core.parameters import Choice, ChoiceOrPoints, Query, Values
from algorithms.core.preparation import Preparation
from algorithms.core.table import Table
from visualiser.data.bundled import BUNDLED
from visualiser.data.generated import GENERATED
from visualiser.scenes.wrapped import as_the_model_would, fitted_to_model, full_name, with_entry

# A step's index at each depth. A negative one counts from the end.
Address = tuple[int, ...]
START: Address = (0,)
END: Address = (-1,)

# What a file can hold: scenes, and each one's stops and letters. These may rise, but never fall.
MAX_SCENES, MAX_STOPS, MAX_TITLE, MAX_NOTES = 1_000, 1_000, 200, 100_000

Stage = Literal["features", "components", "pairs", "table"]


@dataclass(frozen=True)
class Named:
    """A bundled or a generated data set."""

    id: str
    rows: int | None = None
    noise: float | None = None

    def __post_init__(self) -> None:
        if self.id not in BUNDLED and self.id not in GENERATED:
            unknown = msg('There is no data set "{name}".', name=self.id[:60])
            raise InputError(sentences(unknown, suggestion(self.id, [*BUNDLED, *GENERATED])))
        if self.id in BUNDLED and (self.rows, self.noise) != (None, None):
            raise InputError(not_generated(self.id))

    @property
    def title(self) -> Text:
        return BUNDLED[self.id].title if self.id in BUNDLED else GENERATED[self.id].title

    @property
    def credit(self) -> str:
        return BUNDLED[self.id].credit if self.id in BUNDLED else ""

    def load(self, seed: int) -> Table:
        if self.id in BUNDLED:
            return BUNDLED[self.id].load()
        return GENERATED[self.id].load(self.rows, self.noise, seed)


@dataclass(frozen=True, eq=False)
class Own:
    """A table from a file, a paste, a brush or a Python caller. The scene holds all of it."""

    title: str
    table: Table
    # The makers of the bundled data that it was made from, if any.
    credit: str = ""

    def load(self, seed: int) -> Table:
        return self.table


Source = Named | Own


def not_generated(name: str) -> Message:
    return msg(
        "--rows and --noise are for generated data, and {name} is not. For fewer rows, use "
        "--sample.",
        name=name,
    )


@dataclass(frozen=True)
class Look:
    """What changes the picture, but not the run."""

    stage: Stage = "features"
    # The features on the axes, by their place in the prepared data.
    axes: tuple[int, int] = (0, 1)
    # Left, right, bottom and top of axes that are held still while the data is edited.
    limits: tuple[float, float, float, float] | None = None
    # The user's own attempt, such as a threshold or a line. The algorithm's view reads it.
    attempt: tuple[float, ...] = ()


@dataclass(frozen=True)
class Scene:
    algorithm_id: str
    source: Source
    preparation: Preparation = field(default_factory=Preparation)
    # Only those that were set: the others follow their defaults.
    parameters: Values = field(default_factory=dict)
    seed: int = 0
    look: Look = field(default_factory=Look)
    # How a second run beside this one differs from it. `scenes/rival.py` reads this.
    versus: Values = field(default_factory=dict)

    @classmethod
    def of_example(cls, algorithm: Algorithm, example: Example | None = None) -> Scene:
        """Without an example, the one that the algorithm opens on."""
        example = example or algorithm.examples[0]
        source = Named(example.data, example.rows, example.noise)
        parameters = algorithm.checked(example.parameters)
        return cls(algorithm.id, source, example.preparation, parameters)

    @property
    def algorithm(self) -> Algorithm:
        return catalogue.find(self.algorithm_id)

    def has_same_run(self, other: Scene) -> bool:
        return replace(self, look=other.look) == other

    def with_parameter(self, name: str, value: Any) -> Scene:
        """A dotted name, such as `model_parameters.max_depth`, sets one entry of a dict."""
        name = full_name(self, name)
        if "." in name:
            return with_entry(self, name, value)
        parameters = {**self.parameters, name: self.algorithm.parameter(name).check(value)}
        parameters = fitted_to_model(self, parameters, name)
        if name == "task":
            parameters |= as_the_model_would(self, lambda model: model.with_parameter(name, value))
        versus = dict(self.versus)
        for other in self.algorithm.parameters:
            if isinstance(other, ChoiceOrPoints) and name in other.depends_on:
                for values in (parameters, versus):
                    if isinstance(values.get(other.name), tuple):
                        del values[other.name]
            elif isinstance(other, Choice) and other.offered and name == "task":
                parameters.pop(other.name, None)
            reading = other.reading if isinstance(other, Query) else None
            if reading and reading(parameters) != reading(self.parameters):
                parameters.pop(other.name, None)
        return replace(self, parameters=parameters, versus=versus)

    def with_look(self, **changes: Any) -> Scene:
        return replace(self, look=replace(self.look, **changes))

    def with_data(self, source: Source, preparation: Preparation) -> Scene:
        """Values that were chosen to fit the old data go back to their defaults."""
        kept = {
            name: value
            for name, value in self.parameters.items()
            if not isinstance(value, tuple)
            and (source == self.source or not isinstance(self.algorithm.parameter(name), Query))
            and not getattr(self.algorithm.parameter(name), "automatic", None)
        }
        kept |= as_the_model_would(self, lambda model: model.with_data(source, preparation))
        versus = {name: own for name, own in self.versus.items() if not isinstance(own, tuple)}
        return Scene(self.algorithm_id, source, preparation, kept, self.seed, versus=versus)

    def with_algorithm(self, algorithm_id: str) -> Scene:
        """Another algorithm, with its defaults, on the same data."""
        look = replace(self.look, attempt=())
        return replace(self, algorithm_id=algorithm_id, parameters={}, look=look, versus={})


@dataclass(frozen=True)
class Poll:
    """A question to commit to before the scene plays."""

    question: str
    choices: tuple[str, ...]
    # A place in `choices`.
    right: int
    answer: str
    try_next: str = ""
    # The chart that comes with the answer, as in `Page.chart`.
    chart: str = ""


@dataclass(frozen=True)
class Page:
    """A scene, and the step that it opens at. A `.chalk` file is a list of these."""

    scene: Scene
    address: Address = START
    title: str = ""
    # For the teacher. The class never sees them.
    notes: str = ""
    # Where a clicker stops after `address`. Left out, it stops at the run's key moments.
    stops: tuple[Address, ...] = ()
    # The English title of the chart to open beside the stage.
    chart: str = ""
    poll: Poll | None = None

    @property
    def is_plain(self) -> bool:
        """Whether it is a scene and nothing more."""
        return self == Page(self.scene, self.address, chart=self.chart)
