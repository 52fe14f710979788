"""The quiz, answered with the mouse and the keyboard."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from algorithms import catalogue
from algorithms.core.quiz import WhatNumber, WhichCut, WhichOption, WhichPlace, WhichRows
from tests.visualiser.window.user import example, place, scene_of, two_groups
from visualiser.panels.band import typed_number

QUIZZED = [own.id for own in catalogue.everything() if own.quiz]
EIGHT = np.arange(1.0, 9)[:, None], [0, 1, 0, 0, 1, 1, 0, 1]


def quizzed(start, what):
    user = start(what).keys("Q").settle()
    return user, user.workspace.band


def score(user):
    return user.window.quiz.right, user.window.quiz.answered


def test_a_split_is_judged_by_its_gini_and_then_played(start):
    user, band = quizzed(start, scene_of("tree", *EIGHT, max_depth=1))
    QTest.keyClicks(band.box, "4/8")
    user.keys("Return").settle()
    assert band.words.is_right and user.workspace.caption.formula is not None
    user.push("Next question").click(user.stage, place(user.frame, 1.5, 0.5)).push("Check")
    # The left row is pure; the other seven hold four 1s: 7/8 × (1 − 25/49) = 3/7.
    assert "your split leaves 0.429; the best leaves 0.375" in band.words.text
    assert band.words.is_right is False and score(user) == (1, 2)
    assert user.address == (1,) and "4.5" in user.workspace.caption.text


@pytest.mark.parametrize("threshold", [1.5, 3.5])
def test_a_split_that_ties_with_the_best_is_right(start, threshold):
    user, band = quizzed(start, scene_of("tree", [[1], [2], [3], [4]], [0, 1, 1, 0], max_depth=1))
    user.push("Skip").click(user.stage, place(user.frame, threshold, 0.5)).push("Check")
    assert band.words.is_right


@pytest.mark.parametrize(("pair", "is_right"), [((0, 1), True), ((2, 3), True), ((1, 2), False)])
def test_either_of_two_equally_close_pairs_may_merge_next(start, pair, is_right):
    user, band = quizzed(start, scene_of("agglomerative", [[0, 0], [1, 0], [5, 3], [6, 3]]))
    user.click(user.stage, user.point(pair[0]))
    assert not band.main.isEnabled()
    user.click(user.stage, user.point(pair[1])).keys("Space").settle()
    assert band.words.is_right is is_right


@pytest.mark.parametrize(("at", "is_right"), [((0, 1), True), ((2, 1), False)])
def test_a_centre_is_placed_with_a_click(start, at, is_right):
    corners = [[0, 0], [0, 2], [6, 0], [6, 2]]
    user, band = quizzed(start, scene_of("kmeans", corners, n_clusters=2, init=[[2, 0], [6, 0]]))
    QTest.keyClicks(band.box, "6")
    user.keys("Return", "Space").click(user.stage, place(user.frame, *at)).push("Check")
    assert band.words.is_right is is_right and "from its mean, to 2" in band.words.text
    assert score(user) == (1 + is_right, 2)


def test_support_vectors_are_picked_and_the_run_plays_to_its_end(start):
    X, y = [[-3], [-2], [-1], [1], [2], [3]], [0, 0, 0, 1, 1, 1]
    user, band = quizzed(start, scene_of("svm", X, y, kernel="linear", C=100))
    for row in (0, 2, 0, 3):  # the second click on a point takes it back
        user.click(user.stage, user.point(row))
    user.push("Check")
    assert band.words.is_right and user.is_at_end


def test_a_kind_of_point_is_chosen_with_a_number_key(start):
    X = [[x, 0] for x in (0, 1, 2, 3, 9)]
    user, band = quizzed(start, scene_of("dbscan", X, eps=1.1, min_samples=3))
    keys = {0: "2", 1: "1", 2: "1", 3: "2", 4: "3"}
    while attempt := user.window.quiz.attempt:
        user.keys(keys[attempt.question.row]).settle()
        assert band.words.is_right
        user.keys("PgDown").settle()
    assert user.is_at_end and "You got 3 of 3" in band.words.text


@pytest.mark.parametrize(
    ("algorithm", "X", "y"),
    [
        ("tree", np.arange(20.0)[:, None], np.arange(20) >= 10),
        ("agglomerative", [[0, 0], [1, 0], [5, 3], [9, 9]], None),
    ],
)
def test_how_the_run_goes_on_changes_no_pixel_of_a_question(start, algorithm, X, y):
    differing = {"tree": "max_depth", "agglomerative": "n_clusters"}[algorithm]
    if algorithm == "tree":
        y = y ^ (np.arange(20) % 7 == 0)
    pictures = []
    for value in (1, 3):
        user, _ = quizzed(start, scene_of(algorithm, X, y, **{differing: value}))
        panels = user.workspace.stage, user.workspace.upper_pane, user.workspace.transport
        pictures.append([user.sees(own) for own in panels])
    assert all(map(np.array_equal, *pictures, strict=True))


def test_a_slider_shows_no_preview_of_the_result_while_a_question_is_open(start):
    user, _ = quizzed(start, "tree")
    user.press(user.control("max_depth").slider).settle()
    assert user.address == (0,)


def some_guess(attempt):
    match question := attempt.question:
        case WhichPlace():
            return question.start
        case WhichRows(groups=None):
            return tuple(range(question.count))
        case WhichRows():
            return tuple(np.unique(question.groups, return_index=True)[1][:2].tolist())
        case WhichCut():
            return float(np.nanmean(attempt.target.run.data.X[question.rows, attempt.feature]))
        case WhichOption():
            return next(iter(question.options))
        case WhatNumber():
            return 0.5


@pytest.mark.parametrize("number", range(4))
@pytest.mark.parametrize("algorithm", QUIZZED)
def test_every_example_can_be_quizzed_to_its_end(start, algorithm, number):
    user, band = quizzed(start, example(algorithm, number))
    quiz, asked = user.window.quiz, 0
    while quiz.attempt and asked < 6:
        assert user.sees(user.stage).std() and band.words.text
        quiz.answer(some_guess(quiz.attempt))
        assert user.settle().sees(user.stage).std() and band.words.is_right is not None
        asked += 1
        user.keys("PgDown").settle()
    assert quiz.answered == asked


def test_an_answer_that_was_seen_earns_nothing_again(start):
    user, _ = quizzed(start, scene_of("tree", *two_groups(40)))
    quiz = user.window.quiz
    for _ in range(2):
        quiz.answer(3.5)
        user.keys("Home", "Space").settle()
    assert score(user) == (1, 1)


def test_a_topic_with_no_quiz_says_so(start):
    user, band = quizzed(start, "pca")
    assert "The quiz is for" in user.note and not band.isVisible()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(("0.375", 0.375), ("0,375", 0.375), ("3/8", 0.375), ("０．５", 0.5), ("−2", -2)),
        *(("1,234", 1234), ("1,5", 1.5), ("", None), ("1/0", None), ("nan", None), ("x", None)),
    ],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert typed_number(text) == value
