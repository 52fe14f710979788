"""What a view is, and everything that it may read."""

from collections.abc import Callable, Generator, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message, Text, msg
from algorithms.core.run import Run
from algorithms.core.step import Step
from algorithms.core.table import Table
from visualiser.figures.figure import Figure, Offer, Plot
from visualiser.figures.marks import Field, Mark
from visualiser.playback.asking import Attempt
from visualiser.playback.position import Position
from visualiser.scenes.scene import Address, Scene
from visualiser.views.shared.plane import (
    Plane,
    chosen_axes,
    held_still,
    outer_axes,
    plane_of,
    shares_axes,
)


class Later(Protocol):
    """The answer of slow work if it is known. If not, it is started, and the view asked again."""

    def __call__[T](
        self, key: Hashable, work: Callable[[], Generator[None, None, T]]
    ) -> T | None: ...


@dataclass(frozen=True, eq=False)
class Moment:
    scene: Scene
    table: Table
    position: Position
    later: Later
    # A row of `data`, or else a place, that the user is asking about.
    selected: int | None = None
    probe: Floats | None = None
    # The slider last touched.
    touched: str | None = None
    requested: frozenset[str] = frozenset()
    # Which of a companion's `choices` is picked.
    choice: int = 0
    # The quiz's question, for as long as it or its verdict is on show.
    attempt: Attempt | None = None
    # Whether a question is open, so that nothing may tell how the run goes on.
    hides_future: bool = False

    @property
    def step(self) -> Step[Any]:
        return self.position.step

    @property
    def state(self) -> Any:
        return self.step.state

    @property
    def run(self) -> Run:
        return self.position.run

    @property
    def data(self) -> Dataset:
        return self.run.data

    @property
    def is_nested(self) -> bool:
        return self.position.in_run.outer is not None

    @property
    def plane(self) -> Plane:
        whole = self.position.chain[0].run.data
        return plane_of(self.data, chosen_axes(self.data, self.scene.look), whole)

    def address_of(self, index: int) -> Address:
        """Of a step of the innermost run."""
        return (*self.position.in_run.address[:-1], index)

    def plot(
        self,
        marks: Sequence[Mark],
        *,
        equal: bool = False,
        is_slice: bool = False,
        legend_room: int = 0,
        hint: Text | None = None,
        offers: Sequence[Offer] = (),
    ) -> Plot:
        """A stage. A run inside another keeps the outer one's axes."""
        plane, whole = self.plane, self.position.chain[0].run.data
        x, y = plane.x, plane.y
        if plane.axes and whole is self.data:
            x, y = held_still(x, y, self.scene.look)
        elif len(plane.axes) == 2 and shares_axes(whole, self.data):
            x, y = outer_axes(whole, self.data, plane.axes, self.scene.look)
        equal = equal and not plane.is_flat
        title = self._what_is_hidden(is_slice or any(isinstance(mark, Field) for mark in marks))
        return Plot(
            x, y, marks, equal, legend_room, is_plane=True, title=title, hint=hint, offers=offers
        )

    def _what_is_hidden(self, has_field: bool) -> Message | None:
        plane, names = self.plane, self.data.features
        if plane.is_whole:
            return None
        if not plane.axes:
            return msg("A projection of all {n} features. The run uses them all.", n=len(names))
        if not has_field:
            return msg("2 of {n} features are shown. The run uses them all.", n=len(names))
        hidden = [index for index in range(len(names)) if index not in plane.axes]
        held = [msg("{name} = {value}", name=names[k], value=plane.origin[k]) for k in hidden[:3]]
        return msg(
            "2 of {n} features. Shading is a slice at the others' means: {held}",
            n=len(names),
            held=[*held, *["…"] * (len(hidden) > 3)],
        )


@dataclass(frozen=True, eq=False)
class Companion:
    """A chart beside the stage."""

    title: Message
    make: Callable[[Moment], Figure]
    pane: Literal["upper", "lower"] = "lower"
    when: Callable[[Moment], bool] = lambda moment: True
    choices: Callable[[Moment], Sequence[Text]] = lambda moment: ()


@dataclass(frozen=True, eq=False)
class View:
    stage: Callable[[Moment], Figure]
    # The first that applies is the one that stays beside the stage in the projector.
    companions: Sequence[Companion]
    # The upper pane's share of the height beside the stage.
    upper_share: float = 0.5
    # For clusters: the ink of each label, if that is not the label itself.
    inks: Callable[[Any], Ints] | None = None
