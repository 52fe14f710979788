"""Naive Bayes and k-modes at the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from sklearn.naive_bayes import GaussianNB

from tests.visualiser.window.user import example, place, scene_of, two_groups, within
from visualiser.cli.options import pages_for
from visualiser.figures.figure import Cell
from visualiser.figures.marks import Field
from visualiser.scenes import chalk
from visualiser.scenes.scene import Named, Page


def working(user):
    return user.workspace.moment.state.working


def test_dragging_the_query_moves_its_posterior_and_undo_takes_it_back(start):
    user = start("naive-bayes", -1)
    before, to = working(user).beliefs[-1], (38, 185)
    user.drag(user.stage, place(user.frame, *user.data.X.mean(axis=0)), place(user.frame, *to))
    [query] = user.parameters["query"]
    assert query == pytest.approx(to, abs=0.3) and user.is_at_end
    expected = GaussianNB().fit(user.data.X, user.data.y).predict_proba([query])[0]
    assert working(user).beliefs[-1] == pytest.approx(expected)
    user.keys("Ctrl+Z").settle()
    assert np.array_equal(working(user).beliefs[-1], before)


def test_a_drag_off_the_plot_keeps_the_step_and_the_query_in_reach(start):
    user = start("naive-bayes", 5)
    query = place(user.frame, *user.data.X.mean(axis=0))
    user.drag(user.stage, query, within(user.frame, 1.04, 0.5))
    assert user.address == (5,) and not user.note
    assert user.frame.x_low <= user.parameters["query"][0][0] <= user.frame.x_high


def test_the_field_is_what_scikit_learn_predicts(start):
    user = start("naive-bayes", -1)
    [field] = [mark for mark in user.stage.figure.marks if isinstance(mark, Field)]
    xs, ys = np.linspace(30, 60, 20), np.linspace(170, 235, 15)
    grid = np.column_stack([own.ravel() for own in np.meshgrid(xs, ys)])
    expected = GaussianNB().fit(user.data.X, user.data.y).predict(grid)
    assert np.array_equal(field.shade(xs, ys).which.ravel(), expected)


def test_each_word_typed_joins_the_odds_and_stays_for_the_other_word_variant(start):
    user = start(example("naive-bayes", 1)).push("Type a message")
    box = user.workspace.stage.prompt
    user.click(box)
    box.selectAll()
    QTest.keyClicks(box, "meeting notes ")
    assert working(user.settle()).leader() == 0
    QTest.keyClicks(box, "win a free prize prize")
    assert working(user.settle()).leader() == 1 and user.is_at_end
    assert box.text() == "meeting notes win a free prize prize"
    assert [str(name) for _, name in user.stage.figure.y.ticks][1:3] == ["“meeting”", "“notes”"]
    assert user.keys("Return").push("Bernoulli").parameters["query"] == box.text()
    assert user.push("Gaussian").parameters["query"] is None


@pytest.mark.parametrize("button", ["multinomial", "Bernoulli"])
@pytest.mark.parametrize("number", [0, 4])
def test_a_word_variant_on_measurements_names_the_spam_example(start, button, number):
    assert "Spam: counts" in start(example("naive-bayes", number)).push(button).note


@pytest.mark.parametrize("variant", ["multinomial", "bernoulli", "categorical"])
def test_every_step_of_a_counting_variant_paints_with_many_classes_and_features(start, variant):
    X = np.abs(two_groups(40, 20)[0]).round()
    user = start(scene_of("naive-bayes", X, np.arange(40) % 5, variant=variant, test_size=0.2))
    for index in range(user.window.step_count):
        assert user.go(index).sees(user.stage).std() > 0


@pytest.mark.parametrize(
    ("variant", "data"),
    [
        ("gaussian", "penguins"),
        ("multinomial", "spam"),
        ("bernoulli", "spam"),
        ("categorical", "picnics"),
    ],
)
def test_a_variant_set_on_the_command_line_opens_on_data_that_suits_it(variant, data):
    settings = (f"variant={variant}",)
    [page], _ = pages_for("naive-bayes", None, settings=settings)
    assert (page.scene.source, page.scene.parameters["variant"]) == (Named(data), variant)
    [page], _ = pages_for("naive-bayes", None, settings=settings, data="iris")
    assert (page.scene.source, page.scene.parameters) == (Named("iris"), {"variant": variant})


@pytest.mark.parametrize("query", ["inf", "free 1", ["sunny", 3]])
def test_a_query_is_saved_with_its_scene(query, tmp_path):
    scene = example("naive-bayes", 3).with_parameter("query", query)
    chalk.write(tmp_path / "a.chalk", [Page(scene)])
    assert chalk.read(tmp_path / "a.chalk")[0].scene == scene


def test_the_kmodes_table_has_each_row_under_its_mode_with_a_mark_for_each_mismatch(start):
    user = start("kmodes")
    for index in range(2, user.window.step_count):
        [sheet], marked = user.go(index).stage.figure.cells, 0
        for line in map(sheet.line, range(sheet.length)):
            texts = [str(own.text if isinstance(own, Cell) else own) for own in line]
            cells = [text.lstrip("≠→ ") for text in texts[1:-1]]
            if texts[0].startswith("mode"):
                mode = cells
            differs = [own != other for own, other in zip(cells, mode, strict=True)]
            assert [text.startswith("≠") for text in texts[1:-1]] == differs
            marked += sum(differs)
        assert marked == user.window.run[index].objective


def test_a_click_on_a_line_of_the_kmodes_table_asks_about_that_row(start):
    user = start("kmodes", -1)
    left, top, right, bottom = user.stage.picture.hotspots[0].edges[2]
    user.click(user.stage, QPointF((left + right) / 2, (top + bottom) / 2)).settle()
    assert user.data.letter(user.workspace.moment.selected) == "D"
