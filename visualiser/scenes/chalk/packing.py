"""From pages to the records of a file."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from typing import Any

from algorithms.core.parameters import RANDOM_STATE
from algorithms.core.table import Table
from visualiser.data.bundled import BUNDLED
from visualiser.scenes.chalk import layout
from visualiser.scenes.chalk.tables import pack_table
from visualiser.scenes.scene import Own, Page, Source


def pack(pages: Sequence[Page]) -> layout.SavedFile:
    shelf = _Shelf()
    scenes = tuple(_scene(page, shelf.data(page.scene.source, page.scene.seed)) for page in pages)
    return layout.SavedFile("chalkstep", 1, scenes, tuple(map(pack_table, shelf.tables)))


class _Shelf:
    """Gathers the tables, each once however many scenes use it."""

    def __init__(self) -> None:
        self.tables: list[Table] = []
        self._places: dict[object, int] = {}

    def data(self, source: Source, seed: int) -> layout.SavedData:
        if isinstance(source, Own):
            # A title is often a file's name, which need not be valid Unicode.
            title = source.title.encode(errors="replace").decode()
            return layout.OwnData(title, self._place(source.table, source, seed), source.credit)
        if source.id in BUNDLED:
            return layout.BundledData(source.id)
        # A seed alone won't do: numpy's random streams and sines vary by release and by machine.
        place = self._place((source, seed), source, seed)
        return layout.GeneratedData(source.id, place, source.rows, source.noise)

    def _place(self, key: object, source: Source, seed: int) -> int:
        if key not in self._places:
            self._places[key] = len(self.tables)
            self.tables.append(source.load(seed))
        return self._places[key]


def _scene(page: Page, data: layout.SavedData) -> layout.SavedScene:
    scene, how, look = page.scene, page.scene.preparation, page.scene.look
    defaults = {
        parameter.name: _value(parameter.default)
        for parameter in scene.algorithm.parameters
        # Left alone, random_state follows the seed.
        if parameter.name not in (*scene.parameters, RANDOM_STATE.name)
    }
    # Their words are checked when the scenes are read back, before anything is written.
    encode: Any = how.encode
    scale: Any = how.scale
    return layout.SavedScene(
        algorithm=scene.algorithm_id,
        data=data,
        preparation=layout.SavedPreparation(
            how.features, how.target, encode, scale, how.pca, how.test_size, how.sample
        ),
        parameters={
            name: _value(value) for name, value in scene.algorithm.checked(scene.parameters).items()
        },
        defaults=defaults,
        seed=scene.seed,
        look=layout.SavedLook(look.stage, look.axes, look.limits, look.attempt),
        step=page.address,
        versus=_value(scene.versus),
        title=page.title,
        notes=page.notes,
        stops=page.stops,
        chart=page.chart,
        poll=layout.SavedPoll(*astuple(page.poll)) if page.poll else None,
    )


def _value(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _value(inner) for name, inner in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_value, value))
    return "inf" if value == math.inf else value
