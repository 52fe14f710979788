"""Comparisons, lessons and titled scenes."""

import pytest

from visualiser.scenes.lessons import LESSONS


@pytest.mark.parametrize(
    ("line", "versus", "alone"),
    [
        ("kmeans --data iris --set n_clusters=4", "n_clusters=2", "--set n_clusters=2"),
        ("kmeans --data iris", "seed=3", "--set random_state=3"),
        ("kmeans --data wine", "scale=standard", "--scale standard"),
        (
            "tree --data iris",
            "max_depth=1 --versus criterion=entropy",
            "--set max_depth=1 --set criterion=entropy",
        ),
    ],
)
def test_each_side_is_the_run_that_it_would_be_alone(report, line, versus, alone):
    both = report(f"run {line} --steps --versus {versus}")
    assert both.pop("versus") == report(f"run {line} --steps {alone}")
    assert both.pop("first_difference") is not None
    assert both == report(f"run {line} --steps")


def test_the_summary_gives_both_captions_where_the_runs_part(report, chalkstep):
    line = "run tree --data iris --set max_depth=3 --versus max_depth=2"
    both = report(f"{line} --steps")
    index = both["first_difference"]
    *_, where, first, second = chalkstep(line).stdout.splitlines()
    assert index > 1 and where == f"They first decide differently at step {index}."
    assert first.endswith(both["captions"][index])
    assert second.endswith(both["versus"]["captions"][index])


def test_runs_that_never_differ_say_so(report, chalkstep):
    line = "run kmeans --versus max_iter=299"
    assert report(line)["first_difference"] is None
    assert "decide alike at every step" in chalkstep(line).stdout


def test_two_algorithms_are_compared_by_their_results(report, chalkstep):
    line = "run kmeans --data moons --versus algorithm=dbscan"
    assert report(line)["versus"]["algorithm"] == "dbscan"
    assert "Their results differ." in chalkstep(line).stdout


def test_a_comparison_survives_its_file(report, chalkstep):
    assert chalkstep("export kmeans --versus seed=3 -o two.chalk").exit_code == 0
    assert report("run two.chalk") == report("run kmeans --versus seed=3")


@pytest.mark.parametrize(
    ("versus", "words"),
    [
        ("n_clusters", "--versus takes NAME=VALUE"),
        ("n_cluster=2", 'Did you mean "n_clusters"?'),
        ("n_clusters=0", "n_clusters can't be 0"),
        ("algorithm=dbscn", 'Did you mean "dbscan"?'),
    ],
)
def test_a_bad_second_run_is_refused(refusal, versus, words):
    assert words in refusal(f"run kmeans --versus {versus}")


def test_the_list_names_every_lesson(report, chalkstep):
    lessons, text = report("list")["lessons"], chalkstep("list").stdout
    assert [lesson["id"] for lesson in lessons] == list(LESSONS)
    assert all(lesson["id"] in text and lesson["title"] in text for lesson in lessons)


def test_a_lesson_runs_by_its_id_under_its_scenes_title(report, chalkstep):
    last = len(pages := LESSONS["units"].pages())
    assert report(f"run units --scene {last}")["algorithm"] == pages[-1].scene.algorithm_id
    assert chalkstep("run units").stdout.splitlines()[0] == pages[0].title
    assert chalkstep("run units --lang ja").stdout.splitlines()[0] != pages[0].title


@pytest.mark.parametrize(("typed", "meant"), [("k-means", "kmeans"), ("roworder", "row-order")])
def test_a_slip_suggests_an_algorithm_or_a_lesson(refusal, typed, meant):
    assert f'Did you mean "{meant}"?' in refusal(f"run {typed}")


def test_an_opened_lesson_has_all_its_scenes_and_no_file_to_write_over(
    chalkstep, qtbot, monkeypatch
):
    windows = []
    monkeypatch.setattr("visualiser.application.run_until_closed", windows.append)
    assert chalkstep("svm-lecture --scene 2").exit_code == 0
    (window,) = windows
    qtbot.addWidget(window)
    pages = LESSONS["svm-lecture"].pages()
    assert [page.title for page in window.files.pages] == [page.title for page in pages]
    assert window.files.path is None
    assert window.run.algorithm.id == pages[1].scene.algorithm_id
