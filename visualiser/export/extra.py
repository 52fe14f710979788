"""Finds ffmpeg, which the optional extra "video" brings, or says how to install that. No Qt."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec

from algorithms.core.messages import InputError, msg
from visualiser.assets import ASSETS

PACKAGE = "imageio-ffmpeg"


def ffmpeg() -> str:
    try:
        import imageio_ffmpeg  # type: ignore[import-untyped]

        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except ImportError:
        raise InputError(
            msg(
                'MP4 needs the optional extra "video". Install it with this line, or export a '
                ".gif:\n{command}",
                command=_install_line(),
            )
        ) from None
    except RuntimeError:
        raise InputError(
            msg("The video extra has no ffmpeg for this system. Install ffmpeg, or export a .gif.")
        ) from None


def _install_line() -> str:
    """For the very Python that is running. One that `launch.py` or uv set up has no pip."""
    python = sys.executable
    places = [*map(str, ASSETS.parent.glob(".launch/uv-*/*")), os.environ.get("PATH", "")]
    if find_spec("pip"):
        words = [python, "-m", "pip", "install", PACKAGE]
    elif uv := shutil.which("uv", path=os.pathsep.join(places)):
        words = [uv, "pip", "install", "--python", python, PACKAGE]
    else:
        words = ["pip", "--python", python, "install", PACKAGE]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
