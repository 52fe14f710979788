"""Whatever a user does, in whatever order, the window ends up showing the scene that it holds."""

import pytest

from tests.visualiser.window.monkey import ALLOWED, Monkey, Weight, has_grown
from tests.visualiser.window.user import ALGORITHMS, python


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_random_actions_raise_nothing_and_leave_the_picture_true(start, algorithm, tmp_path):
    monkey = Monkey(start(algorithm).window, algorithm, tmp_path)
    try:
        for _ in range(25):
            monkey.act()
        monkey.check(patience=2)
    finally:
        print(monkey.last_actions)
        monkey.close_dialogs()


def test_the_driver_runs_as_a_command_and_leaves_no_file_behind(tmp_path):
    done = python("-m", "tests.visualiser.window.monkey", "--seed", 1, "--actions", 80)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "80 actions, 0 faults" in done.stdout and not any(tmp_path.iterdir())


def test_a_steady_leak_counts_as_growth_and_a_peak_does_not():
    assert has_grown([Weight(200, 500 + ALLOWED.qt_objects * n, 9) for n in range(8)])
    assert not has_grown([Weight(megabytes, 500, 9) for megabytes in (*[200] * 7, 900)])
