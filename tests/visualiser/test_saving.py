import os
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from algorithms.core.messages import InputError
from visualiser.saving import write_atomically

ROOT = Path(__file__).parents[2]
NOBODY = 65534
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and signals")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "lesson.chalk"
    path.write_bytes(b"old")
    return path


@pytest.fixture
def plain_users_folder():
    """Root may write anywhere, so root's tests run as another user for a while."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        os.seteuid(user)


@pytest.fixture
def umask():
    before = os.umask(0o027)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_file_is_replaced_and_nothing_else_is_left(old):
    write_atomically(old, b"new")
    assert contents(old.parent) == {old.name: b"new"}


@posix
def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_permissions(old, umask):
    old.chmod(0o664)
    new = old.with_name("n" * 255)
    write_atomically(old, b"new")
    write_atomically(new, b"new")
    assert (mode(old), mode(new)) == (0o664, 0o640)


@posix
def test_a_link_stays_a_link_and_its_file_is_written(old):
    link = old.with_name("link.chalk")
    link.symlink_to(old.name)
    write_atomically(link, b"new")
    assert (link.is_symlink(), old.read_bytes()) == (True, b"new")


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(InputError, match="It is read-only"):
        write_atomically(old, b"new")
    assert contents(old.parent) == {old.name: b"old"}


@pytest.mark.parametrize(
    ("name", "cause"), [("nowhere/a.chalk", "folder doesn't exist"), (".", "is a folder")]
)
def test_a_place_that_cannot_hold_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_atomically(tmp_path / name, b"new")
    assert contents(tmp_path) == {}


@posix
def test_a_folder_that_cannot_be_written_keeps_its_old_file(plain_users_folder):
    path = plain_users_folder / "lesson.chalk"
    path.write_bytes(b"old")
    plain_users_folder.chmod(0o555)
    with pytest.raises(InputError, match="folder is read-only"):
        write_atomically(path, b"new")
    assert contents(plain_users_folder) == {path.name: b"old"}


def save_with_room_for_100_bytes(path, when_full):
    """Past the limit the system either fails the write or kills the process, with no clean-up."""
    script = f"""
import resource, signal, sys
from pathlib import Path
from algorithms import catalogue
from visualiser.scenes import chalk
from visualiser.scenes.scene import Page, Scene
page = Page(Scene.of_example(catalogue.find("kmeans")))
signal.signal(signal.SIGXFSZ, signal.{when_full})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
chalk.write(Path(sys.argv[1]), [page])
"""
    command = [sys.executable, "-B", "-c", script, path]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


@posix
def test_killing_the_process_during_a_save_leaves_the_old_file_whole(old):
    assert save_with_room_for_100_bytes(old, "SIG_DFL").returncode < 0
    left = contents(old.parent)
    assert left.pop(old.name) == b"old"
    assert [len(draft) for draft in left.values()] == [100]


@posix
def test_a_write_that_fails_half_way_leaves_the_old_file_and_no_draft(old):
    assert "lesson.chalk can't be written" in save_with_room_for_100_bytes(old, "SIG_IGN").stderr
    assert contents(old.parent) == {old.name: b"old"}
