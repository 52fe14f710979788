import os
import stat
import threading
from pathlib import Path

import pytest

from algorithms.core.messages import InputError
from visualiser.scenes import recovery
from visualiser.scenes.recovery import Recovery, abandoned
from visualiser.scenes.scene import Named, Page, Scene

PAGES = [Page(Scene("kmeans", Named("iris")), (3, 1)), Page(Scene("svm", Named("moons")))]


def none_running(name):
    return False


@pytest.mark.parametrize("original", [None, Path("授業\n1.chalk").absolute()])
def test_the_latest_work_is_offered_back_with_its_file(tmp_path, original):
    folder = tmp_path / "not" / "yet"
    spare = Recovery(folder, "a.1")
    spare.keep(PAGES[:1], Path("earlier.chalk"))
    spare.keep(PAGES, original)
    (copy,) = abandoned(folder, none_running)
    assert (copy.pages(), copy.original) == (PAGES, original)


def test_copies_come_newest_first_without_those_of_running_windows(tmp_path):
    for name, seconds in (("a", 2e9), ("b", 1e9), ("live.1", 1.7e9), ("c", 1.5e9)):
        Recovery(tmp_path, name).keep(PAGES, Path(name))
        os.utime(tmp_path / f"{name}.spare", (seconds, seconds))
    (tmp_path / "a.lock").touch()
    found = abandoned(tmp_path, "live.1".__eq__)
    assert [copy.original.name for copy in found] == ["a", "c", "b"]
    assert found[0].saved_at.timestamp() == 2e9


def test_a_discarded_copy_is_gone_and_may_be_discarded_again(tmp_path):
    Recovery(tmp_path, "crashed").keep(PAGES, None)
    (copy,) = abandoned(tmp_path, none_running)
    spare = Recovery(tmp_path, "closed")
    spare.keep(PAGES, None)
    for each in (copy, spare, copy, spare):
        each.discard()
    assert list(tmp_path.iterdir()) == []


def test_a_copy_being_written_does_not_outlive_a_discard(tmp_path, monkeypatch):
    spare, write = Recovery(tmp_path, "a"), recovery.write_atomically
    closing = threading.Thread(target=spare.discard)

    def write_while_closing(*arguments, **options):
        closing.start()
        closing.join(0.1)
        write(*arguments, **options)

    monkeypatch.setattr(recovery, "write_atomically", write_while_closing)
    spare.keep(PAGES, None)
    closing.join()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_the_user_may_read_a_copy(tmp_path):
    folder = tmp_path / "spares"
    Recovery(folder, "a").keep(PAGES, None)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]
    assert modes == [0o700, 0o600]


def test_a_damaged_copy_fails_only_when_it_is_opened(tmp_path):
    (tmp_path / "a.spare").write_bytes(b"\xff\0\n{")
    (copy,) = abandoned(tmp_path, none_running)
    with pytest.raises(InputError, match="damaged"):
        copy.pages()


def test_a_folder_that_cannot_be_made_is_reported_and_offers_nothing(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="can't be written"):
        Recovery(tmp_path / "file" / "spares", "a").keep(PAGES, None)
    assert abandoned(tmp_path / "file" / "spares", none_running) == []
