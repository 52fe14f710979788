import shutil
from pathlib import Path

import pytest

from visualiser.scenes import chalk

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "version-1.chalk"
TABLE = "Marks\na,b,y\n0.1,2,p\n3,,q\n5,6.5,q\n7,1,p\n"


@pytest.fixture
def lecture(chalkstep):
    return Path(shutil.copy(VERSION_1, "lecture.chalk"))


def algorithms_in(name):
    return [page.scene.algorithm_id for page in chalk.read(Path(name))]


def test_an_exported_scene_runs_the_same_after_its_table_file_is_gone(chalkstep, report):
    Path("marks.csv").write_text(TABLE)
    scene = "svm --data marks.csv --target y --scale minmax --set C=inf"
    before = report(f"run {scene} --steps")
    assert chalkstep(f"export {scene} -o Saved.CHALK").exit_code == 0
    Path("marks.csv").unlink()
    assert report("run Saved.CHALK --steps") == before
    assert "title line" in chalkstep("run Saved.CHALK").stderr


def test_the_step_is_saved_and_stays_through_a_second_export(chalkstep, report):
    chalkstep("export dbscan --step 2.0 -o a.chalk")
    chalkstep("export a.chalk -o b.chalk")
    chalkstep("export a.chalk --step last -o c.chalk")
    saved = [chalk.read(Path(f"{name}.chalk"))[0].address for name in "abc"]
    assert saved == [(2, 0), (2, 0), (report("run dbscan")["steps"] - 1,)]


def test_without_a_choice_every_scene_is_kept_and_the_options_change_the_first(chalkstep, lecture):
    chalkstep(f"export {lecture} --seed 9 -o {lecture}")
    assert algorithms_in(lecture) == algorithms_in(VERSION_1)
    assert [page.scene.seed for page in chalk.read(lecture)] == [9, 0, 0, 7, 3, 0, 0]


def test_a_chosen_scene_is_run_or_exported_alone(chalkstep, report, lecture):
    found = report(f"run {lecture} --scene 3 --set max_depth=1")
    assert (found["algorithm"], found["parameters"]["max_depth"]) == ("tree", 1)
    chalkstep(f"export {lecture} --scene 3 -o one.chalk")
    assert algorithms_in("one.chalk") == ["tree"]


def test_one_scene_is_never_written_over_the_file_that_holds_the_others(refusal, lecture):
    assert "lose its other scenes" in refusal(f"export {lecture} --scene 3 -o ./{lecture}")
    assert lecture.read_bytes() == VERSION_1.read_bytes()


def test_an_export_never_overwrites_its_data_under_another_name(refusal):
    Path("marks.csv").write_text(TABLE)
    Path("link.chalk").hardlink_to("marks.csv")
    for output in ("marks.csv", "link.chalk"):
        assert "is the --data file" in refusal(f"export kmeans --data marks.csv -o {output}")
