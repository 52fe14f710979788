"""GIF and MP4, from the command line. Qt and ffmpeg read the GIF that Pillow's pieces wrote."""

import gc
import re
import shlex
import signal
import subprocess
import sys
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import psutil
import pytest
from click.testing import CliRunner
from PIL import Image
from PySide6.QtGui import QImageReader

from tests.visualiser.window.user import ALGORITHMS, ROOT, example, pixels, python
from visualiser.cli import commands
from visualiser.export import FORMATS, exporting
from visualiser.export.request import Request
from visualiser.scenes import chalk
from visualiser.scenes.scene import Page, Poll

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and shell scripts")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def export(line, status=0):
    words = ["export", "--size", "640x360", "--lang", "en", *shlex.split(line)]
    result = CliRunner().invoke(commands, words, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result.stderr


def picture(line):
    export(f"{line} -o step.png")
    with Image.open("step.png") as image:
        return np.asarray(image.convert("RGB")).astype(int)


def gif(name="a.gif"):
    """The frames, and the milliseconds of each."""
    reader, frames, times = QImageReader(name), [], []
    for _ in range(reader.imageCount()):
        frames.append(pixels(reader.read())[..., None].view(np.uint8)[..., 2::-1].astype(int))
        times.append(reader.nextImageDelay())
    return frames, np.array(times)


def video(name="a.mp4"):
    about, *frames = imageio_ffmpeg.read_frames(name, output_params=["-fps_mode", "passthrough"])
    shape = (*about["size"][::-1], 3)
    return about, [np.frombuffer(own, np.uint8).reshape(shape) for own in frames]


def gap(one, other):
    return np.abs(one - other).mean()


@pytest.mark.parametrize("look", ["", "--theme dark --projector"])
def test_a_gif_rests_on_each_steps_own_picture_and_moves_between_them(look):
    assert export(f"kmeans --from 1 --to 3 {look} -o a.gif") == ""
    frames, times = gif()
    rests = np.flatnonzero(times > 1000)
    assert len(rests) == 3 and min(np.diff(rests)) > 4
    for step, place in enumerate(rests, 1):
        exact = picture(f"kmeans --step {step} {look}")
        assert gap(frames[place], exact) < 0.3
        assert (frames[place] == exact).all(axis=2).mean() > 0.9
    moving = frames[rests[1] : rests[2] + 1]
    away = [gap(own[:280], moving[-1][:280]) for own in moving]
    assert away == sorted(set(away), reverse=True)


def test_a_caption_stays_long_enough_to_read_and_less_long_when_it_comes_again():
    export("kmeans --no-motion -o a.gif")
    export("kmeans --no-motion --speed 2 -o fast.gif")
    _, times = gif()
    run = CliRunner().invoke(commands, ["run", "kmeans", "--steps", "--lang", "en"]).stdout
    captions = re.findall(r"^ +\d+  (.*)", run, re.MULTILINE)
    assert len(times) == len(captions)
    assert times[3] / 1000 > len(captions[3]) / 20 > times[9] / 1000 > 1
    assert gif("fast.gif")[1] == pytest.approx(times / 2, abs=60)


def test_the_same_command_gives_the_same_gif():
    export("kmeans --from 2 --to 3 -o a.gif")
    export("kmeans --from 2 --to 3 -o b.gif")
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()


def test_a_thinned_film_says_so_on_every_frame_and_on_stderr():
    said = export("kmeans --depth 1 --frames 25 --no-motion --projector -o a.gif")
    assert re.search(r"25 of [\d,]{5} steps", said)
    frames, _ = gif()
    assert len(frames) == 25
    strips = np.array([own[-14:, :200] for own in frames])
    assert strips.min() < 150 and (strips == strips[0]).all()


def test_a_video_is_h264_that_starts_at_once_and_lasts_as_long_as_the_gif():
    export("kmeans --from 2 --to 3 --size 641x361 -o a.mp4")
    export("kmeans --from 2 --to 3 -o a.gif")
    about, frames = video()
    assert (about["codec"], about["pix_fmt"][:7], about["size"]) == ("h264", "yuv420p", (640, 360))
    assert about["duration"] == pytest.approx(gif()[1].sum() / 1000, abs=0.2)
    assert gap(frames[0], picture("kmeans --step 2")) < 2.5
    assert (
        gap(frames[-1], picture("kmeans --step 3")) < 2.5 < gap(frames[-1], frames[0].astype(int))
    )
    data = Path("a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_topic_makes_both_films(algorithm):
    line = f"{algorithm} --frames 3 --speed 8 --size 480x270 --projector"
    export(f"{line} -o a.gif")
    export(f"{line} -o a.mp4")
    frames, (_, decoded) = gif()[0], video()
    assert len(frames) >= 3 and gap(frames[0], frames[-1]) > 0.5
    assert gap(frames[0], decoded[0]) < 4 and gap(frames[-1], decoded[-1]) < 4


def test_a_comparison_plays_both_sides():
    export("kmeans --versus n_clusters=5 --from 2 --to 3 -o a.gif")
    frames, _ = gif()
    assert gap(frames[-1], picture("kmeans --versus n_clusters=5 --step 3")) < 0.3
    assert gap(frames[-1], picture("kmeans --step 3")) > 3
    early, late = frames[2][40:240], frames[-2][40:240]
    assert gap(early[:, :320], late[:, :320]) > 0.2 < gap(early[:, 320:], late[:, 320:])


def test_a_lecture_plays_its_stops_with_titles_and_polls_but_never_its_notes():
    def film(first):
        chalk.write(Path("talk.chalk"), [first, Page(example("tree"), (1,), stops=((2,),))])
        export("talk.chalk --no-motion --projector -o a.gif")
        return np.array(gif()[0])

    page = Page(example("kmeans"), stops=((3,),))
    plain = film(page)
    assert len(plain) == 4 and gap(plain[-1], picture("tree --step 2 --projector")) < 0.3
    assert np.array_equal(film(replace(page, notes="Only for me")), plain)
    for worded in (replace(page, title="Why?"), replace(page, poll=Poll("Q", ("a", "b"), 0, "A"))):
        differs = [gap(*pair) > 0.05 for pair in zip(film(worded), plain, strict=True)]
        assert differs == [True, True, False, False]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kmeans --from 5 --to 2 -o old.gif", "comes after"),
        ("kmeans --to 999 -o old.gif", "no step 999"),
        ("kmeans --step 0.1 -o old.gif", "no finer steps"),
        ("kmeans --step 1 --to 3 -o old.gif", "--step for one step"),
        ("kmeans --frames 1 -o old.gif", "from 2 to 10,000"),
        ("kmeans --depth -1 -o old.gif", "depth from 0"),
        ("kmeans --speed nan -o old.gif", "speed from"),
        ("kmeans --size 90000x90000 -o old.gif", "8,192"),
        ("kmeans --size 5000x3000 -o new.mp4", "4096x2304"),
        ("kmeans --depth 1 -o new.png", "use --step"),
        ("kmeans --step 2 -o new.csv", "whole run"),
        ("kmeans -o nowhere/new.mp4", "folder doesn't exist"),
        ("kmeans -o new.avi", ".mp4"),
        ("talk.chalk --to 2 -o old.gif", "--scene"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_no_file(line, cause):
    chalk.write(Path("talk.chalk"), [Page(example("kmeans"))] * 2)
    Path("old.gif").write_text("old")
    assert cause in export(line, status=2)
    assert sorted(own.name for own in Path().iterdir()) == ["old.gif", "talk.chalk"]
    assert Path("old.gif").read_text() == "old"


def test_a_bad_place_is_refused_before_any_work():
    with pytest.raises(ValueError, match="folder doesn't exist"):
        next(exporting(Request((Page(example("kmeans")),), Path("nowhere/a.gif"))))


def test_without_the_extra_the_message_gives_a_line_for_this_python(monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    line = export("kmeans -o a.mp4", status=2).splitlines()[-1]
    assert sys.executable in line and re.search("install .*imageio-ffmpeg$", line)
    assert not list(Path().iterdir())


def test_a_language_with_no_font_is_refused_and_not_drawn_as_boxes(monkeypatch):
    monkeypatch.setattr("visualiser.export.slides.can_draw", lambda text: False)
    assert "fonts-noto-cjk" in export("kmeans -o a.gif", status=2)


@on_posix
def test_when_ffmpeg_fails_its_reason_is_passed_on(tmp_path_factory, monkeypatch):
    broken = tmp_path_factory.mktemp("bin") / "ffmpeg"
    broken.write_text("#!/bin/sh\necho 'No space left on device' >&2\nexit 1\n")
    broken.chmod(0o755)
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(broken))
    assert "No space left" in export("kmeans -o a.mp4", status=2)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("suffix", [own for own in FORMATS if FORMATS[own].holds == "steps"])
def test_a_cancelled_export_leaves_the_old_file_and_no_process(suffix):
    (old := Path(f"old{suffix}")).write_text("old")
    before = psutil.Process().children()
    work = exporting(Request((Page(example("kmeans")),), old, size=(640, 360)))
    next(own for own in work if own.done == 2)
    work.close()
    assert list(Path().iterdir()) == [old] and old.read_text() == "old"
    assert psutil.Process().children() == before


@on_posix
def test_ctrl_c_stops_an_export_with_no_traceback_and_no_file():
    line = [sys.executable, ROOT / "main.py", "export", "kmeans", "--depth", "1", "-o", "a.gif"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as child:
        while child.poll() is None and not any(own.stat().st_size for own in Path().iterdir()):
            time.sleep(0.05)
        child.send_signal(signal.SIGINT)
        assert "Traceback" not in child.communicate()[1]
    assert child.returncode == 130 and not list(Path().iterdir())


def test_a_gifs_memory_does_not_grow_with_its_length():
    request = Request((Page(example("kmeans")),), Path("a.gif"), size=(640, 360), projector=True)
    held = {}
    tracemalloc.start()
    try:
        for done, _ in exporting(request):
            if done in (5, 15) and done not in held:
                gc.collect()
                held[done] = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    # The seventy frames between them are 16 MB as palette pictures.
    assert held[15] - held[5] < 2e6


def test_a_sharp_screen_changes_neither_the_size_nor_the_layout(monkeypatch):
    usual = picture("kmeans --step 3 --size 1280x720 --projector")
    monkeypatch.setenv("QT_SCALE_FACTOR", "1.5")
    line = "export kmeans --step 3 --size 1280x720 --projector --lang en -o sharp.png"
    assert python(ROOT / "main.py", *line.split()).returncode == 0
    with Image.open("sharp.png") as sharp:
        assert gap(np.asarray(sharp.convert("RGB")), usual) < 4


@pytest.mark.parametrize("suffix", [".py", ".csv", ".chalk"])
def test_formats_without_pictures_do_not_load_qt(suffix):
    done = python("-X", "importtime", ROOT / "main.py", "export", "kmeans", "-o", f"a{suffix}")
    assert done.returncode == 0 and "PySide6" not in done.stderr
