"""Stepping, playing and presenting."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import qGray
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QDialog, QLabel, QLineEdit

from tests.visualiser.window.user import ALGORITHMS, example
from visualiser.panels.canvas import Canvas
from visualiser.panels.pseudocode import Pseudocode
from visualiser.panels.timeline import BELOW, TRACK
from visualiser.theme import PALETTES


def test_arrows_home_and_end_step_and_stop_at_the_ends(start):
    user = start("kmeans")
    last = user.window.step_count - 1
    presses = ("Left", "Right", "Right", "Left", "End", "Right", "Left", "Home")
    seen = [user.keys(key).address[0] for key in presses]
    assert seen == [0, 1, 2, 1, last, last, last - 1, 0]


def test_down_and_up_step_into_and_out_and_the_breadcrumb_follows(start):
    user = start("kmeans", 2)
    caption = user.workspace.caption
    assert user.keys("Down", "Right").address == (2, 1)
    assert len(caption.crumbs) == 2 and "2 of" in caption.crumbs[1]
    assert caption.text == str(user.window.run[2].inside[1].text)
    assert user.keys("Up").address == (2,) and len(caption.crumbs) == 1
    assert user.keys("Right").address == (3,)
    user.keys("Down").settle().click(caption, QPointF(35, 12))
    assert user.address == (3,)


def test_past_the_last_finer_step_right_goes_on_into_the_next_parent(start):
    user = start("kmeans", 2, -1)
    before = user.address
    assert user.keys("Right").address == (3, 0)
    assert user.keys("Left").address == before


def test_the_transport_buttons_do_what_the_keys_do(start):
    user = start("kmeans")
    buttons = user.workspace.transport.buttons
    names = ("next", "next", "into", "out", "previous", "start")
    seen = [user.click(buttons[name]).address for name in names]
    assert seen == [(1,), (2,), (2, 0), (2,), (1,), (0,)]
    assert user.click(buttons["end"]).is_at_end


def test_space_plays_to_the_end_and_then_from_the_start_again(start):
    user = start("kmeans")
    player = user.window.player
    assert user.keys(*["-"] * 9).window.player.speed == 0.25
    assert user.keys(*["+"] * 12).window.player.speed >= 200
    user.keys("Space").until(lambda: user.is_at_end)
    assert not player.is_playing
    user.keys(*["-"] * 9, "Space")
    assert player.is_playing and user.address == (0,)
    assert not user.keys("Space").window.player.is_playing


def test_play_stays_at_the_depth_that_it_began_at(start):
    user, seen = start("kmeans", 2, -3), []
    user.window.player.moved.connect(lambda: seen.append(user.address))
    user.keys("+", "+", "+", "+", "Space").until(lambda: user.address > (3,))
    assert {len(address) for address in seen} == {2} and seen == sorted(seen)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_clicker_gets_through_the_opening_example_in_fifteen_presses_and_back(start, algorithm):
    user = start(algorithm)
    stops = [user.address]
    while not user.is_at_end:
        user.key_moment("PgDown")
        stops.append(user.address)
    assert 3 <= len(stops) - 1 <= 15, stops
    for stop in stops[-2:-5:-1]:
        user.key_moment("PgUp")
        assert user.address == stop


def test_keys_work_wherever_the_focus_is_except_in_a_box(start):
    user = start("kmeans", 3)
    for _ in range(25):
        focused = user.keys("Tab").window.focusWidget()
        if not isinstance(focused, QLineEdit):
            assert user.keys("Right").address == (4,), focused
            assert user.keys("Left").address == (3,), focused
    scene = user.scene
    user.click(user.control("n_clusters").box)
    user.keys("Left", "Right", "Home", "End", "Space", "R", "G", "-")
    assert (user.address, user.scene, user.window.player.speed) == ((3,), scene, 1)
    assert user.workspace.isVisible() and not user.window.player.is_playing


def test_a_step_is_animated_unless_motion_is_turned_off_and_input_does_not_wait(start):
    user = start("kmeans")
    user.window.commands["next"].trigger()
    assert user.stage.is_moving
    assert user.keys("Right", "Right").address == (3,)
    user.choose(user.window.top_bar.menu_button, "Animate")
    user = start("kmeans")
    user.window.commands["next"].trigger()
    assert not user.stage.is_moving


def test_the_timeline_can_be_clicked_and_scrubbed_past_its_ends(start):
    user = start("kmeans")
    timeline, count = user.workspace.transport.timeline, user.window.step_count

    def at(index, count=count, track=TRACK):
        return QPointF(timeline.x_of(index, count), user.window.skin.theme.px(track))

    assert user.click(timeline, at(3)).address == (3,)
    assert user.press(timeline, at(1)).move(timeline, at(4)).address == (4,)
    assert user.move(timeline, at(count + 9)).is_at_end
    assert user.move(timeline, at(-9)).release(timeline, at(-9)).address == (0,)
    assert user.move(timeline, at(2)).address == (0,)
    finer = len(user.window.run[2].inside)
    assert user.go(2, 0).click(timeline, at(finer - 1, finer, BELOW)).address == (2, finer - 1)


def test_f5_presents_at_the_same_step_and_escape_puts_everything_back(start):
    user = start("agglomerative", 4)
    window, workspace, before = user.window, user.workspace, user.sees()
    user.keys("F5").settle()
    assert window.isFullScreen() and not workspace.sidebar.isVisible()
    assert (
        str(workspace.upper_pane.current.title) == "Dendrogram" and workspace.upper_pane.isVisible()
    )
    assert user.keys("Right").address == (5,)
    user.keys("Left", "Esc").settle()
    assert not window.isFullScreen()
    assert np.array_equal(user.sees(), before)


def test_the_projector_has_keys_for_its_chart_and_working_and_keeps_the_main_controls(start):
    user = start("agglomerative", 4).keys("F5").settle()
    workspace = user.workspace
    user.window.showNormal()
    user.window.resize(1920, 1080)
    first, width = workspace.upper_pane.current, user.settle().workspace.upper_pane.width()
    assert user.window.skin.theme.font("caption").pixelSize() >= 36
    assert user.window.skin.theme.font("small").pixelSize() >= 22
    assert user.keys("C").workspace.upper_pane.current is not first
    assert user.keys("E").settle().workspace.upper_pane.width() > width
    assert workspace.caption.formula is None
    user.keys("F").settle()
    assert user.showing(Pseudocode) and workspace.caption.formula is not None
    assert (
        user.click(user.control("linkage").buttons["ward"]).settle().parameters["linkage"] == "ward"
    )


def test_the_question_mark_opens_the_shortcut_sheet(start):
    user = start("kmeans").keys("?")
    [sheet] = user.showing(QDialog)
    assert {"Space", "F5", "→"} <= {own.text() for own in sheet.findChildren(QLabel)}
    assert not user.keys("Esc").showing(QDialog)


def test_the_dark_theme_is_dark_is_remembered_and_leaves_no_trace(start):
    def shade(user):
        return qGray(int(np.median(user.settle().sees())))

    user = start("kmeans", 3)
    light = user.sees()
    assert shade(user.keys("Ctrl+D")) < 60
    assert np.array_equal(user.keys("Ctrl+D").settle().sees(), light)
    user.keys("Ctrl+D")
    assert shade(start("kmeans")) < 60


def test_each_card_of_the_gallery_has_a_picture_and_opens_its_example(start):
    user = start()
    cards = user.window.gallery.cards
    assert [card.algorithm.id for card in cards if card.plot] == ALGORITHMS
    user.keys("Space", "Right", "F5", "Ctrl+S", "Ctrl+Z", "G", "R", "D", "Esc")
    assert user.window.gallery.isVisible() and not user.showing(QDialog)
    for card in cards:
        user.click(card).settle()
        assert (user.scene, user.address) == (example(card.algorithm.id), (0,))
        assert user.keys("Right").address != (0,)
        assert user.keys("G").window.gallery.isVisible()


@pytest.mark.parametrize("theme", PALETTES)
def test_text_meets_wcag_aa_on_both_grounds(theme):
    def luminance(name):
        shares = np.array(list(bytes.fromhex(PALETTES[theme][name][1:]))) / 255
        linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    for ink in ("ink", "muted", "accent", "wrong"):
        for ground in ("paper", "panel", "rule"):
            darker, lighter = sorted([luminance(ink), luminance(ground)])
            assert lighter / darker >= 4.5, (ink, ground)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_control_has_a_name_and_the_window_fits_a_small_screen(start, algorithm):
    user = start(algorithm, -1).keys("P")
    user.window.resize(1366, 768)
    for key in ("Esc", "P", "F5"):
        user.keys(key).settle()
        for kind in (QAbstractButton, QAbstractSlider, QLineEdit, Canvas):
            unnamed = [own for own in user.showing(kind) if not own.accessibleName()]
            assert not [own for own in unnamed if not own.inherits("QScrollBar")]
        if key != "F5":
            needed = user.window.centralWidget().minimumSizeHint()
            assert needed.width() <= 1366 and needed.height() <= 768
