"""What only a real process shows: its imports, its signals and its streams."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

MAIN = Path(__file__).parents[3] / "main.py"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


def start(line, *flags, stdout=PIPE, **options):
    command = [sys.executable, *flags, MAIN, *line.split()]
    return subprocess.Popen(command, stdout=stdout, stderr=PIPE, encoding="utf-8", **options)


@pytest.mark.parametrize("line", ["list", "run svm --steps", "export tree -o a.chalk"])
def test_qt_is_not_imported(line, tmp_path):
    process = start(line, "-X", "importtime", cwd=tmp_path)
    _, imports = process.communicate(timeout=60)
    assert process.returncode == 0 and "numpy" in imports
    assert "PySide6" not in imports and "pyqtgraph" not in imports


def test_bad_input_ends_with_status_2_and_one_line():
    process = start("run kmeans --set n_clusters=0")
    output, errors = process.communicate(timeout=60)
    assert (process.returncode, output, errors.count("\n")) == (2, "", 1)


@posix
def test_ctrl_c_stops_a_long_run_cleanly(tmp_path):
    (tmp_path / "bare.csv").write_text("".join(f"{n},{n * n % 997}\n" for n in range(20_000)))
    line = "run gradient-boosting --data bare.csv --target x2 --set n_estimators=500"
    with start(
        f"{line} --set max_depth=8",
        cwd=tmp_path,
        # A test run in the background inherits an order to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            # The reader's note is the last thing before the run.
            assert "no header" in process.stderr.readline()
            process.send_signal(signal.SIGINT)
            output, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, output, errors.strip()) == (130, "", "Stopped.")


@posix
def test_a_closed_pipe_ends_the_program_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    process = start("run kmeans --steps", stdout=writer)
    os.close(writer)
    assert process.communicate(timeout=60)[1] == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_the_output_is_reported_in_one_line():
    with Path("/dev/full").open("w") as full:
        process = start("run kmeans", stdout=full)
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.count("\n")) == (2, 1) and "can't be written" in errors
