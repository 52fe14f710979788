import subprocess
import sys
from pathlib import Path

from PIL import Image


def sheets(*arguments):
    command = [sys.executable, "-m", "tools.contact_sheets", *map(str, arguments)]
    return subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)


def test_a_topic_gets_a_sheet_for_each_arrangement_at_its_own_size(tmp_path):
    narrowed = ["--topic", "kmeans", "--language", "ja", "--theme", "dark"]
    done = sheets(tmp_path, *narrowed, "--step", "last", "charts")
    assert done.returncode == 0, done.stderr
    assert len(list(tmp_path.glob("*-charts-1.png"))) == 3
    for arrangement, width in (("laptop", 1366), ("projector", 1920), ("dense", 2732)):
        with Image.open(tmp_path / f"kmeans-{arrangement}-dark-ja-1.png") as sheet:
            assert width <= sheet.width < width + 20
            assert max(sheet.getcolors(1 << 24))[1] == (0x15, 0x17, 0x1D)


def test_a_file_in_the_place_of_the_folder_is_refused_in_plain_words(tmp_path):
    (taken := tmp_path / "taken").write_text("kept")
    done = sheets(taken)
    assert done.returncode == 2 and "Choose a folder" in done.stderr
    assert taken.read_text() == "kept"
