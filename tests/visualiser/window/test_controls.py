"""Sliders, boxes, choices, the dice and undo."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

import algorithms
from algorithms import catalogue
from tests.visualiser.window.user import ALGORITHMS, example, scene_of, two_groups
from visualiser.panels.controls import NumberControl


def along(slider, share):
    return QPointF(2 + share * (slider.width() - 4), slider.height() / 2)


def test_a_slider_acts_while_dragged_and_the_drag_is_one_undo(start):
    user = start("kmeans", -1)
    scene, control, seen = user.scene, user.control("n_clusters"), []
    slider = control.slider
    user.press(slider, along(slider, 0.4))
    for share in (0.5, 0.7, 1.0):
        user.move(slider, along(slider, share)).settle()
        seen.append(len(user.workspace.moment.state.centres))
        assert user.is_at_end and control.box.text() == str(seen[-1])
    user.release(slider, along(slider, 1)).settle()
    assert seen == sorted(set(seen)) and user.scene.seed == scene.seed
    assert user.keys("Ctrl+Z").settle().scene == scene
    assert control.box.text() == str(user.parameters["n_clusters"])
    assert user.keys("Ctrl+Y").settle().parameters["n_clusters"] == seen[-1]


def test_a_hurried_drag_of_a_slow_run_ends_on_the_last_value(start):
    user = start(scene_of("gradient-boosting", *two_groups(300), n_estimators=5), -1)
    control = user.control("n_estimators")
    user.press(control.slider, along(control.slider, 0.5))
    for share in (0.6, 0.4, 0.7, 0.3):
        user.move(control.slider, along(control.slider, share))
    user.release(control.slider, along(control.slider, 0.3)).settle()
    assert 45 < user.parameters["n_estimators"] < 75 and user.is_at_end
    assert control.box.text() == str(user.parameters["n_estimators"])
    assert user.keys("Ctrl+Z").settle().parameters["n_estimators"] == 5


@pytest.mark.parametrize("address", [(3,), (2, 5)])
def test_a_slider_keeps_your_step(start, address):
    user = start("kmeans", *address)
    slider = user.control("n_clusters").slider
    user.drag(slider, along(slider, 0.5), along(slider, 0.7))
    assert user.address == address and user.parameters["n_clusters"] > 5


def test_at_the_start_a_slider_previews_the_result_for_as_long_as_it_is_held(start):
    user = start("kmeans")
    slider = user.control("n_clusters").slider
    assert user.press(slider, along(slider, 0.5)).settle().is_at_end
    assert user.move(slider, along(slider, 0.7)).settle().is_at_end
    assert user.release(slider, along(slider, 0.7)).settle().address == (0,)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_both_ends_of_every_slider_and_every_choice_can_be_shown(start, algorithm):
    user = start(algorithm, -1)
    parameters = user.workspace.sidebar.parameters
    if parameters.more.isVisible():
        parameters.more.click()
    for name in parameters.controls:
        scene, control = user.scene, user.settle().control(name)
        if isinstance(control, NumberControl) and control.isEnabled() and control.isVisible():
            slider = control.slider
            ends = (0, 1) if slider.value() == slider.minimum() else (1, 0)
            user.drag(slider, *(along(slider, end) for end in ends))
            assert user.scene != scene and not user.note, name
            user.keys("Ctrl+Z").settle()
        for button in getattr(control, "buttons", {}).values():
            if button.isVisible():
                user.settle().control(name)
                user.click(button).settle()
                caution = scene.algorithm.caution(user.data, user.parameters)
                is_refused = user.note not in ("", str(caution))
                assert button.isChecked() != is_refused, (name, button.text())
                user.window.editor.change(scene)
        assert user.settle().is_at_end


@pytest.mark.parametrize(
    ("algorithm", "name", "text", "value"),
    [
        ("kmeans", "n_clusters", "25", 25),
        ("dbscan", "eps", "1e3", 1000),
        ("svm", "C", "inf", np.inf),
        ("tree", "max_depth", "null", None),
    ],
)
def test_a_box_takes_values_past_the_slider_and_gives_the_keys_back(
    start, algorithm, name, text, value
):
    user = start(algorithm)
    user.type(user.control(name).box, text)
    assert (user.parameters[name], user.note) == (value, "")
    assert user.keys("End").is_at_end


@pytest.mark.parametrize("text", ["0", "many", "2.5", "99999", "nan", "[1]", " "])
def test_a_bad_value_is_a_note_and_the_window_stays_usable(start, text):
    user = start("kmeans", 2)
    scene, box = user.scene, user.control("n_clusters").box
    before = box.text()
    user.type(box, text)
    assert "n_clusters" in user.note and (user.scene, box.text()) == (scene, before)
    assert user.keys("Right").address == (3,)
    assert user.type(box, "4").note == "" and user.parameters["n_clusters"] == 4


def test_escape_in_a_box_gives_the_keys_back(start):
    user = start("kmeans")
    user.click(user.control("n_clusters").box)
    assert user.keys("Esc", "Right").address == (1,)


def test_a_click_on_the_timeline_takes_the_keys_back_from_a_box(start):
    user = start("kmeans")
    user.click(user.control("n_clusters").box).click(user.workspace.transport.timeline)
    assert user.keys("Home").address == (0,)


def test_a_slider_shows_its_value_in_a_box_that_was_left_half_typed(start):
    user = start("kmeans", -1)
    control = user.control("n_clusters")
    user.click(control.box).keys("Backspace")
    user.drag(control.slider, along(control.slider, 0.5), along(control.slider, 0.7))
    assert control.box.text() == str(user.parameters["n_clusters"])


def test_a_slider_that_does_not_apply_is_disabled_until_it_does(start):
    user = start(scene_of("svm", *two_groups(), kernel="linear"))
    assert not user.control("gamma").isEnabled()
    user.click(user.control("kernel").buttons["rbf"]).settle()
    assert user.control("gamma").isEnabled() and user.control("gamma").slider.isVisible()


def test_a_refused_choice_is_not_left_looking_chosen(start):
    user = start(example("agglomerative").with_parameter("linkage", "ward"))
    buttons = user.control("metric").buttons
    user.click(buttons["cosine"])
    assert "ward" in user.note.lower()
    assert [name for name, own in buttons.items() if own.isChecked()] == ["euclidean"]


def test_the_dice_draws_a_new_seed_and_undo_brings_back_the_very_picture(start):
    user = start("kmeans", 1)
    seed, picture = user.scene.seed, user.sees(user.stage)
    user.keys("R").settle()
    assert user.scene.seed != seed and not np.array_equal(user.sees(user.stage), picture)
    assert np.array_equal(user.keys("Ctrl+Z").settle().sees(user.stage), picture)


def test_undo_and_redo_cover_every_kind_of_change(start):
    user = start("kmeans")
    bar, scenes = user.window.top_bar, [user.scene]
    changes = (
        lambda: user.type(user.control("n_clusters").box, "4"),
        lambda: user.choose(bar.data_button, "Iris"),
        lambda: user.choose(user.workspace.stage.stage_button, "Pair plot"),
        lambda: user.choose(bar.algorithm_button, str(catalogue.find("tree").title)),
        lambda: user.click(user.workspace.sidebar.examples[1][1]),
    )
    for change in changes:
        assert change().settle().scene not in scenes
        scenes.append(user.scene)
    for key, expected in (("Ctrl+Z", scenes[-2::-1]), ("Ctrl+Shift+Z", scenes[1:])):
        for scene in expected:
            assert user.keys(key).settle().workspace.moment.scene == scene


def test_a_change_of_value_or_data_during_play_shows_the_new_run(start):
    user = start("agglomerative", 3).keys("+", "Space")
    user.click(user.control("linkage").buttons["single"]).settle()
    assert user.window.player.is_playing and user.parameters["linkage"] == "single"
    user.choose(user.window.top_bar.data_button, "Iris")
    user.keys(*["+"] * 9, "Space").until(lambda: user.is_at_end)
    run = algorithms.trace("agglomerative", user.data.X, linkage="single")
    assert (len(user.data.X), user.window.step_count) == (150, len(run))


def test_a_run_that_fails_is_explained_and_the_window_stays_usable(start):
    points, _ = two_groups()
    user = start(scene_of("svm", points, np.arange(20) // 2 % 2, kernel="linear"), -1)
    user.type(user.control("C").box, "inf")
    assert "finite C" in user.note + user.workspace.caption.text
    user.type(user.control("C").box, "2")
    assert user.keys("End").is_at_end and not user.note


def test_a_choice_stays_chosen_however_often_it_is_clicked(start):
    user = start("svm")
    button = user.control("kernel").buttons["rbf"]
    for _ in range(3):
        assert user.click(button).settle().parameters["kernel"] == "rbf" and button.isChecked()


def test_what_is_typed_after_a_click_takes_the_place_of_a_word(start):
    user = start("forest")
    box = user.control("max_depth").box
    assert box.text() == "none"
    QTest.keyClicks(user.click(box).settle().window.focusWidget(), "2")
    assert user.keys("Return").settle().parameters["max_depth"] == 2
