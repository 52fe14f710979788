"""What became of a scene's rows, in words. Nothing is left out or sampled unseen."""

from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message, msg, plural
from visualiser.scenes.rival import SCALING_NAMES
from visualiser.scenes.scene import Scene


def rows_summary(scene: Scene, data: Dataset) -> str:
    how, rows = scene.preparation, len(data.points)
    facts: list[Message] = [
        plural("{n} row", "{n} rows", rows)
        if how.sample != rows
        else plural("a sample of {n} row", "a sample of {n} rows", rows),
        plural("{n} feature", "{n} features", len(data.features)),
    ]
    if how.scale != "none":
        facts.append(SCALING_NAMES[how.scale])
    if data.test_rows:
        facts.append(msg("{n} held out", n=data.test_rows))
    if left_out := data.rows_left_out:
        facts.insert(1, plural("{n} with a gap left out", "{n} with gaps left out", left_out))
    return " · ".join(map(str, facts))
