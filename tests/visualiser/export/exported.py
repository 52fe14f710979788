"""Scenes and hostile text for the tests of the script and of the rows."""

import numpy as np
from hypothesis import strategies as st

from algorithms import catalogue
from algorithms.core.preparation import Preparation
from algorithms.core.table import Column, Table
from visualiser.scenes.comparison import Comparison
from visualiser.scenes.loading import Loader
from visualiser.scenes.rival import rival_of
from visualiser.scenes.scene import Named, Own, Scene

EXAMPLES = {
    f"{algorithm.id}-{place}": Scene.of_example(algorithm, example)
    for algorithm in catalogue.everything()
    for place, example in enumerate(algorithm.examples)
}
HOSTILE = (
    *("</script><b>", '"); import os #', "=1+1", "'''\"\"\"", "a\nraise SystemExit\r\n", "end\\"),
    *("{0} {name}", "coding: utf-16", "\t@SUM(A1)", "-2+3", "a;=1+1", "＝1+1", "価格 ²\u2028é"),
)
TEXTS = st.lists(st.sampled_from(HOSTILE) | st.text(max_size=4), min_size=1, max_size=3).map(
    "".join
)


def scene_of(algorithm_id, data, parameters=None, seed=0, **preparation):
    source = Named(data) if isinstance(data, str) else data
    values = catalogue.find(algorithm_id).checked(parameters or {})
    return Scene(algorithm_id, source, Preparation(**preparation), values, seed)


def finished(scene):
    """The scene, its table and its run, as the exports take them."""
    run = Loader().run(scene)
    if scene.versus:
        run = Comparison(run, Loader().run(rival_of(scene)), ("one", "other"))
    return scene, Loader().table(scene), run.finish()


def named_with(words):
    """A tree on a table in which these three name the file, the columns and their categories."""
    first, second, third = words
    columns = (
        Column(first, np.arange(12.0) - 6),
        Column.of_text(second, list(words) * 4),
        Column.of_text(third, [first] * 5 + [third] * 7),
    )
    source = Own(first, Table(columns), credit=second)
    return scene_of("tree", source, features=(first, second), target=third, encode="onehot")
