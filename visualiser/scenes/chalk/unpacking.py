"""From the records of a file to pages. A scene must be well formed, but need not be runnable."""

import math
from dataclasses import replace
from typing import Any

from msgspec.structs import astuple

from algorithms import catalogue
from algorithms.core.messages import InputError, msg
from algorithms.core.preparation import Preparation
from algorithms.core.table import Table
from visualiser.data.bundled import BUNDLED
from visualiser.scenes.chalk import layout
from visualiser.scenes.chalk.tables import same_rows, unpack_table
from visualiser.scenes.rival import with_versus
from visualiser.scenes.scene import Look, Named, Own, Page, Poll, Scene, Source


def unpack(saved: layout.SavedFile) -> list[Page]:
    tables = [unpack_table(table) for table in saved.tables]
    # Scenes that shared a source share it again, and with it all that is worked out on it.
    sources: dict[object, Source] = {}
    pages = []
    for number, scene in enumerate(saved.scenes, 1):
        key = scene.data, scene.seed if isinstance(scene.data, layout.GeneratedData) else None
        try:
            if key not in sources:
                sources[key] = _source(scene.data, scene.seed, tables)
            pages.append(_page(scene, sources[key]))
        except InputError as error:
            raise InputError(msg("Scene {n}: {cause}", n=number, cause=error.message)) from None
    return pages


def _source(data: layout.SavedData, seed: int, tables: list[Table]) -> Source:
    if isinstance(data, layout.BundledData):
        named = Named(data.id)
        if data.id not in BUNDLED:
            raise InputError(msg('"{name}" is not a bundled data set.', name=data.id))
        return named
    if data.table >= len(tables):
        raise InputError(msg("Its table ({index}) is not in the file.", index=data.table))
    table = tables[data.table]
    if isinstance(data, layout.OwnData):
        return Own(data.title, table, data.credit)
    named = Named(data.id, data.rows, data.noise)
    if data.id in BUNDLED:
        raise InputError(msg('"{name}" is not a generated data set.', name=data.id))
    if same_rows(named.load(seed), table):
        return named
    note = msg(
        'Generating "{name}" here gives other rows than were saved, so the saved ones are used.',
        name=data.id,
    )
    return Own(str(named.title), replace(table, notes=(*table.notes, note)))


def _page(saved: layout.SavedScene, source: Source) -> Page:
    scene = with_versus(_scene(saved, source), _values(saved.versus))
    poll = Poll(*astuple(saved.poll)) if saved.poll else None
    return Page(scene, saved.step, saved.title, saved.notes, saved.stops, saved.chart, poll)


def _scene(saved: layout.SavedScene, source: Source) -> Scene:
    how = saved.preparation
    preparation = Preparation(
        features=how.features,
        target=how.target,
        encode=how.encode,
        scale=how.scale,
        pca=how.pca,
        test_size=how.test_size,
        sample=how.sample,
    )
    look = _look(saved.look)
    return Scene(saved.algorithm, source, preparation, _parameters(saved), saved.seed, look)


def _parameters(saved: layout.SavedScene) -> dict[str, Any]:
    """Those that were set, and those whose default has changed since."""
    algorithm = catalogue.find(saved.algorithm)
    moved = {
        name: value
        for name, value in _values(saved.defaults).items()
        if value != algorithm.parameter(name).default
    }
    return algorithm.checked(moved | _values(saved.parameters))


def _values(saved: dict[str, layout.Value]) -> dict[str, Any]:
    return {name[:60]: _value(value) for name, value in saved.items()}


def _value(value: Any, is_entry: bool = False) -> Any:
    """A list in a dict holds parameters' values. In any other list, "inf" is only a word."""
    if isinstance(value, dict):
        return {name: _value(inner, is_entry=True) for name, inner in value.items()}
    if isinstance(value, tuple) and is_entry:
        return tuple(map(_value, value))
    return math.inf if value == "inf" else value


def _look(saved: layout.SavedLook) -> Look:
    return Look(saved.stage, saved.axes, saved.limits, saved.attempt)
