"""What the checks of the lessons' claims are written with.

A check is named by its page's title, and is given the page's scene as a `Trial`, or both scenes of
a comparison. It asserts what the page says in words, and returns the `Claims`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.core.scores import prediction_scores
from visualiser.scenes.lessons import LESSONS
from visualiser.scenes.loading import Loader
from visualiser.scenes.rival import rival_of

PAGES = {name: lesson.pages() for name, lesson in LESSONS.items()}
# The lectures come last, so a page that one of them reuses is here with its notes.
BY_TITLE = {page.title: page for pages in PAGES.values() for page in pages}
CHECKS = {}


@dataclass(frozen=True)
class Claims:
    """The choice that the run bears out, and each text's numbers in the English order."""

    right: str | None = None
    question: Sequence[float] = ()
    choices: Sequence[float] = ()
    answer: Sequence[float] = ()
    try_next: Sequence[float] = ()
    notes: Sequence[float] = ()
    titles: Sequence[float] = ()


def checks(*titles):
    def register(check):
        CHECKS.update(dict.fromkeys(titles, check))
        return check

    return register


def trials(title):
    return sides(BY_TITLE[title].scene)


def sides(scene):
    return [Trial(replace(scene, versus={})), *([Trial(rival_of(scene))] if scene.versus else [])]


def percent(share):
    return round(100 * share)


class Trial:
    """A scene, run to its end. `trial["eps"]` is a parameter."""

    def __init__(self, scene):
        self.scene, self.run = scene, Loader().run(scene).finish()
        self.result, self.state, self.data = self.run.result, self.run[-1].state, self.run.data
        self.X = self.data.X

    def __getitem__(self, name):
        return self.run.parameters[name]

    def given(self, **parameters):
        scene = self.scene
        for name, value in parameters.items():
            scene = scene.with_parameter(name, value)
        return Trial(scene)

    def prepared(self, **how):
        return Trial(replace(self.scene, preparation=replace(self.scene.preparation, **how)))

    def score(self, part, name=None):
        scores = list(prediction_scores(self.state).values())[part]
        return scores[name or ("mse" if self.data.task == "regression" else "accuracy")]

    @property
    def training(self):
        return self.score(0)

    @property
    def test(self):
        return self.score(1)

    @property
    def clusters(self):
        """By their letters, such as "AB CD"."""
        labels = self.result.labels_
        members = (np.flatnonzero(labels == label) for label in set(labels) - {-1})
        return " ".join(sorted("".join(map(self.data.letter, rows)) for rows in members))

    @property
    def sizes(self):
        labels = self.result.labels_
        return sorted(np.bincount(labels[labels >= 0]), reverse=True)
