import hashlib
import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms import catalogue
from algorithms.core.messages import InputError, msg
from algorithms.core.nested import ModelChoice, Nested, ParameterGrid
from algorithms.core.parameters import Choice, ChoiceOrPoints, Integer, Query, Switch
from algorithms.core.preparation import MAX_SEED, Preparation
from algorithms.core.table import Column, Table
from algorithms.core.transforms import ENCODINGS, SCALINGS
from visualiser.data.bundled import BUNDLED
from visualiser.data.generated import GENERATED
from visualiser.scenes import chalk
from visualiser.scenes.loading import Loader
from visualiser.scenes.rival import with_versus
from visualiser.scenes.scene import Look, Named, Own, Page, Poll, Scene

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "version-1.chalk"
WORDS = st.text(max_size=6) | st.sampled_from(["<b>x</b>", "{0}", "{text.x}", "$\\frac$", "inf"])
MODEST = st.floats(-100, 100, allow_subnormal=False).filter(lambda x: not 0 < abs(x) < 1e-6)


def reopened(*pages):
    return chalk.decode(chalk.encode(pages, "a.chalk"), "a.chalk")


def bits(table):
    columns = [(c.name, c.values.tobytes(), c.categories, str(c.doubt)) for c in table.columns]
    return repr((columns, table.target, table.task, [str(note) for note in table.notes]))


def outcome(scene):
    try:
        run = Loader().run(scene).finish()
    except InputError as error:
        return str(error.message)
    arrays = {name: np.asarray(value) for name, value in run.result.attributes().items()}
    results = {k: repr(own) if own.dtype == object else own.tobytes() for k, own in arrays.items()}
    steps = [(str(step.text), repr(step.objective)) for step in run]
    return repr(run.parameters), run.data.points.tobytes(), steps, results


@st.composite
def any_table(draw):
    rows, columns = draw(st.integers(0, 5)), []
    for name in draw(st.lists(WORDS, min_size=1, max_size=4, unique=True)):
        categories = tuple(draw(st.lists(WORDS | st.booleans(), max_size=3, unique=True)))
        codes = st.sampled_from([math.nan, *range(len(categories))])
        cell = codes if categories else st.floats(allow_infinity=False)
        values = np.array(draw(st.lists(cell, min_size=rows, max_size=rows)))
        doubt = draw(st.none() | WORDS.map(lambda word: msg("Odd: {word}", word=word)))
        # Every other cell of a longer array, as a column of a caller's matrix would be.
        columns.append(Column(name, np.repeat(values, 2)[::2], categories, doubt))
    target = draw(st.sampled_from([None, columns[0].name]))
    task = draw(st.sampled_from([None, "classification", "regression"]))
    notes = tuple(msg("{word}", word=word) for word in draw(st.lists(WORDS, max_size=2)))
    return Table(tuple(columns), target, task, notes)


@st.composite
def own_source(draw):
    x = draw(st.lists(MODEST, min_size=12, max_size=12))
    columns = (
        Column("x", np.array([math.nan, -0.0, *x])),
        Column("{0}", np.random.default_rng(draw(st.integers(0, 9))).normal(size=14)),
        Column.of_text("y", ["b", "a"] * 7, ("b", "a")),
    )
    return Own(draw(WORDS), Table(columns, "y"), draw(WORDS))


def values_of(parameter):
    if parameter.name == "liked":
        return st.none() | st.lists(st.integers(0, 9), max_size=2).map(tuple)
    if isinstance(parameter, Switch):
        return st.booleans()
    if isinstance(parameter, Nested):
        depths = [1, None] if isinstance(parameter, ParameterGrid) else 2
        return st.just({"max_depth": depths})
    if isinstance(parameter, ModelChoice):
        return st.sampled_from(["tree", "naive-bayes"])
    if isinstance(parameter, Query):
        return st.none() | st.text(max_size=9) | st.tuples(st.tuples(MODEST, MODEST))
    if isinstance(parameter, ChoiceOrPoints):
        return st.sampled_from(list(parameter.options)) | st.tuples(
            *[st.tuples(MODEST, MODEST)] * 3
        )
    if isinstance(parameter, Choice):
        return st.sampled_from(list(parameter.options))
    numbers = st.integers(2, 4) if isinstance(parameter, Integer) else st.floats(0.01, 1)
    if not isinstance(parameter, Integer):
        numbers |= st.sampled_from([1, 1.0])
    return numbers | st.sampled_from(list(parameter.words.values())) if parameter.words else numbers


@st.composite
def any_page(draw, algorithm):
    generated = st.builds(
        Named, st.sampled_from(list(GENERATED)), st.integers(8, 20), st.none() | st.floats(0.1, 1)
    )
    source = draw(own_source() | generated | st.sampled_from(list(BUNDLED)).map(Named))
    how = Preparation(
        encode=draw(st.sampled_from([None, *ENCODINGS])),
        scale=draw(st.sampled_from(list(SCALINGS))),
        pca=draw(st.sampled_from([None, 1])),
        test_size=draw(st.sampled_from([0.0, 0.1 + 0.2])),
        sample=draw(st.integers(10, 20)),
    )
    optional = {parameter.name: values_of(parameter) for parameter in algorithm.parameters}
    parameters = draw(st.fixed_dictionaries({}, optional=optional))
    if "max_iter" in optional:
        # A hard margin between mixed classes would go on for long.
        parameters.setdefault("max_iter", 30)
    look = Look(
        draw(st.sampled_from(["features", "components", "pairs", "table"])),
        draw(st.tuples(st.integers(0, 9), st.integers(0, 9))),
        draw(st.sampled_from([None, (-0.1, 1 / 3, 1e-9, 1e9)])),
        tuple(draw(st.lists(MODEST, max_size=4))),
    )
    seed = draw(st.integers(0, MAX_SEED))
    scene = Scene(algorithm.id, source, how, algorithm.checked(parameters), seed, look)
    return Page(scene, tuple(draw(st.lists(st.integers(-1, 99), min_size=1, max_size=3))))


@pytest.mark.parametrize("algorithm", catalogue.everything(), ids=lambda algorithm: algorithm.id)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_any_scene_saved_and_opened_gives_the_same_run_bit_for_bit(algorithm, data):
    page = data.draw(any_page(algorithm))
    (again,) = reopened(page)
    source = again.scene.source
    assert outcome(again.scene) == outcome(page.scene)
    if isinstance(page.scene.source, Own):
        assert (source.title, source.credit) == (page.scene.source.title, page.scene.source.credit)
        page = replace(page, scene=replace(page.scene, source=source))
    # By repr, which tells 1 from 1.0.
    assert repr(again) == repr(page)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(any_table())
def test_any_table_comes_back_bit_for_bit_whether_or_not_it_can_be_run(table):
    (again,) = reopened(Page(Scene("svm", Own("t", table))))
    assert bits(again.scene.source.table) == bits(table)


@st.composite
def any_poll(draw):
    choices = tuple(draw(st.lists(WORDS, min_size=2, max_size=4)))
    right = draw(st.integers(0, len(choices) - 1))
    return Poll(draw(WORDS), choices, right, draw(WORDS), draw(WORDS))


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(
    st.builds(
        Page,
        st.just(Scene("svm", Named("iris"))),
        title=WORDS,
        notes=st.text(),
        stops=st.lists(st.lists(st.integers(-9, 99), min_size=1).map(tuple)).map(tuple),
        chart=WORDS,
        poll=st.none() | any_poll(),
    )
)
def test_a_pages_words_stops_and_poll_come_back_as_they_were(page):
    assert reopened(page) == [page]


@pytest.mark.parametrize(
    ("algorithm", "versus"),
    [
        ("kmeans", {"seed": 3, "scale": "minmax"}),
        ("kmeans", {"init": [[0, 1], [2, 3], [4, 5.5]]}),
        ("kmeans", {"algorithm": "dbscan", "eps": 1.0}),
        ("svm", {"C": math.inf}),
        ("tree", {"max_depth": None}),
        ("cross-validation", {"model_parameters.max_depth": 1}),
    ],
)
def test_a_comparison_comes_back_with_the_same_second_run(algorithm, versus):
    page = Page(with_versus(Scene(algorithm, Named("blobs", 20)), versus))
    assert repr(reopened(page)) == repr([page])


def test_scenes_that_share_a_table_store_it_once_and_share_it_again():
    own = Own("t", BUNDLED["iris"].load())
    sources = [own, own, Own("renamed", own.table), Named("xor"), Named("xor"), Named("iris")]
    pages = [Page(Scene("tree", source)) for source in sources]
    assert len(json.loads(chalk.encode(pages, "a.chalk"))["tables"]) == 2
    first, second, third, *_ = (page.scene.source for page in reopened(*pages))
    assert first is second and third.table is first.table and third.title == "renamed"


def test_numpys_own_numbers_and_a_broken_file_name_can_be_saved():
    look = Look(axes=(np.int64(1), 0), limits=tuple(np.arange(4.0)))
    source = Own("caf\udce9.csv", BUNDLED["iris"].load())
    (page,) = reopened(Page(Scene("svm", source, seed=np.uint32(3), look=look), (np.intp(2),)))
    assert (page.scene.look, page.scene.seed, page.address) == (look, 3, (2,))
    assert page.scene.source.title == "caf?.csv"


def test_a_generator_that_has_changed_gives_way_to_the_saved_rows(monkeypatch):
    scene = Scene("kmeans", Named("blobs", 30), seed=4)
    before, data = outcome(scene), chalk.encode([Page(scene)], "a.chalk")
    monkeypatch.setitem(GENERATED, "blobs", replace(GENERATED["blobs"], noise=2.0))
    (page,) = chalk.decode(data, "a.chalk")
    assert outcome(page.scene) == before != outcome(scene)
    assert "saved ones are used" in str(page.scene.source.table.notes[-1])


def test_a_default_that_has_changed_gives_way_to_the_saved_one():
    saved = json.loads(chalk.encode([Page(Scene("kmeans", Named("iris")))], "a.chalk"))
    saved["scenes"][0]["defaults"]["n_clusters"] += 4
    (page,) = chalk.decode(json.dumps(saved).encode(), "a.chalk")
    assert page.scene.parameters == {"n_clusters": saved["scenes"][0]["defaults"]["n_clusters"]}


def test_the_bundled_data_that_saved_files_name_never_changes():
    """A corrected data set needs a new id."""
    released = {
        "iris": "9d28f4bfc5fe",
        "wine": "96be301dac3d",
        "breast-cancer": "2089e9ec9788",
        "diabetes": "9de95d1793a9",
        "penguins": "1374e504a38e",
        "tips": "4eb907ac4664",
        "faithful": "ce269cfbce6e",
    }
    for name, digest in released.items():
        table = BUNDLED[name].load()
        columns = [(c.name, c.categories, c.values.tolist()) for c in table.columns]
        whole = repr((table.target, table.task, columns)).encode()
        assert hashlib.sha256(whole).hexdigest().startswith(digest), name


def test_a_file_of_version_1_opens_whole():
    """Never save this fixture again: it stands for the files that users hold."""
    pages = chalk.read(VERSION_1)
    kmeans, svm, tree, dbscan, ward, painted, compared = (page.scene for page in pages)
    assert [page.address for page in pages[:3]] == [(2, 1), (-1,), (0,)]

    table = kmeans.source.table
    assert (kmeans.source.title, kmeans.source.credit) == ("shop.csv", "Made up for this test")
    assert (table.names[1], table.target, table.task) == ("幅 {0}", "sold", "classification")
    assert repr(table.column("length").values.tolist()) == "[-0.0, 0.1, nan, 4.0, 5.0, 6.5]"
    assert table.column("size").categories == ("small", "large")
    assert repr(table.column("sold").categories) == "(False, True)"
    assert "12,5O" in str(table.column("price").doubt) and "title line" in str(table.notes[0])
    assert kmeans.look == Look("features", (1, 0), (-1, 7, 0, 10))
    assert Loader().run(kmeans).result.labels_.tolist() == [0, 0, 1, 1, 1]

    assert (svm.parameters["C"], svm.look.attempt) == (math.inf, (0.5, -2))
    assert Loader().run(svm).result.support_.tolist() == [1, 2]
    assert Loader().run(tree).result.feature_importances_[0] == pytest.approx(0.87823592)
    moons = Loader().table(dbscan)
    assert moons.columns[0].values[:2].tolist() == [-0.3104795854981112, 1.2418062670106933]
    assert (ward.preparation, ward.seed) == (Preparation(scale="standard", pca=2, sample=30), 3)
    assert len(painted.source.table) == 0

    poll = Poll("Which is wider?", ("Left", "Right"), 1, "The right.", "Lower C.")
    words = "余白 {0}", "Ask first.\nThen play."
    assert pages[-1] == Page(compared, (1,), *words, ((1, 0), (-1,)), "Scores", poll)
    assert compared.versus == {"scale": "standard", "C": math.inf}
    assert all(page.is_plain and not page.scene.versus for page in pages[:-1])
