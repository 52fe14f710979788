from functools import cache

from algorithms import catalogue
from visualiser.playback.position import Position
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import Scene


@cache
def opening_run(topic):
    return Loader().run_or_wait(Scene.of_example(catalogue.find(topic))).finish()


def each_kind_of_step(topic):
    run = opening_run(topic)
    return list({type(step): Position(run, index) for index, step in enumerate(run)}.values())
