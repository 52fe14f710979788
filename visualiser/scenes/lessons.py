"""The lessons and lectures that come with the app. docs/lessons.md says how to write one."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from algorithms.core.messages import Message, msg
from visualiser.assets import ASSETS
from visualiser.scenes.scene import Page


@dataclass(frozen=True)
class Lesson:
    id: str
    # It is read before the question is put, so it must not give the answer.
    title: Message
    topic: Message
    is_lecture: bool = False

    @property
    def path(self) -> Path:
        return ASSETS / "lessons" / f"{self.id}.chalk"

    def pages(self) -> list[Page]:
        # The gallery lists lessons at start-up, which must not wait for the reader.
        from visualiser.scenes import chalk

        return chalk.read(self.path)


_TOPICS = (
    (
        msg("Clustering"),
        {
            "labels-or-none": msg("Will clustering find the classes?"),
            "best-answer": msg("Does k-means find the best answer?"),
            "lower-inertia": msg("Is lower inertia a better K?"),
            "units": msg("Do the units matter?"),
            "dummies": msg("Can k-means cluster categories?"),
            "round-clusters": msg("What shapes can k-means find?"),
            "cluster-width": msg("Does ε limit a cluster's width?"),
            "row-order": msg("Does DBSCAN mind the row order?"),
            "linkage": msg("Is the linkage a detail?"),
            "merge-heights": msg("Do merge heights always rise?"),
            "nesting": msg("Do the best clusters nest?"),
            "shape-or-level": msg("Which rows are alike?"),
        },
    ),
    (
        msg("Trees and ensembles"),
        {
            "purest-child": msg("Does the purest child win?"),
            "no-gain": msg("Is a split with no gain useless?"),
            "greedy-split": msg("Can a tree's choices be trusted?"),
            "deep-tree": msg("Is a deeper tree a better tree?"),
            "bag-or-boost": msg("How do bagging and boosting differ?"),
            "easy-points": msg("Does AdaBoost drop the easy points?"),
            "trend": msg("Does boosting learn the trend?"),
        },
    ),
    (
        msg("Support vector machines"),
        {
            "support-vectors": msg("Where do support vectors lie?"),
            "one-outlier": msg("What can one outlier do to a margin?"),
            "who-needs-scaling": msg("Which models need scaled features?"),
            "made-feature": msg("Can a line separate circles?"),
        },
    ),
    (
        msg("Data and evidence"),
        {
            "standardising": msg("Does standardising make data normal?"),
            "pca-or-regression": msg("Is PCA the same as regression?"),
            "copied-feature": msg("Are more features more evidence?"),
            "accuracy": msg("Is high accuracy a good model?"),
            "more-data": msg("Is more data always better?"),
        },
    ),
)
_LECTURES = {
    "clustering-lecture": msg("Clustering"),
    "trees-lecture": msg("From trees to boosting"),
    "svm-lecture": msg("Support vector machines"),
}

LESSONS: Mapping[str, Lesson] = {
    **{
        name: Lesson(name, title, topic)
        for topic, titles in _TOPICS
        for name, title in titles.items()
    },
    **{name: Lesson(name, title, msg("Lectures"), True) for name, title in _LECTURES.items()},
}
