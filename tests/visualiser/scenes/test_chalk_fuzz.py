"""Whatever a mangled file gets past the reader can be saved again, and runs or says why not."""

import copy
import json
import random
from functools import reduce
from itertools import islice
from operator import getitem
from pathlib import Path

import pytest

from algorithms import catalogue
from algorithms.core.messages import InputError, authored
from visualiser.playback.position import Position
from visualiser.scenes import chalk
from visualiser.scenes.lessons import LESSONS
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import Page, Scene
from visualiser.views import view_of
from visualiser.views.shared.view import Moment

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
FILES = [
    json.loads(data)
    for data in (
        (Path(__file__).parents[2] / "fixtures" / "version-1.chalk").read_bytes(),
        *(lesson.path.read_bytes() for lesson in LESSONS.values()),
        *(chalk.encode([Page(Scene.of_example(own))], "") for own in catalogue.everything()),
    )
]
NUMBERS = [0, 1, 2, 3, -1, 7, 40, 10**9, 2**64, 0.0, 0.5, 0.999, -0.5, 1e-12, 1e-300, 1e12, 1e100]
WORDS = ["", " ", "inf", "none", "{0}", "<b>", "x1", "あ", "\0", "seed", "a.b", *catalogue.MODULES]
ODD = [None, True, [], {}, [[]], [0], [[0, 0]], [1, 1], ["x1"], {"max_depth": [1]}, {"": None}]
LOOKS = {
    "stage": ["features", "components", "pairs", "table"],
    "axes": [[0, 0], [1, 0], [2, 3], [99, 0]],
    "limits": [[0, 1e-300, 0, 1e-300], [-1e150, 1e150, -1e150, 1e150], [0, 1, 0, 1]],
    "attempt": [[0], [0, 0], [-1, 1], [99, 0.5], [0.5, 0, 0], [0] * 4, [1e150] * 4, [1] * 9],
}
# A run that is longer than this is looked at as far as it has got, as the window does.
MOST_STEPS = 400


def places(value, above=()):
    inner = value.items() if isinstance(value, dict) else ()
    for key, item in enumerate(value) if isinstance(value, list) else inner:
        yield (*above, key)
        yield from places(item, (*above, key))


def change_anything(saved, scene, draw):
    whole = draw.choice([saved, scene, scene])
    *above, key = draw.choice(list(places(whole)))
    holder = reduce(getitem, above, whole)
    if draw.random() < 0.2:
        del holder[key]
    else:
        alike = {int: NUMBERS, float: NUMBERS, str: WORDS}.get(type(holder[key]), ODD)
        holder[key] = copy.deepcopy(draw.choice(draw.choice([alike, alike, ODD])))


def borrow(saved, scene, draw):
    """A part of another scene, which is well formed but may not fit this one."""
    other = draw.choice(draw.choice(FILES)["scenes"])
    key = draw.choice(list(other))
    scene[key] = copy.deepcopy(other[key])


def set_a_parameter(saved, scene, draw):
    parameter = draw.choice(catalogue.find(scene["algorithm"]).parameters)
    values = [*getattr(parameter, "options", NUMBERS), *getattr(parameter, "words", ())]
    value = draw.choice(draw.choice([values, values, values, ODD]))
    scene.setdefault(draw.choice(["parameters", "versus"]), {})[parameter.name] = value


def compare(saved, scene, draw):
    name, values = draw.choice(
        [
            *[("algorithm", list(catalogue.MODULES))] * 3,
            ("scale", ["standard", "minmax", None]),
            ("seed", NUMBERS),
            (draw.choice(["model_parameters.max_depth", "param_grid.max_depth"]), NUMBERS + ODD),
            (draw.choice(["algorithm", "scale", *WORDS]), ODD),
        ]
    )
    scene["versus"] = {name: draw.choice(values)}


def look_otherwise(saved, scene, draw):
    name = draw.choice(list(LOOKS))
    scene.setdefault("look", {})[name] = draw.choice(LOOKS[name])


def prepare_otherwise(saved, scene, draw):
    options = [("sample", 1), ("sample", 2), ("sample", 5), ("pca", 1), ("pca", 2)]
    options += [("test_size", 0.9), ("encode", "onehot"), ("scale", "minmax"), ("features", [])]
    scene.setdefault("preparation", {}).update([draw.choice(options)])


def teach_otherwise(saved, scene, draw):
    def address():
        return draw.choices([0, 1, 2, 3, -1, -2, 10**15, -(10**15)], k=draw.randint(1, 4))

    text = draw.choice(WORDS)
    poll = {"question": text, "choices": [text, text], "right": 1, "answer": text, "chart": text}
    scene |= {"step": address(), "stops": [address(), address()], "poll": poll}
    scene |= {"title": text, "notes": text, "chart": text}


def swap_the_algorithm(saved, scene, draw):
    scene |= {"algorithm": draw.choice(list(catalogue.MODULES)), "parameters": {}, "defaults": {}}


SOUND = [set_a_parameter, compare, look_otherwise, prepare_otherwise, teach_otherwise]
SOUND += [set_a_parameter, swap_the_algorithm]


def mangled(seed):
    draw = random.Random(seed)
    saved = copy.deepcopy(draw.choice(FILES))
    saved["scenes"] = [scene := draw.choice(saved["scenes"])]
    rough = draw.choices([borrow, change_anything], k=draw.choice([0, 0, 1, 2]))
    for change in draw.sample(SOUND, draw.randint(0 if rough else 1, 3)) + rough:
        change(saved, scene, draw)
    return json.dumps(saved).encode()


def if_quick(key, work):
    """Slow work stays in the background, and its chart is drawn without it."""
    pending = work()
    try:
        for _ in range(MOST_STEPS):
            next(pending)
    except StopIteration as stop:
        return stop.value
    return None


def play(page):
    loader = Loader()
    run = loader.run(page.scene)
    for _ in islice(run.record(), MOST_STEPS):
        pass
    for address in (page.address, *page.stops[:2], (-1,)) if len(run) else ():
        position = Position.nearest(run, address)
        assert str(position.step.title) and str(position.step.text)
        assert "nan" not in position.step.formula
        table = loader.table(page.scene)
        moment = Moment(page.scene, table, position, if_quick)
        view = view_of(moment)
        assert view.stage(moment)
        assert all(own.make(moment) for own in view.companions if own.when(moment))


def fate_of(data):
    try:
        pages = chalk.decode(data, "a.chalk")
    except InputError as refusal:
        assert str(refusal).startswith("a.chalk can't be opened. ")
        return "unopened"
    again = chalk.encode(pages, "b.chalk")
    assert chalk.encode(chalk.decode(again, "b.chalk"), "b.chalk") == again
    try:
        for page in pages:
            assert str(authored(page.title)) == page.title
            play(page)
    except InputError as refusal:
        assert str(refusal)
        return "refused"
    return "played"


@pytest.mark.parametrize("first", range(0, 120, 40))
def test_a_mangled_file_plays_or_is_refused_clearly(first):
    fates = {fate_of(mangled(seed)) for seed in range(first, first + 40)}
    assert fates == {"unopened", "refused", "played"}
